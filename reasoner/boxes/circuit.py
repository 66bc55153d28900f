"""Arithmetic on the coordinates of a world, recorded as a graph with each subexpression stored once."""

from collections.abc import Iterable
from enum import IntEnum
from functools import reduce
from typing import NamedTuple, NewType

from reasoner.session import Session

Value = NewType("Value", int)


class Operation(IntEnum):
    SUBTRACT = 0
    MAXIMUM = 1
    MINIMUM = 2
    MULTIPLY = 3
    ADD = 4
    DIVIDE = 5  # zero unless the divisor is positive
    ROOT = 6
    AT_MOST = 7  # one or zero


class Prior(IntEnum):
    BETA = 0
    UNIFORM = 1
    POINT = 2


class Variable(NamedTuple):
    """One axis of a box, or one coordinate of a point, whose two ends are then the same.

    `raw` ends are relative to the frame and unclipped; `ends` are where they come to lie in the unit box.
    """

    prior: Prior
    raw: tuple[Value, Value]
    ends: tuple[Value, Value]
    frame: tuple[Value, Value]
    frame_width: Value


class Circuit:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.steps: list[tuple[Operation, Value, Value] | None] = []  # None for constants and coordinates
        self.depends: list[int] = []  # for each value, one bit for each variable
        self.constants: dict[float, Value] = {}
        self.variables: list[Variable] = []
        self._known: dict[tuple[Operation, Value, Value], Value] = {}
        self.zero, self.one = self.constant(0.0), self.constant(1.0)

    def constant(self, number: float) -> Value:
        if number not in self.constants:
            self.constants[number] = self._new(None, 0)
        return self.constants[number]

    def point(self) -> Value:
        """A new coordinate, uniform on (0, 1)."""
        place = self._new(None, 1 << len(self.variables))
        self.variables.append(Variable(Prior.POINT, (place, place), (place, place), (self.zero, self.one), self.one))
        return place

    def interval(self, prior: Prior, frame: tuple[Value, Value]) -> Variable:
        """A new interval, drawn inside a frame and clipped to it."""
        raw = self._new(None, 1 << len(self.variables)), self._new(None, 1 << len(self.variables))
        low, high = (
            raw if prior is Prior.UNIFORM else (self.maximum([raw[0], self.zero]), self.minimum([raw[1], self.one]))
        )
        width = self.subtract(frame[1], frame[0])
        if frame != (self.zero, self.one):
            # Each end is measured from its own wall, so that a clipped end equals the wall exactly.
            low = self.add(frame[0], self.multiply(low, width))
            high = self.subtract(frame[1], self.multiply(self.subtract(self.one, high), width))
        self.variables.append(Variable(prior, raw, (low, high), frame, width))
        return self.variables[-1]

    def add(self, a: Value, b: Value) -> Value:
        return b if a == self.zero else a if b == self.zero else self._step(Operation.ADD, *sorted((a, b)))

    def subtract(self, a: Value, b: Value) -> Value:
        return a if b == self.zero else self.zero if a == b else self._step(Operation.SUBTRACT, a, b)

    def multiply(self, a: Value, b: Value) -> Value:
        if self.zero in (a, b):
            return self.zero
        return b if a == self.one else a if b == self.one else self._step(Operation.MULTIPLY, *sorted((a, b)))

    def divide(self, a: Value, b: Value) -> Value:
        return a if b == self.one else self._step(Operation.DIVIDE, a, b)

    def root(self, a: Value) -> Value:
        return self._step(Operation.ROOT, a, a)

    def at_most(self, a: Value, b: Value) -> Value:
        return self._step(Operation.AT_MOST, a, b)

    def scale(self, factor: float, a: Value) -> Value:
        return self.multiply(self.constant(factor), a)

    def maximum(self, values: Iterable[Value]) -> Value:
        return reduce(lambda a, b: self._step(Operation.MAXIMUM, a, b), sorted(set(values)))

    def minimum(self, values: Iterable[Value]) -> Value:
        return reduce(lambda a, b: self._step(Operation.MINIMUM, a, b), sorted(set(values)))

    def _step(self, operation: Operation, a: Value, b: Value) -> Value:
        step = operation, a, b
        if (value := self._known.get(step)) is None:
            value = self._known[step] = self._new(step, self.depends[a] | self.depends[b])
        return value

    def _new(self, step: tuple[Operation, Value, Value] | None, depends: int) -> Value:
        if not len(self.steps) % 1024:
            self.session.check()
        self.steps.append(step)
        self.depends.append(depends)
        return Value(len(self.steps) - 1)
