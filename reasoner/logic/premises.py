"""A sentence together with what it was taken to mean."""

from dataclasses import dataclass, field
from typing import NamedTuple

from reasoner.logic.formulas import Formula


class Presupposition(NamedTuple):
    """Something taken for granted. A `soft` one gives way where the other premises rule it out."""

    formula: Formula
    claim: str  # in English
    soft: bool = False
    background: bool = False  # it comes from the meanings of words

    def __str__(self) -> str:
        return self.claim


@dataclass(frozen=True, slots=True)
class Premise:
    """`line` is None for a question, and for `background` that comes from the meanings of words."""

    text: str
    line: int | None
    formula: Formula = field(repr=False)
    presuppositions: tuple[Presupposition, ...] = field(default=(), repr=False)
    assumptions: tuple[str, ...] = field(default=(), repr=False)  # thresholds and other readings, in English
    rounded: Formula | None = field(default=None, repr=False)  # with its percentages taken as rounded
    strict: Formula | None = field(default=None, repr=False)  # with no exceptions to its generics
    evidence: tuple[Formula, ...] = field(default=(), repr=False)  # hedges: they move probabilities and prove nothing
    background: bool = field(default=False, repr=False)
    source: str | None = field(default=None, repr=False)  # the included file that it comes from
    readings: tuple[Formula, ...] = field(default=(), repr=False)  # best first, if `formula` stands for several

    @property
    def place(self) -> str:
        return f"line {self.line}" + (f" of {self.source}" if self.source else "")

    def __str__(self) -> str:
        return self.text if self.line is None else f"{self.place}: {self.text}"

    def to_json(self) -> dict[str, object]:
        return {"text": self.text, "line": self.line, **({"file": self.source} if self.source else {})}
