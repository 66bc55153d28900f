"""The prior of the factored model: what the boxes give each proposition, with no regard to where they lie."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import pairwise
from math import atan2, pi
from statistics import median
from typing import NamedTuple

import networkx as nx

from reasoner.boxes.discrete.grounding import Grounded
from reasoner.boxes.discrete.propositions import Cut, as_literal, clauses, cuts
from reasoner.logic.formulas import TRUE, Atom, Formula, Predicate, conjoin, disjoin, implies, negate
from reasoner.logic.structure import leaves

_TIE = 0.02  # the chance that a measure which is at least a figure equals it
_FAR = Fraction(10**12)  # spreads from the centre; more could overflow a float


class Feature(NamedTuple):
    """A case is weighed by `true` where the formula holds, and by `false` elsewhere."""

    formula: Formula
    true: float = 1.0
    false: float = 0.0


def auxiliary(*about: object) -> Formula:
    """A proposition that others define."""
    return Atom(Predicate(repr(about), "hidden"), ())


def features(grounded: Grounded, prior: Callable[[Formula], float]) -> list[Feature]:
    """The rules and the prior. As with boxes, a class is drawn inside those above it, and so inflates none of them."""
    defining = {implies(case, result): None for result, cases in grounded.grounds.items() for case in cases}
    inclusions, exclusions, others = _sorted(rule for rule in grounded.rules if rule not in defining)
    found = [Feature(rule) for rule in (*others, *defining)]
    # That Jo's smoking would make "someone smokes" true is no evidence against it.
    found += [Feature(disjoin(cases), 1 / prior(result), 1.0) for result, cases in grounded.grounds.items()]
    measured: set[Formula] = set()
    for _, rising in cuts(grounded.propositions):
        found += _of_measure(rising, set(leaves(grounded.question)))
        measured.update(leaf for cut in rising for leaf in leaves(cut.above))
    rivals: dict[Formula, int] = {}
    for group in _cliques(exclusions):
        found += map(Feature, _at_most_one(group, len(found)))
        rivals |= {member: max(len(group), rivals.get(member, 1)) for member in group}
    found += [Feature(implies(*edge)) for edge in inclusions.edges]
    inclusions.add_nodes_from(grounded.propositions)
    order = {proposition: at for at, proposition in enumerate(grounded.propositions)}
    for cycle in nx.strongly_connected_components(inclusions):  # a cycle is one box
        if measured.isdisjoint(cycle):
            members = sorted(cycle, key=order.__getitem__)
            frame = conjoin(above for member in members for above in inclusions[member] if above not in cycle)
            found += _drawn(members[0], frame, prior(members[0]), rivals.get(members[0], 1))
    return found


def _drawn(event: Formula, frame: Formula, chance: float, rivals: int = 1) -> list[Feature]:
    """Within the frame the weights of an event, or of all its exclusive rivals, and of none add up to one."""
    odds = chance / (1 - chance)
    return [Feature(event, odds, 1.0), *[Feature(frame, (1 + rivals * odds) ** (-1 / rivals), 1.0)] * (frame != TRUE)]


def _sorted(rules: Iterable[Formula]) -> tuple[nx.DiGraph, dict[Formula, dict[Formula, None]], list[Formula]]:
    """Inclusions, exclusions, and the rest."""
    inclusions, others = nx.DiGraph(), []
    exclusions: dict[Formula, dict[Formula, None]] = defaultdict(dict)
    for rule in rules:
        for clause in clauses(rule):
            match [as_literal(option) for option in clause]:
                case [(first, False), (second, False)] if first != second:
                    exclusions[first][second] = exclusions[second][first] = None
                case [(inner, False), (outer, True)] | [(outer, True), (inner, False)]:
                    inclusions.add_edge(inner, outer)
                case _:
                    others.append(disjoin(clause))
    return inclusions, exclusions, others


def _cliques(exclusions: Mapping[Formula, Collection[Formula]]) -> Iterator[list[Formula]]:
    """Groups that are pairwise exclusive, and between them cover every exclusion."""
    members = list(exclusions)
    number = {member: at for at, member in enumerate(members)}
    excluded = [{number[other] for other in exclusions[member]} for member in members]
    uncovered = [set(others) for others in excluded]
    for first, others in enumerate(uncovered):
        while others:
            group, candidates = [first], set(others)
            while candidates:
                group.append(min(candidates))
                candidates &= excluded[group[-1]]
            for member in group:
                uncovered[member].difference_update(group)
            yield [members[member] for member in group]


def _at_most_one(group: Sequence[Formula], label: int) -> Iterator[Formula]:
    """By a sequential counter (Sinz 2005), so that no table holds them all."""
    earlier = group[0]
    for at, member in enumerate(group[1:], 2):
        yield implies(earlier, negate(member))
        if at < len(group):
            either, earlier = disjoin([earlier, member]), auxiliary("any", label, at)
            yield conjoin([implies(either, earlier), implies(earlier, either)])


def _of_measure(rising: Sequence[Cut], asked: Collection[Formula]) -> list[Feature]:
    """A measure has a Cauchy distribution, with the centre and the spread of the premises' figures."""
    stated = [cut.figure for cut in rising if next(leaves(cut.above)) not in asked] or [cut.figure for cut in rising]
    centre = median(stated)
    spread = max(stated[-1] - stated[0], abs(centre)) / 2 or Fraction(1)

    def beyond(cut: Cut) -> float:
        return atan2(1, max(min((cut.figure - centre) / spread, _FAR), -_FAR)) / pi

    found = _drawn(rising[0].above, TRUE, beyond(rising[0]))
    for lower, higher in pairwise(rising):
        chance = 1 - _TIE if lower.figure == higher.figure else min(beyond(higher) / beyond(lower), 1 - 1e-9)
        found += _drawn(higher.above, lower.above, chance)
    return found
