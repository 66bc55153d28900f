"""Degrees as radii: to be taller than k is to lie in the box Tall, scaled until it touches k."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import pairwise

from reasoner.boxes.circuit import Value, Variable
from reasoner.boxes.scales import Scales
from reasoner.boxes.space import Space

_HALVINGS = 18


class Ruler:
    """One scale. A radius is 1 minus the paper's degree: 0 at the centre of the box and 1 on its surface."""

    def __init__(self, space: Space, intervals: Sequence[Variable], scales: Scales, scale: str) -> None:
        self._space, self._circuit = space, space.circuit
        self._rising, self._measures, self._extent = scales.rising[scale], scales.measures[scale], scales.extents[scale]
        self._centre = [self._circuit.scale(0.5, self._circuit.add(*interval.raw)) for interval in intervals]
        self._half = [
            self._circuit.scale(0.5, self._circuit.subtract(interval.raw[1], interval.raw[0])) for interval in intervals
        ]
        self._scaled: dict[Value, int] = {}

    def scaled(self, radius: Value) -> int:
        if radius not in self._scaled:
            circuit, ends = self._circuit, []
            for centre, half in zip(self._centre, self._half, strict=True):
                reach = circuit.multiply(radius, half)
                low, high = circuit.subtract(centre, reach), circuit.add(centre, reach)
                ends.append((circuit.maximum([low, circuit.zero]), circuit.minimum([high, circuit.one])))
            self._scaled[radius] = self._space.place(ends)
        return self._scaled[radius]

    def radius_of(self, point: Sequence[Value]) -> Value:
        circuit = self._circuit
        return circuit.maximum(
            circuit.divide(circuit.maximum([circuit.subtract(place, centre), circuit.subtract(centre, place)]), half)
            for place, centre, half in zip(point, self._centre, self._half, strict=True)
        )

    @cached_property
    def _widest(self) -> Value:
        """The radius at which the box fills the space."""
        corners = ([corner] * len(self._centre) for corner in (self._circuit.zero, self._circuit.one))
        return self._circuit.maximum(map(self.radius_of, corners))

    def largest_radius(self, holds: Callable[[Value], Value]) -> Value:
        """Bisect for where a test, 1 for small radii, turns 0."""
        circuit, radius = self._circuit, self._circuit.zero
        for halving in range(1, _HALVINGS + 1):
            step = circuit.scale(1.001 * 0.5**halving, self._widest)
            radius = circuit.add(radius, circuit.multiply(step, holds(circuit.add(radius, step))))
        return radius

    @cached_property
    def _standard(self) -> Value:
        return self._circuit.point()

    def radius_of_measure(self, measure: Fraction, side: int) -> Value:
        """The radius just above (`side` 1) or below (-1) a measure, so that "180 cm" is a thin shell.

        Where tall begins is uniform over the premises' measures, with as much again on either side.
        """
        circuit, least, most = self._circuit, self._extent[0], self._extent[-1]
        span = most - least or abs(most) or Fraction(1)
        thickness = min((b - a for a, b in pairwise(self._measures)), default=span) / 50
        place = circuit.constant(float((measure + side * thickness - least) / span + 1))
        standard = circuit.scale(3.0, self._standard)
        inward = circuit.subtract(place, standard) if self._rising else circuit.subtract(standard, place)

        def squeezed(distance: Value) -> Value:
            beyond = circuit.scale(2.0, circuit.maximum([distance, circuit.zero]))
            return circuit.divide(beyond, circuit.add(beyond, circuit.one))

        outside = circuit.maximum([circuit.subtract(self._widest, circuit.one), circuit.zero])
        outward = circuit.multiply(outside, squeezed(circuit.subtract(circuit.zero, inward)))
        return circuit.add(circuit.subtract(circuit.one, squeezed(inward)), outward)
