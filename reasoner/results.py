"""What a theory answers."""

from abc import abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import Any, Literal

from reasoner.display import Section, Shown, figure
from reasoner.explanations import Explanation
from reasoner.logic.questions import Verdict

_TONES = {Verdict.ENTAILED: "good", Verdict.CONTRADICTED: "bad", Verdict.OPEN: "open"}


def _with_prior(probability: float, error: float, is_exact: bool, prior: float | None) -> str:
    before = "" if prior is None else f" (prior {figure(prior) if 0 < prior < 1 else int(prior)})"
    return f"probability {figure(probability, error)}{', exact' * is_exact}{before}"


@dataclass(frozen=True)
class Response(Shown):
    question: str
    notes: tuple[str, ...] = field(kw_only=True)
    _explain: Callable[[Any], Explanation] = field(repr=False, compare=False, kw_only=True)

    @abstractmethod
    def finding(self) -> Section: ...

    def explain(self) -> Explanation:
        """Why: a proof, or a counterexample and what moves the probability; and how the sentences were read."""
        return self._explain(self)

    def sections(self) -> list[Section]:
        return [Section(self.question), self.finding(), *(Section(f"note: {note}") for note in self.notes)]


@dataclass(frozen=True)
class Answer(Response):
    """`probability` is None only where `notes` says why. `error` is a standard error."""

    verdict: Verdict
    probability: float | None
    error: float
    method: Literal["proof", "exact", "sample"]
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

    def finding(self) -> Section:
        line = str(self.verdict)
        if self.verdict is Verdict.OPEN and self.probability is not None:
            line += f": {_with_prior(self.probability, self.error, self.method == 'exact', self.prior)}"
        return Section(line, tone=_TONES[self.verdict])

    def to_json(self) -> dict[str, Any]:
        return {
            "verdict": self.verdict.value,
            "probability": self.probability,
            "error": self.error,
            "method": self.method,
        }


@dataclass(frozen=True)
class ShareAnswer(Response):
    """`low` and `high` are proved. `mean`, the central 95% `interval` and the `histogram` are the box model's."""

    low: Fraction
    high: Fraction
    mean: float | None
    error: float
    interval: tuple[float, float] | None
    histogram: tuple[float, ...] = field(repr=False)  # the probability of each equal step from 0 to 1, if sampled

    def finding(self) -> Section:
        line = f"proved: exactly {self.low}" if self.low == self.high else f"proved: from {self.low} to {self.high}"
        if self.low < self.high and self.mean is not None and self.interval is not None:
            low, high = self.interval
            line += f"; expected {figure(self.mean, self.error)}, 95% between {low:.3f} and {high:.3f}"
        return Section(line, tone="good" if self.low == self.high else "open")

    def to_json(self) -> dict[str, Any]:
        bounds = {"low": str(self.low), "high": str(self.high)}
        return {**bounds, "mean": self.mean, "error": self.error, "interval": self.interval}


@dataclass(frozen=True)
class Consequence:
    """`prior` is None for one that is proved."""

    text: str
    verdict: Verdict
    probability: float = 1.0
    error: float = 0.0
    prior: float | None = None

    def __str__(self) -> str:
        chance = _with_prior(self.probability, self.error, not self.error, self.prior)
        return self.text if self.verdict is Verdict.ENTAILED else f"{self.text}  {chance}"


@dataclass(frozen=True)
class Consequences(Shown):
    """Iterating gives the proved ones, and then the likely ones."""

    proved: tuple[Consequence, ...]
    likely: tuple[Consequence, ...]
    notes: tuple[str, ...]

    def __iter__(self) -> Iterator[Consequence]:
        return iter(self.proved + self.likely)

    def __len__(self) -> int:
        return len(self.proved) + len(self.likely)

    def __getitem__(self, position: int) -> Consequence:
        return (self.proved + self.likely)[position]

    def sections(self) -> list[Section]:
        parts = [("proved:", self.proved, "good"), ("likely:", self.likely, "open")]
        found = [Section(title, [str(one) for one in listed], tone) for title, listed, tone in parts if listed]
        return [
            *(found or [Section("nothing was found beyond what single premises say")]),
            *(Section(f"note: {note}") for note in self.notes),
        ]

    def to_json(self) -> dict[str, Any]:
        listed = {name: [vars(one) for one in getattr(self, name)] for name in ("proved", "likely")}
        return {**listed, "notes": self.notes}
