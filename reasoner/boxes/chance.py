"""What is asked of the boxes, and what they answer."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, NamedTuple, TypeAlias

from reasoner.logic.formulas import Formula
from reasoner.logic.premises import StatedChance

Method: TypeAlias = Literal["proof", "exact", "sample", "factored"]


class Query(NamedTuple):
    """With `as_share`, the question is a `Share` and the result is the mean of its ratio."""

    sentences: Sequence[Formula]
    question: Formula
    as_share: bool = False
    stated: Sequence[StatedChance] = ()
    granted: Sequence[Formula] = ()  # those of the sentences that come from the meanings of words
    supposed: Sequence[Formula] = ()  # those that are the question's "given that"


@dataclass(frozen=True)
class Chance:
    value: float | None
    error: float = 0.0
    method: Method = "sample"
    exact: Fraction | None = None
    interval: tuple[float, float] | None = None
    notes: tuple[str, ...] = ()
    histogram: tuple[float, ...] = ()
    bounds: tuple[Fraction, Fraction] | None = None  # that stated chances and shares prove


def exactly(value: Fraction, *notes: str) -> Chance:
    return Chance(float(value), method="exact", exact=value, notes=notes)


def no_chance(reason: str) -> Chance:
    return Chance(None, notes=(f"no probability: {reason}",))
