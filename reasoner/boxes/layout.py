"""Gives each predicate of a model its boxes, and each sentence its condition on their bounds."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import partial

from reasoner.boxes.algebra import EVERYTHING, NoBoxes, Sum, minus, restrict
from reasoner.boxes.circuit import Prior, Value
from reasoner.boxes.conditions import Condition, Curved, Spans, all_of, any_of, opposite, truth
from reasoner.boxes.degrees import Ruler
from reasoner.boxes.model import BoxModel, Clause
from reasoner.boxes.scales import grading, standard_of
from reasoner.boxes.space import Space
from reasoner.logic.formulas import (
    And,
    Count,
    Degree,
    Exceeds,
    Formula,
    Name,
    Not,
    Of,
    Or,
    Quantity,
    Share,
    both,
    conjoin,
    negate,
)
from reasoner.logic.structure import conjuncts, disjuncts, existential, free_variables, universal
from reasoner.session import Session

_BAND = Fraction(1, 100)
_TIE = 0.005  # of the population


@dataclass(frozen=True)
class Leeway:
    """What has been given up to make room. Nothing, at first."""

    pieces: Mapping[Formula, int] = field(default_factory=dict)  # predicates that are unions of boxes
    on_space: bool = False  # every clause is imposed as a cover
    ties: bool = False  # degrees that nearly agree count as equal


class Layout:
    def __init__(self, model: BoxModel, dimensions: int, prior: Prior, leeway: Leeway, session: Session) -> None:
        self.space = Space(dimensions, prior, session)
        self.circuit = self.space.circuit
        self.model, self._leeway = model, leeway
        self.frames: list[tuple[Condition, tuple[Formula, ...]]] = []
        self.clauses = [] if leeway.on_space else list(model.clauses)
        self.covers = [*model.covers, *(model.clauses if leeway.on_space else ())]
        self.inhabited = {held for condition in model.conditions if (held := existential(condition)) is not None}
        self._pieces: dict[Formula, list[int]] = {}
        self._rulers: dict[str, Ruler] = {}
        self._points: dict[Name, list[Value]] = {}
        self._radii: dict[Formula, Value] = {}
        for unit, parents in model.parents.items():
            self._draw(unit, parents)
        self.allowed = conjoin(clause.held for clause in self.covers)

    def _draw(self, unit: Formula, parents: tuple[Formula, ...]) -> None:
        scales = self.model.scales
        scale = next((scale for scale in scales.rising if scales.anchor(scale) == unit), None)
        count = max(
            [1 if scale else self._leeway.pieces.get(unit, 1), *(len(self._pieces[parent]) for parent in parents)]
        )
        if count > 1 and len(parents) > 1:
            # Each piece would need its own overlap of all the parents, which is the rigidity that splitting escapes.
            (self.covers if self._leeway.on_space else self.clauses).extend(Clause((unit,), (p,)) for p in parents[1:])
            parents = parents[:1]
        self._pieces[unit] = []
        for piece in range(count):
            frame = 0
            for parent in parents:
                frame |= self._pieces[parent][piece % len(self._pieces[parent])]
            self.frames.append((self.space.overlap(frame), parents))
            term, intervals = self.space.draw(frame)
            self._pieces[unit].append(term)
            if scale:
                self._rulers[scale] = Ruler(self.space, intervals, scales, scale)

    def point(self, name: Name) -> list[Value]:
        if name not in self._points:
            self._points[name] = [self.circuit.point() for _ in self.space.axes]
        return self._points[name]

    def region(self, held: Formula, outer: Value | None = None) -> Sum:
        """Where individuals with a property can be. `outer` is the radius of one that they are compared with."""
        return restrict(self.outline(held, outer), self.allowed, self._within)

    def outline(self, held: Formula, outer: Value | None = None) -> Sum:
        """The same with no regard to covers."""
        return restrict(EVERYTHING, held, partial(self._within, outer=outer))

    def _within(self, region: Sum, unit: Formula, outer: Value | None = None) -> Sum:
        if unit in self.model.meanings:
            return restrict(region, self.model.meanings[unit], self._within)
        pieces, complement = self.boxes(unit, outer)
        inside = self.space.within(region, pieces)
        return minus(region, inside) if complement else inside

    def boxes(self, unit: Formula, outer: Value | None = None) -> tuple[list[int], bool]:
        """The boxes of a unit, and whether it holds outside them instead of inside."""
        if unit in self._pieces:
            return self._pieces[unit], False
        graded_by = grading(unit)
        if graded_by is None or graded_by.scale not in self._rulers:
            raise NoBoxes
        complement = self.model.scales.is_complement(unit)
        ruler = self._rulers[graded_by.scale]
        if free_variables(unit) != {0}:
            assert outer is not None
            return [ruler.scaled(self._past_tie(ruler, outer, complement))], complement
        if unit not in self._radii:
            self._radii[unit] = self._radius(unit, ruler, graded_by.rising, complement)
        return [ruler.scaled(self._radii[unit])], complement

    def _past_tie(self, ruler: Ruler, radius: Value, outward: bool) -> Value:
        if not self._leeway.ties:
            return radius
        circuit, volume = self.circuit, self.space.volume
        wanted = circuit.add(volume({ruler.scaled(radius): 1}), circuit.constant(_TIE if outward else -_TIE))
        return ruler.largest_radius(lambda other: circuit.at_most(volume({ruler.scaled(other): 1}), wanted))

    def _radius(self, unit: Formula, ruler: Ruler, rising: bool, complement: bool) -> Value:
        circuit, space = self.circuit, self.space
        if standard := standard_of(unit):
            # The word picks out as large a part of its class as a fresh box does of the space.
            among, part = self.outline(standard.among), space.volume({space.draw()[0]: 1})
            wanted = circuit.subtract(circuit.one, part) if complement else part
            return ruler.largest_radius(
                lambda radius: circuit.at_most(space.ratio(space.within(among, [ruler.scaled(radius)]), among), wanted)
            )
        mark: Quantity | None = (unit.right if rising else unit.left) if isinstance(unit, Exceeds) else None
        match mark:
            case Fraction():
                return ruler.radius_of_measure(mark, 1 if rising else -1)
            case Degree(_, Name() as name):
                return self._past_tie(ruler, ruler.radius_of(self.point(name)), complement)
        inside = negate(unit) if complement else unit
        return ruler.largest_radius(lambda radius: truth(self.condition(inside, radius), circuit))

    def member(self, name: Name, held: Formula) -> Condition:
        match held:
            case Not(body):
                return opposite(self.member(name, body), self.circuit)
            case And(parts):
                return all_of(self.member(name, part) for part in parts)
            case Or(parts):
                return any_of(self.member(name, part) for part in parts)
        pieces, complement = self.boxes(held)
        inside = any_of(self.space.holds(piece, self.point(name)) for piece in pieces)
        return opposite(inside, self.circuit) if complement else inside

    def condition(self, sentence: Formula, outer: Value | None = None) -> Condition:
        parts, options = conjuncts(sentence), disjuncts(sentence)
        if len(parts) != 1:
            return all_of(self.condition(part, outer) for part in with_bands(parts))
        if len(options) != 1:
            return opposite(self.condition(negate(sentence), outer), self.circuit)
        match sentence:
            case Of(name, body):
                return self.member(name, body)
            case Share(subject, body, above):
                return self._share(subject, body, above, outer)
            case Not(Share(subject, body, above)):
                at_least = self._share(subject, negate(body), 1 - above, outer)
                if subject in self.inhabited:
                    return at_least
                return any_of([opposite(self.space.inhabited(self.region(subject, outer)), self.circuit), at_least])
            case Exceeds(Count(more), Count(fewer)):
                sizes = [self.space.volume(self.region(held)) for held in (more, fewer)]
                return opposite(Curved(self.circuit.subtract(*sizes)), self.circuit)
        if (held := existential(sentence)) is not None:
            return self.space.inhabited(self.region(held, outer))
        if not isinstance(sentence, Not) and universal(sentence) is None:
            raise NoBoxes
        return opposite(self.condition(negate(sentence), outer), self.circuit)

    def _share(self, subject: Formula, body: Formula, least: Fraction, outer: Value | None) -> Condition:
        space, whole, part = self.space, self.region(subject, outer), self.region(both(subject, body), outer)
        if part == whole or not part:
            return space.inhabited(part)
        shortfall = self.circuit.subtract(self.circuit.constant(float(least)), space.ratio(part, whole))
        spans = [
            Spans(space.ends(min(part), axis), space.ends(min(whole), axis), least)
            for axis in (space.axes if len(part) == len(whole) == 1 else ())
        ]
        return all_of([space.may_be_inhabited(part), Curved(shortfall, tuple(spans))])

    def measured(self, held: Formula) -> Formula:
        """The exact measures in a property, such as "180 cm tall"."""
        denied = [negate(part) for part in conjuncts(held)]
        exact = [limit for limit in denied if isinstance(limit, Exceeds) and Exceeds(limit.right, limit.left) in denied]
        return conjoin(negate(limit) for limit in exact if Fraction in (type(limit.left), type(limit.right)))


def with_bands(parts: Sequence[Formula]) -> list[Formula]:
    """A share that must equal N has probability zero, so it is given a little room on either side."""
    upper = [bound for part in parts if isinstance(bound := negate(part), Share)]
    stated = {(frozenset(conjuncts(bound.subject)), bound.body, bound.above) for bound in upper}
    wider: dict[Formula, Formula] = {
        Not(bound): Not(Share(bound.subject, bound.body, bound.above + _BAND * min(bound.above, 1 - bound.above)))
        for bound in upper
        if (frozenset(conjuncts(bound.subject)), negate(bound.body), 1 - bound.above) in stated
    }
    return [wider.get(part, part) for part in parts]
