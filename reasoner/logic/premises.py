"""A sentence together with what it was taken to mean."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from reasoner.logic.formulas import Formula


class Presupposition(NamedTuple):
    """Something taken for granted. A `soft` one gives way where the other premises rule it out."""

    formula: Formula
    claim: str  # in English
    soft: bool = False
    background: bool = False  # it comes from the meanings of words
    supposed: bool = False  # a question's "given that"

    def __str__(self) -> str:
        return self.claim


class StatedChance(NamedTuple):
    """The probability of one sentence, given another, lies from `low` to `high`."""

    event: Formula
    given: Formula
    low: Fraction
    high: Fraction


@dataclass(frozen=True)
class Assumption:
    """What a reader would grant. One that is about how the `question` is meant has that meaning too."""

    text: str
    source: str
    formula: Formula = field(repr=False)
    question: Formula | None = field(default=None, repr=False)

    def __str__(self) -> str:
        return f"{self.text}  ({self.source})"

    def to_json(self) -> dict[str, str]:
        return {"text": self.text, "source": self.source}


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
    chances: tuple[StatedChance, ...] = field(default=(), repr=False, kw_only=True)  # these prove nothing either
    background: bool = field(default=False, repr=False)
    source: str | None = field(default=None, repr=False)  # the included file that it comes from
    readings: tuple[Formula, ...] = field(default=(), repr=False)  # best first, if `formula` stands for several
    switches: tuple[Formula, ...] = field(default=(), repr=False)  # for each of the readings, that it is the one meant
    exclusive: Formula | None = field(default=None, repr=False)  # with "either ... or" as one and not both
    general: Formula | None = field(default=None, repr=False)  # as a rule, if it may be one
    label: str = field(default="", repr=False)  # what the document calls it: "REQ-12"
    columns: tuple[str, ...] = field(default=(), repr=False)  # of a table that it comes from; `line` is then its row
    # If it says that there are no others: the restrictor of each variable of what it closes, outermost first.
    closes: tuple[Formula, ...] = field(default=(), repr=False)

    @property
    def place(self) -> str:
        if self.columns:
            return place_in_table(self.line, self.columns, self.source)
        return f"line {self.line}" + (f" of {self.source}" if self.source else "")

    def __str__(self) -> str:
        return self.text if self.line is None else f"{self.place}: {self.labelled}"

    @property
    def labelled(self) -> str:
        return f"{self.label}: {self.text}" if self.label else self.text

    def to_json(self) -> dict[str, object]:
        found: dict[str, object] = {"text": self.text, "line": self.line} | (
            {"label": self.label} if self.label else {}
        )
        return (
            found | ({"file": self.source} if self.source else {}) | ({"columns": self.columns} if self.columns else {})
        )


def place_in_table(row: int | None, columns: Sequence[str], source: str | None) -> str:
    return f"row {row}{f' of {source}' if source else ''}, column{'s' * (len(columns) > 1)} {', '.join(columns)}"
