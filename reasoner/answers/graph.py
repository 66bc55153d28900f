"""What premises say of two properties, or of an individual and one, as a networkx graph."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

import networkx as nx

from reasoner.english.semantics.lowering import PERSON
from reasoner.english.writing.writer import Writer
from reasoner.logic.formulas import And, Atom, Every, Formula, Name, Not, Of, Or, Share, Some, conjoin, negate
from reasoner.logic.premises import Premise
from reasoner.logic.structure import conjuncts, leaves
from reasoner.session import Session

_WORDED = 2000  # premises; past this a plain class goes by its word, which saves parsing each sentence again


def graph(premises: Sequence[Premise], writer: Writer, session: Session) -> nx.DiGraph:
    """The graph's own attribute `omitted` lists the premises that say something which is no edge."""
    found = nx.DiGraph(omitted=[])
    links = []
    for premise in premises:
        session.check()
        stated = [list(_links(part)) for part in conjuncts(premise.formula)]
        own = [link for listed in stated for link in listed if link]
        links += [(premise, link) for link in own]
        if not all(listed and all(listed) for listed in stated):
            found.graph["omitted"].append(premise)
        ends = (end for start, _, other in own for end in (start, other))
        if len(premises) <= _WORDED or not all(_is_plain(end) or end in writer.phrases for end in ends):
            writer.learn([premise])
    labels: dict[Name | Formula, str] = {}

    def label(end: Name | Formula, premise: Premise) -> str:
        if isinstance(end, Name):
            return writer.name(end) if len(premises) <= _WORDED else _spelling(end, premise)
        return end.predicate.word if isinstance(end, Atom) and end not in writer.phrases else writer.label(end)

    for premise, (start, kind, end) in links:
        session.check()
        labels.update((one, label(one, premise)) for one in (start, end) if one not in labels)
        found.add_node(labels[start], individual=isinstance(start, Name))
        if labels[start] != labels[end]:
            if not found.has_edge(labels[start], labels[end]):
                found.add_edge(labels[start], labels[end], kinds=[], premises=[])
            edge = found.edges[labels[start], labels[end]]
            edge["kinds"] += [kind] * (kind not in edge["kinds"])
            edge["kind"] = min(edge["kinds"], key=lambda one: one.startswith("some"))
            edge["premises"].append(premise)
    return found


def _is_plain(end: Name | Formula) -> bool:
    return isinstance(end, Name) or (isinstance(end, Atom) and end.terms == (0,))


def _spelling(name: Name, premise: Premise) -> str:
    """From one premise, where the writer would search the whole text for each name."""
    at = premise.text.lower().find(name.text.lower())
    spelled = premise.text[at : at + len(name.text)] if at >= 0 else name.text
    return spelled.title() if name.proper and spelled.islower() else spelled


def _links(statement: Formula) -> Iterator[tuple[Name | Formula, str, Formula] | None]:
    """None for a part that is no link.

    A share above a half is "most". Of a subject such as "anyone who signs", the person is left out.
    """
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
        case Some(held) if len(parts := conjuncts(held)) > 1:
            kinds, start, body = ("some", "some not"), conjoin(parts[:-1]), parts[-1]
        case Not(Every(start, body)):
            kinds, body = ("some", "some not"), negate(body)
        case Not(Some(held)) if len(parts := conjuncts(held)) > 1:
            kinds, start, body = ("every", "no"), conjoin(parts[:-1]), negate(parts[-1])
        case _:
            return
    if not isinstance(start, Name):
        start = conjoin(part for part in conjuncts(start) if part != Atom(PERSON) or start == part)
    for part in conjuncts(body):
        end = part.body if isinstance(part, Not) else part
        is_link = not isinstance(end, And | Or) and (isinstance(start, Name) or any(leaves(start)))
        yield (start, kinds[end is not part], end) if is_link else None
