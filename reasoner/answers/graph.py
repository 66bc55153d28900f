"""What premises say of two properties, or of an individual and one, as a networkx graph."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

import networkx as nx

from reasoner.english.nouns import PERSON
from reasoner.english.writer import Writer
from reasoner.logic.analysis.taxonomy import link_of
from reasoner.logic.formulas import And, Atom, Every, Formula, Name, Not, Of, Or, Share, conjoin, negate
from reasoner.logic.premises import Premise
from reasoner.logic.structure import conjuncts, leaves

_WORDED = 2000  # premises; past this a plain class goes by its word, which saves parsing each sentence again


def graph(premises: Sequence[Premise], writer: Writer) -> nx.DiGraph:
    links = [(premise, link) for premise in premises for part in conjuncts(premise.formula) for link in _links(part)]
    writer.learn(one for one in premises if len(premises) <= _WORDED or not link_of(one))

    def label(end: Name | Formula) -> str:
        if isinstance(end, Name):
            return writer.name(end)
        return end.predicate.word if isinstance(end, Atom) and end not in writer.phrases else writer.label(end)

    found = nx.DiGraph()
    for premise, (start, kind, end) in links:
        edge = label(start), label(end)
        found.add_node(edge[0], individual=isinstance(start, Name))
        if edge[0] != edge[1]:
            found.add_edge(*edge, **{"kind": kind, "premises": [], **found.get_edge_data(*edge, {})})
            found.edges[edge]["premises"].append(premise)
    return found


def _links(statement: Formula) -> Iterator[tuple[Name | Formula, str, Formula]]:
    """A share above a half is "most". Of a subject such as "anyone who signs", the person is left out."""
    start: Name | Formula
    match statement:
        case Of(start, body):
            kinds = "is", "no"
        case Every(start, body):
            kinds = "every", "no"
        case Share(start, body, above) if above >= Fraction(1, 2):
            kinds = "most", "few"
        case Not(Share(start, body, above)) if above < Fraction(1, 2):
            kinds, body = ("most", "few"), negate(body)
        case _:
            return
    if not isinstance(start, Name):
        start = conjoin(part for part in conjuncts(start) if part != Atom(PERSON) or start == part)
    for part in conjuncts(body):
        end = part.body if isinstance(part, Not) else part
        if not isinstance(end, And | Or) and (isinstance(start, Name) or any(leaves(start))):
            yield start, kinds[end is not part], end
