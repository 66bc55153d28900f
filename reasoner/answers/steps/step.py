"""One step of a derivation, and how steps are laid out."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from reasoner.answers.display import Section
from reasoner.logic.formulas import Formula
from reasoner.logic.premises import Premise

_WIDEST = 60  # characters of text, past which a step's reason is not lined up with the others


@dataclass(frozen=True)
class Step:
    """It follows from the steps whose numbers are in `uses`, and from its `premises`: three in all, at most.

    `depth` counts the suppositions that it stands under, and `rule` is its rule of natural deduction.
    """

    number: int
    text: str
    reason: str
    uses: tuple[int, ...]
    premises: tuple[Premise, ...] = field(repr=False)
    depth: int
    rule: str
    formula: Formula = field(repr=False)

    def __str__(self) -> str:
        return f"{self.number}. {'| ' * self.depth}{self.text}  ({self.reason})"

    def to_json(self) -> dict[str, Any]:
        plain = {name: getattr(self, name) for name in ("number", "text", "reason", "uses", "depth", "rule")}
        return plain | {"premises": [premise.to_json() for premise in self.premises]}


def table(steps: Sequence[Step]) -> list[str]:
    """A line for each step, with the reasons in a column."""
    digits = len(str(len(steps)))
    texts = [f"{step.number:{digits}}. {'| ' * step.depth}{step.text}" for step in steps]
    width = max((len(text) for text in texts if len(text) <= _WIDEST), default=0)
    return [f"{text:{width}}   {step.reason}" for text, step in zip(texts, steps, strict=True)]


def in_steps(steps: Sequence[Step]) -> Section:
    return Section("In steps:", table(steps)) if steps else Section("No short derivation was found.")
