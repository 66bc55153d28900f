"""What a theory answers."""

from collections.abc import Callable
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from math import ceil, log10
from typing import Any, Literal

from reasoner.errors import Inconsistent
from reasoner.logic.premises import Premise
from reasoner.logic.questions import Verdict
from reasoner.logic.suspects import Suspicion


def _figure(value: float, error: float = 0.0) -> str:
    """Three decimals, or as many more as it takes not to show 0 or 1, or an error of 0."""
    margin = min(value, 1 - value)
    digits = max(3, ceil(-log10(margin)) + 1 if 0 < margin < 0.001 else 0, min(ceil(-log10(error)), 6) if error else 0)
    shown = f"{value:.{digits}f}"
    return f"{shown} ± {ceil(error * 10**digits) / 10**digits:.{digits}f}" if error else shown


def _lines(*lines: object, notes: tuple[str, ...]) -> str:
    return "\n".join([*map(str, lines), *(f"note: {note}" for note in notes)])


@dataclass(frozen=True)
class Answer:
    """`probability` is None only where `notes` says why. `error` is a standard error."""

    question: str
    verdict: Verdict
    probability: float | None
    error: float
    method: Literal["proof", "exact", "sample"]
    notes: tuple[str, ...]
    _fraction: Fraction | None = field(repr=False)
    _find_prior: Callable[[], float | None] = field(repr=False, compare=False)

    @cached_property
    def prior(self) -> float | None:
        """The probability of the same question given the nesting alone."""
        return self._find_prior()

    @property
    def exact(self) -> Any:
        """The probability as a SymPy number, or None if it was sampled."""
        if self._fraction is None:
            return None
        from sympy import Rational

        return Rational(self._fraction.numerator, self._fraction.denominator)

    def __str__(self) -> str:
        line = str(self.verdict)
        if self.verdict is Verdict.OPEN and self.probability is not None:
            line += (
                f": probability {_figure(self.probability, self.error)}{', exact' if self.method == 'exact' else ''}"
            )
            line += (
                ""
                if self.prior is None
                else f" (prior {_figure(self.prior) if 0 < self.prior < 1 else int(self.prior)})"
            )
        return _lines(self.question, line, notes=self.notes)

    def to_json(self) -> dict[str, Any]:
        return {
            "verdict": self.verdict.value,
            "probability": self.probability,
            "error": self.error,
            "method": self.method,
        }


@dataclass(frozen=True)
class ShareAnswer:
    """`low` and `high` are proved. `mean` and the central 95% `interval` are the box model's."""

    question: str
    low: Fraction
    high: Fraction
    mean: float | None
    error: float
    interval: tuple[float, float] | None
    notes: tuple[str, ...]

    def __str__(self) -> str:
        line = f"proved: exactly {self.low}" if self.low == self.high else f"proved: from {self.low} to {self.high}"
        if self.low < self.high and self.mean is not None and self.interval is not None:
            low, high = self.interval
            line += f"; expected {_figure(self.mean, self.error)}, 95% between {low:.3f} and {high:.3f}"
        return _lines(self.question, line, notes=self.notes)

    def to_json(self) -> dict[str, Any]:
        bounds = {"low": str(self.low), "high": str(self.high)}
        return {**bounds, "mean": self.mean, "error": self.error, "interval": self.interval}


@dataclass(frozen=True)
class Report:
    """`conflict` is empty if the premises are consistent, and otherwise minimal."""

    consistent: bool
    conflict: list[Premise]
    suspects: list[Suspicion]
    notes: tuple[str, ...]

    def __str__(self) -> str:
        if not self.consistent:
            return f"inconsistent: {Inconsistent(self.conflict, self.notes)}"
        return _lines("consistent", *(f"suspect: {one}" for one in self.suspects), notes=self.notes)

    def to_json(self) -> dict[str, Any]:
        return {
            "consistent": self.consistent,
            "conflict": [premise.to_json() for premise in self.conflict],
            "suspects": [
                {"kind": one.kind, "message": one.message, "premises": [premise.to_json() for premise in one.premises]}
                for one in self.suspects
            ],
            "notes": self.notes,
        }


@dataclass(frozen=True)
class Reading:
    """How one sentence was understood. `flags` warn of words that may have been meant as one."""

    premise: Premise
    meaning: str
    notes: tuple[str, ...]
    flags: tuple[str, ...]

    def __str__(self) -> str:
        parts = [self.meaning, *(f"note: {note}" for note in self.notes), *(f"check: {flag}" for flag in self.flags)]
        return "\n  ".join([str(self.premise), *parts])

    def to_json(self) -> dict[str, Any]:
        return {**self.premise.to_json(), "meaning": self.meaning, "notes": self.notes, "flags": self.flags}
