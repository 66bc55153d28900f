"""Constraints on the bounds of boxes: linear ones, curved ones, and their combinations."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import TypeAlias

from reasoner.boxes.circuit import Circuit, Value

_STRICT = 1e-300


@dataclass(frozen=True, slots=True)
class Before:
    """One bound lies below another. Ties matter: clipping puts a fifth of all bounds on a wall."""

    lower: Value
    upper: Value
    strict: bool


@dataclass(frozen=True, slots=True)
class Spans:
    """On one axis, the interval `part` is at least `fraction` of `whole`. Only ever implied, never imposed."""

    part: tuple[Value, Value]
    whole: tuple[Value, Value]
    fraction: Fraction


@dataclass(frozen=True, slots=True)
class Curved:
    """`violation` is at most zero. `implied` is a linear consequence, for Z3."""

    violation: Value
    implied: tuple[Condition | Spans, ...] = ()


@dataclass(frozen=True, slots=True)
class AllOf:
    parts: tuple[Condition, ...]


@dataclass(frozen=True, slots=True)
class AnyOf:
    parts: tuple[Condition, ...]


Condition: TypeAlias = Before | Curved | AllOf | AnyOf
ALWAYS, NEVER = AllOf(()), AnyOf(())


def before(lower: Value, upper: Value, *, strict: bool) -> Condition:
    return Before(lower, upper, strict) if lower != upper else NEVER if strict else ALWAYS


def all_of(parts: Iterable[Condition]) -> Condition:
    flat = dict.fromkeys(inner for part in parts for inner in (part.parts if isinstance(part, AllOf) else (part,)))
    return NEVER if NEVER in flat else next(iter(flat)) if len(flat) == 1 else AllOf(tuple(flat))


def any_of(parts: Iterable[Condition]) -> Condition:
    flat = dict.fromkeys(inner for part in parts for inner in (part.parts if isinstance(part, AnyOf) else (part,)))
    return ALWAYS if ALWAYS in flat else next(iter(flat)) if len(flat) == 1 else AnyOf(tuple(flat))


def opposite(condition: Condition, circuit: Circuit) -> Condition:
    match condition:
        case Before(lower, upper, strict):
            return Before(upper, lower, not strict)
        case Curved(value, _):
            return Curved(circuit.subtract(circuit.constant(_STRICT), value))
        case AllOf(parts):
            return any_of(opposite(part, circuit) for part in parts)
        case AnyOf(parts):
            return all_of(opposite(part, circuit) for part in parts)


def violation(condition: Condition, circuit: Circuit) -> Value:
    """At most zero where the condition holds, and smaller the closer a world comes to meeting it."""
    match condition:
        case Before():
            gap = circuit.subtract(condition.lower, condition.upper)
            return circuit.add(gap, circuit.constant(_STRICT)) if condition.strict else gap
        case Curved(value, _):
            return value
        case AllOf(parts):
            return circuit.maximum(violation(part, circuit) for part in parts) if parts else circuit.zero
        case AnyOf(parts):
            return circuit.minimum(violation(part, circuit) for part in parts) if parts else circuit.one


def truth(condition: Condition, circuit: Circuit) -> Value:
    return circuit.at_most(violation(condition, circuit), circuit.zero)
