"""Formulas to a box model: prune, nest, cover, and leave the rest as conditions."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import product
from math import prod
from typing import NamedTuple

import networkx as nx

from reasoner.boxes.algebra import MOST_TERMS, TooIntricate
from reasoner.boxes.scales import Scales, grading, soften_superlative, standard_of, with_inner_units
from reasoner.logic.formulas import (
    FALSE,
    TRUE,
    And,
    Count,
    Every,
    Exceeds,
    Formula,
    Not,
    Of,
    Or,
    Some,
    cached_on_node,
    conjoin,
    disjoin,
    implies,
    negate,
)
from reasoner.logic.links import Links
from reasoner.logic.solve import inclusion
from reasoner.logic.solve.regions import Core, Regions
from reasoner.logic.structure import (
    conjuncts,
    disjuncts,
    existential,
    hoist,
    leaves,
    map_leaves,
    map_properties,
    restate,
    substitute,
    units,
    universal,
)
from reasoner.session import Session, kept_in_session


class Clause(NamedTuple):
    """Whatever is in all the boxes `given` is in one of the boxes `then`."""

    given: tuple[Formula, ...]
    then: tuple[Formula, ...]

    @property
    def held(self) -> Formula:
        return implies(conjoin(self.given), disjoin(self.then))

    @property
    def is_inclusion(self) -> bool:
        return len(self.given) == len(self.then) == 1

    @property
    def is_cover(self) -> bool:
        return len(self.then) > 1 or not self.given


@dataclass(frozen=True)
class BoxModel:
    parents: Mapping[Formula, tuple[Formula, ...]]  # every box that is drawn, after those that frame it
    meanings: Mapping[Formula, Formula]  # units that are other boxes, intersections of them, or empty
    covers: tuple[Clause, ...]  # imposed on the space
    clauses: tuple[Clause, ...]  # imposed on the boxes
    conditions: tuple[Formula, ...]
    question: Formula
    scales: Scales

    def distribution(self) -> Hashable:
        """Equal for models that differ only in their question, and in boxes that nothing constrains."""
        conditions = frozenset(condition for condition in self.conditions if existential(condition) not in self.parents)
        overlapping = frozenset(unit for unit, parents in self.parents.items() if len(parents) > 1)
        scales = tuple(self.scales.rising.items()), tuple(self.scales.measures.items())
        return conditions, overlapping, self.covers, self.clauses, frozenset(self.meanings.items()), scales


@dataclass(frozen=True, eq=False)
class _Sorted:
    """Premises by the way that they are imposed."""

    nesting: nx.DiGraph
    clauses: list[Clause]
    meanings: dict[Formula, Formula]
    nested_and_inhabited: dict[Formula, Formula]  # each with the sentence that says so
    conditions: list[Formula]
    mentioned: dict[Formula, None]  # the units that are drawn whatever the question
    scales: Scales


def build(sentences: Sequence[Formula], question: Formula, nested: bool, session: Session) -> BoxModel:
    question, parts = _prepare(question), _parts(session, tuple(sentences))
    stated = tuple([parts.formulas[position] for position in parts.linked_to(question)])
    premises = _sort(session, stated, tuple(filter(grading, with_inner_units(units(question)))), nested)
    question = restate(question, premises.meanings) if premises.meanings else question
    further = tuple(unit for unit in units(question) if unit not in premises.mentioned)
    return replace(_draw(session, premises, further), question=question)


@kept_in_session
def _parts(_: Session, sentences: tuple[Formula, ...]) -> Links:
    return Links(
        tuple(dict.fromkeys(part for sentence in sentences for part in conjuncts(without_counts(_prepare(sentence)))))
    )


@kept_in_session
def _sort(session: Session, stated: tuple[Formula, ...], degrees_asked: tuple[Formula, ...], nested: bool) -> _Sorted:
    scales = Scales.of(stated, degrees_asked)
    clauses = clauses_of((held for sentence in stated if (held := universal(sentence)) is not None), scales)
    others = [sentence for sentence in stated if universal(sentence) is None]
    inhabited = {held for sentence in others if (held := existential(sentence)) is not None}
    clauses, meanings = _identify(clauses, inhabited, scales, session)
    if meanings:
        others = list(dict.fromkeys(restate(sentence, meanings) for sentence in others))
    graph = nx.DiGraph((*clause.given, *clause.then) for clause in clauses if nested and _nests(clause, scales))
    clauses = [clause for clause in clauses if not (nested and _nests(clause, scales))]
    plain = {held: sentence for sentence in others if (held := existential(sentence)) is not None and held in graph}
    others = [sentence for sentence in others if existential(sentence) not in plain]
    mentioned = [unit for sentence in others for unit in units(sentence)]
    mentioned += [unit for clause in clauses for box in (*clause.given, *clause.then) for unit in leaves(box)]
    mentioned += [scales.anchor(scale) for scale in scales.rising]
    return _Sorted(graph, clauses, meanings, plain, others, dict.fromkeys(mentioned), scales)


@kept_in_session
def _draw(_: Session, premises: _Sorted, further: tuple[Formula, ...]) -> BoxModel:
    """The model of a question about these further units."""
    graph, plain, meanings = premises.nesting.copy(), premises.nested_and_inhabited, premises.meanings
    mentioned = with_inner_units([*further, *premises.mentioned])
    drawn = [box for unit in mentioned for box in leaves(meanings.get(unit, unit))]
    graph.add_nodes_from(unit for unit in drawn if not premises.scales.is_scaled(unit))
    kept, overlaps = inclusion.prune(graph, drawn, plain)
    inhabited = [Some(conjoin(tops)) for tops in overlaps.values()] + [plain[unit] for unit in kept if unit in plain]
    framing = nx.DiGraph((parent, child) for child in kept for parent in graph[child])
    framing.add_nodes_from(kept)
    return BoxModel(
        parents={unit: tuple(graph[unit]) for unit in nx.topological_sort(framing)},
        meanings=meanings,
        covers=tuple(clause for clause in premises.clauses if clause.is_cover),
        clauses=tuple(clause for clause in premises.clauses if not clause.is_cover),
        conditions=(*premises.conditions, *inhabited),
        question=TRUE,
        scales=premises.scales,
    )


def nesting(sentences: Sequence[Formula]) -> list[Formula]:
    """The part of the sentences that the boxes are drawn by, rather than conditioned on."""
    scales = Scales.of(sentences)
    stated = (held for sentence in sentences for part in conjuncts(sentence) if (held := universal(part)) is not None)
    found = [Every(*clause.given, *clause.then) for clause in clauses_of(stated, scales) if _nests(clause, scales)]
    return [*found, *(sentence for sentence in {Some(every.subject): None for every in found} if sentence in sentences)]


def _nests(clause: Clause, scales: Scales) -> bool:
    if not clause.is_inclusion or standard_of(clause.given[0]):
        return False
    return not scales.rising or not any(scales.is_scaled(unit) for unit in leaves(clause.held))


@cached_on_node
def _prepare(sentence: Formula) -> Formula:
    def soften(statement: Formula) -> Formula:
        return map_properties(statement, lambda held: map_leaves(held, soften_superlative))

    return _by_name(map_leaves(hoist(sentence), soften))


def _by_name(sentence: Formula) -> Formula:
    """Join what a sentence says of one individual into one property."""
    match sentence:
        case Not(body):
            inner = _by_name(body)
            return Of(inner.name, negate(inner.body)) if isinstance(inner, Of) else negate(inner)
        case And(parts) | Or(parts):
            join = conjoin if isinstance(sentence, And) else disjoin
            joined = [_by_name(part) for part in parts]
            named = [part for part in joined if isinstance(part, Of)]
            if len(named) == len(joined) and len({part.name for part in named}) == 1:
                return Of(named[0].name, join(part.body for part in named))
            return join(joined)
    return sentence


@cached_on_node
def without_counts(sentence: Formula) -> Formula:
    """Boxes have volumes and no head counts: "at least three" leaves "some", and "at most ten" nothing."""
    return _without_counts(sentence, True)


def _without_counts(sentence: Formula, holds: bool) -> Formula:
    match sentence:
        case Not(body):
            return negate(_without_counts(body, not holds))
        case And(parts):
            return conjoin(_without_counts(part, holds) for part in parts)
        case Or(parts):
            return disjoin(_without_counts(part, holds) for part in parts)
        case Exceeds(Count(), Count()):
            return sentence
        case Exceeds(Count(body), Fraction()) if holds:
            return Some(body)
        case Exceeds():
            return TRUE if holds else FALSE
    return sentence


def clauses_of(universals: Iterable[Formula], scales: Scales) -> list[Clause]:
    found: dict[tuple[frozenset[Formula], ...], Clause] = {}
    for literals in (literals for held in universals for literals in normal_form(held)):
        given, then = [], []
        for literal in dict.fromkeys(literals):
            denied = isinstance(literal, Not)
            if denied != scales.is_complement(negate(literal) if denied else literal):
                given.append(negate(literal))
            else:
                then.append(literal)
        if not set(given) & set(then):
            found.setdefault((frozenset(given), frozenset(then)), Clause(tuple(given), tuple(then)))
    return list(found.values())


@cached_on_node
def normal_form(held: Formula) -> list[list[Formula]]:
    result = []
    for part in conjuncts(held):
        options = disjuncts(part)
        if len(options) == 1:
            result.append(list(options))
            continue
        choices = [normal_form(option) for option in options]
        if prod(map(len, choices)) > MOST_TERMS:
            raise TooIntricate
        result += [[literal for literals in chosen for literal in literals] for chosen in product(*choices)]
    return result


def _identify(
    clauses: list[Clause], inhabited: set[Formula], scales: Scales, session: Session
) -> tuple[list[Clause], dict[Formula, Formula]]:
    """Replace the classes that separate boxes could match only with probability zero."""
    meanings: dict[Formula, Formula] = {}
    while found := _empty(clauses, inhabited, scales, session) or _cycles(clauses, scales) or _defined(clauses, scales):
        meanings = {unit: substitute(meaning, found) for unit, meaning in meanings.items()} | found
        clauses = clauses_of((substitute(clause.held, found) for clause in clauses), scales)
    return clauses, meanings


def _has_degrees(box: Formula, scales: Scales) -> bool:
    return any(scales.is_scaled(unit) or unit in map(scales.anchor, scales.rising) for unit in leaves(box))


def _empty(clauses: list[Clause], inhabited: set[Formula], scales: Scales, session: Session) -> dict[Formula, Formula]:
    doubtful = dict.fromkeys(box for clause in clauses for box in clause.given if box not in inhabited)
    if not doubtful or all(clause.then for clause in clauses):
        return {}
    regions = Regions([(clause.held, 0) for clause in clauses], session)
    return {
        box: FALSE for box in doubtful if not _has_degrees(box, scales) and isinstance(regions.find([(box, 0)]), Core)
    }


def _inclusions(clauses: list[Clause]) -> nx.DiGraph:
    return nx.DiGraph((*clause.given, *clause.then) for clause in clauses if clause.is_inclusion)


def _cycles(clauses: list[Clause], scales: Scales) -> dict[Formula, Formula]:
    graph = _inclusions(clauses)
    order = {box: position for position, box in enumerate(graph)}
    found = {}
    for cycle in nx.strongly_connected_components(graph):
        if len(cycle) > 1:
            first, *rest = sorted(
                cycle, key=lambda box: (not _has_degrees(box, scales), not standard_of(box), order[box])
            )
            found.update({box: first for box in rest if not _has_degrees(box, scales)})
    return found


def _defined(clauses: list[Clause], scales: Scales) -> dict[Formula, Formula]:
    candidates = [clause for clause in clauses if len(clause.given) > 1 and len(clause.then) == 1]
    graph = _inclusions(clauses if candidates else [])
    for given, (box,) in candidates:
        if box in graph and not _has_degrees(box, scales) and set(given) <= nx.descendants(graph, box):
            return {box: conjoin(given)}
    return {}
