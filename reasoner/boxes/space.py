"""The boxes of a world as values in a circuit: their bounds, volumes and overlaps."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import permutations
from typing import TypeAlias

from reasoner.boxes.algebra import EVERYTHING, Sum, largest_terms, within_any
from reasoner.boxes.circuit import Circuit, Prior, Value, Variable
from reasoner.boxes.conditions import Condition, Curved, all_of, any_of, before, opposite
from reasoner.logic.bits import members
from reasoner.session import Session

Ends: TypeAlias = tuple[Value, Value]

_ROUNDOFF = 1e-11  # what is left, relative to the terms, when a signed sum should be zero


class Space:
    """Boxes are numbered, and a *term* is an intersection of them, as in `algebra`."""

    def __init__(self, dimensions: int, prior: Prior, session: Session) -> None:
        self.circuit = Circuit(session)
        self.axes = range(dimensions)
        self.prior = prior
        self._empty: dict[int, list[int]] = defaultdict(list)  # terms that an earlier condition keeps so, by last box
        self._boxes: list[Sequence[Ends]] = []
        self._above: list[int] = []
        self._may_be_flat = 0
        self._volumes: dict[int, Value] = {}

    def draw(self, frame: int = 0) -> tuple[int, list[Variable]]:
        """A new box inside a term."""
        intervals = [self.circuit.interval(self.prior, self.ends(frame, axis)) for axis in self.axes]
        return self._add([interval.ends for interval in intervals], frame), intervals

    def place(self, ends: Sequence[Ends]) -> int:
        """A box worked out from others, which may have no volume."""
        term = self._add(ends, 0)
        self._may_be_flat |= term
        return term

    def _add(self, ends: Sequence[Ends], frame: int) -> int:
        self._boxes.append(ends)
        self._above.append(frame)
        return frame | 1 << len(self._boxes) - 1

    def _innermost(self, term: int) -> list[int]:
        found = []
        while term:
            found.append(term.bit_length() - 1)
            term &= ~(self._above[found[-1]] | 1 << found[-1])
        return found

    def _sides(self, term: int, axis: int) -> list[Ends]:
        return [self._boxes[box][axis] for box in self._innermost(term)] or [(self.circuit.zero, self.circuit.one)]

    def ends(self, term: int, axis: int) -> Ends:
        lows, highs = zip(*self._sides(term, axis), strict=True)
        return self.circuit.maximum(lows), self.circuit.minimum(highs)

    def volume(self, region: Sum) -> Value:
        circuit, total = self.circuit, self.circuit.zero
        for term, sign in sorted(region.items(), key=lambda item: (item[1] < 0, item[0])):
            amount = circuit.scale(abs(sign), self._term_volume(term))
            total = circuit.add(total, amount) if sign > 0 else circuit.subtract(total, amount)
        return total

    def _term_volume(self, term: int) -> Value:
        if term not in self._volumes:
            circuit, volume = self.circuit, self.circuit.one
            for axis in self.axes:
                low, high = self.ends(term, axis)
                length = circuit.subtract(high, low)
                volume = circuit.multiply(
                    volume, circuit.maximum([length, circuit.zero]) if len(self._innermost(term)) > 1 else length
                )
            self._volumes[term] = volume
        return self._volumes[term]

    def ratio(self, part: Sum, whole: Sum) -> Value:
        return self.circuit.divide(self.volume(part), self.volume(whole))

    def overlap(self, term: int) -> Condition:
        flat = [(box, box) for box in members(term & self._may_be_flat)]
        return all_of(
            before(self._boxes[first][axis][0], self._boxes[second][axis][1], strict=True)
            for first, second in [*permutations(self._innermost(term), 2), *flat]
            for axis in self.axes
        )

    def inside(self, term: int, outer: int) -> Condition:
        walls = []
        for axis in self.axes:
            sides = self._sides(term, axis)
            for box in self._innermost(outer & ~term):
                low, high = self._boxes[box][axis]
                walls.append(any_of(before(low, own, strict=False) for own, _ in sides))
                walls.append(any_of(before(own, high, strict=False) for _, own in sides))
        return any_of([opposite(self.overlap(term), self.circuit), all_of(walls)])

    def holds(self, term: int, point: Sequence[Value]) -> Condition:
        return all_of(
            before(lower, upper, strict=True)
            for axis in self.axes
            for low, high in self._sides(term, axis)
            for lower, upper in ((low, point[axis]), (point[axis], high))
        )

    def may_be_inhabited(self, region: Sum) -> Condition:
        """A linear condition that every region with volume meets."""
        outermost = largest_terms(region)
        if len(outermost) == 1 and len(region) == 2:
            return opposite(self.inside(outermost[0], max(region)), self.circuit)
        return any_of(map(self.overlap, outermost))

    def inhabited(self, region: Sum) -> Condition:
        linear, outermost = self.may_be_inhabited(region), largest_terms(region)
        if len(region) <= 2 or region == self.within(EVERYTHING, outermost):
            return linear
        filled = self.ratio(region, dict.fromkeys(outermost, 1))
        return all_of([linear, Curved(self.circuit.subtract(self.circuit.constant(_ROUNDOFF), filled))])

    def within(self, region: Sum, pieces: Iterable[int]) -> Sum:
        return within_any(region, pieces, self._is_empty)

    def keep_empty(self, term: int) -> None:
        self._empty[term.bit_length() - 1].append(term)

    def _is_empty(self, term: int) -> bool:
        return bool(self._empty) and any(
            term & void == void for box in members(term) for void in self._empty.get(box, ())
        )
