"""Boxes and unions of disjoint boxes, over floats, fractions or SymPy expressions.

>>> from fractions import Fraction
>>> half = Box([0, 0], [Fraction(1, 2), 1])
>>> (half | Box([0, 0], [1, Fraction(1, 2)])).volume
Fraction(3, 4)
>>> (~half).volume
Fraction(1, 2)
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import isnan, prod
from numbers import Real
from typing import Any, TypeAlias

from reasoner.errors import BadInput

Number: TypeAlias = Any  # an int, a float, a Fraction or a SymPy expression


def _is_symbolic(*values: Number) -> bool:
    return any(hasattr(value, "free_symbols") for value in values)


def _extreme(largest: bool, *values: Number) -> Number:
    if not _is_symbolic(*values):
        return max(values) if largest else min(values)
    import sympy

    return (sympy.Max if largest else sympy.Min)(*values)


def _is_zero(value: Number) -> Any:
    """True or False, or the SymPy condition under which a value that is never negative is zero."""
    if not _is_symbolic(value):
        return bool(value == 0)
    import sympy

    condition = sympy.Eq(sympy.expand(value), 0)
    return bool(condition) if condition in (sympy.true, sympy.false) else condition


class Region:
    """A union of boxes, held as disjoint ones. Surfaces have no volume and are ignored."""

    def __init__(self, boxes: Iterable[Box] = (), dimensions: int | None = None) -> None:
        given = list(boxes)
        sizes = {box.dimensions for box in given} | ({dimensions} if dimensions else set())
        if len(sizes) != 1:
            raise BadInput("a region needs one number of dimensions, from its boxes or from `dimensions`")
        self._dimensions = sizes.pop()
        self._boxes: tuple[Box, ...] = ()
        for box in given:
            self._boxes += _without([box], self._boxes)

    @property
    def boxes(self) -> tuple[Box, ...]:
        return self._boxes

    @property
    def dimensions(self) -> int:
        return self._dimensions

    @property
    def volume(self) -> Number:
        return sum(prod(box.widths) for box in self.boxes)

    def _of(self, other: Region, disjoint: Iterable[Box]) -> Region:
        if other.dimensions != self.dimensions:
            raise BadInput(f"cannot combine regions of {self.dimensions} and {other.dimensions} dimensions")
        region = Region(dimensions=self.dimensions)
        region._boxes = tuple(box for box in disjoint if not box.is_empty)
        return region

    def __and__(self, other: Region) -> Region:
        return self._of(other, (mine._meet(theirs) for mine in self.boxes for theirs in other.boxes))

    def __sub__(self, other: Region) -> Region:
        self._of(other, ())
        return self._of(other, _without(self.boxes, other.boxes))

    def __or__(self, other: Region) -> Region:
        return self._of(other, (*self.boxes, *(other - self).boxes))

    def __invert__(self) -> Region:
        """The complement within the unit box."""
        return Box.unit(self.dimensions) - self

    def __le__(self, other: Region) -> Any:
        """Inclusion: True or False, or a SymPy condition where the symbols leave it open."""
        return _is_zero((self - other).volume)

    def __contains__(self, point: Sequence[Number]) -> bool:
        return any(all(low <= x <= high for low, x, high in box._along(point)) for box in self.boxes)

    def __repr__(self) -> str:
        return f"Region({list(self.boxes)!r})"


@dataclass(frozen=True, init=False, repr=False)
class Box(Region):
    """From `low` to `high` on each axis. It is empty if any `high` is not above its `low`."""

    low: tuple[Number, ...]
    high: tuple[Number, ...]

    def __init__(self, low: Iterable[Number], high: Iterable[Number]) -> None:
        object.__setattr__(self, "low", tuple(low))
        object.__setattr__(self, "high", tuple(high))
        if not 0 < len(self.low) == len(self.high):
            raise BadInput("a box needs one low and one high bound on each of its axes")
        for bound in (*self.low, *self.high):
            if not (_is_symbolic(bound) or (isinstance(bound, Real) and not isnan(bound))):
                raise BadInput(f"a bound must be a number or a SymPy expression, not {bound!r}")

    @staticmethod
    def unit(dimensions: int) -> Box:
        return Box([0] * dimensions, [1] * dimensions)

    @property
    def dimensions(self) -> int:
        return len(self.low)

    @property
    def boxes(self) -> tuple[Box, ...]:
        return () if self.is_empty else (self,)

    @property
    def widths(self) -> tuple[Number, ...]:
        return tuple(_extreme(True, high - low, 0) for low, high in zip(self.low, self.high, strict=True))

    @property
    def is_empty(self) -> bool:
        """Whether it is empty whatever its symbols stand for."""
        return any(_is_zero(width) is True for width in self.widths)

    def __and__(self, other: Region) -> Region:
        return self._meet(other) if isinstance(other, Box) else super().__and__(other)

    def degree(self, point: Sequence[Number]) -> Number:
        """1 at the centre, 0 on the surface and negative outside."""
        if self.is_empty:
            raise BadInput("an empty box has no degrees")
        radii = (Fraction(1) * abs(2 * x - low - high) / (high - low) for low, x, high in self._along(point))
        return 1 - _extreme(True, *radii)

    def beyond(self, point: Sequence[Number]) -> Box:
        """The box of all points with a higher degree: "taller than k"."""
        degree = self.degree(point)
        shrink = [degree * width / 2 for width in self.widths]
        return Box(map(lambda low, by: low + by, self.low, shrink), map(lambda high, by: high - by, self.high, shrink))

    def _along(self, point: Sequence[Number]) -> Iterator[tuple[Number, Number, Number]]:
        if len(point) != self.dimensions:
            raise BadInput(f"a point here needs {self.dimensions} coordinates, not {len(point)}")
        return zip(self.low, point, self.high, strict=True)

    def _meet(self, other: Box) -> Box:
        lows = (_extreme(True, mine, theirs) for mine, theirs, _ in self._along(other.low))
        return Box(lows, (_extreme(False, mine, theirs) for _, theirs, mine in self._along(other.high)))

    def _minus(self, other: Box) -> Iterator[Box]:
        """Slabs on either side of the other box, axis by axis."""
        common = self._meet(other)
        if common.is_empty:
            yield self
            return
        for axis in range(self.dimensions):
            before_low, before_high = common.low[:axis], common.high[:axis]
            cut_low = _extreme(False, common.low[axis], self.high[axis])
            cut_high = _extreme(True, common.high[axis], cut_low)
            yield Box(before_low + self.low[axis:], (*before_high, cut_low, *self.high[axis + 1 :]))
            yield Box((*before_low, cut_high, *self.low[axis + 1 :]), before_high + self.high[axis:])

    def __repr__(self) -> str:
        return f"Box({list(self.low)!r}, {list(self.high)!r})"


def _without(boxes: Iterable[Box], holes: Iterable[Box]) -> tuple[Box, ...]:
    pieces = [box for box in boxes if not box.is_empty]
    for hole in holes:
        pieces = [piece for box in pieces for piece in box._minus(hole) if not piece.is_empty]
    return tuple(pieces)
