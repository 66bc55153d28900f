"""Every error that the library raises on purpose."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from reasoner.logic.premises import Premise


class ReasonerError(Exception):
    """The root of all the library's errors.

    Where only some of several questions fail, `answers` holds for each its answer or its own error.
    """

    answers: Sequence[Any] = ()


class BadInput(ReasonerError, ValueError):
    """A setting, file or argument that cannot be used."""


class MissingExtra(BadInput):
    """An optional part is not installed. The message has the command that installs it."""


@dataclass(frozen=True)
class Misreading:
    """A sentence that could not be read: where, why, and what to write instead."""

    text: str
    line: int | None
    offset: int
    reason: str
    advice: str
    source: str | None = None

    def __str__(self) -> str:
        return (f"line {self.line}{f' of {self.source}' if self.source else ''}: " if self.line else "") + self.message

    @property
    def message(self) -> str:
        start = max(0, self.offset - 80)
        shown = "".join(" " if character.isspace() else character for character in self.text[start : start + 160])
        return f"{self.reason}\n    {shown}\n    {' ' * (self.offset - start)}^\n  {self.advice}"


class Unreadable(BadInput):
    """Sentences outside the language. `misreadings` holds all of them."""

    def __init__(self, misreadings: Sequence[Misreading]) -> None:
        super().__init__(tuple(misreadings))
        self.misreadings = tuple(misreadings)

    def __str__(self) -> str:
        return "\n".join(map(str, self.misreadings))


class Inconsistent(ReasonerError):
    """The premises cannot all be true. `conflict` is a minimal list that clashes."""

    def __init__(self, conflict: Sequence[Premise], notes: Sequence[str] = ()) -> None:
        super().__init__(conflict, notes)
        self.conflict = list(conflict)
        self.notes = list(notes)

    def __str__(self) -> str:
        lines: list[Any] = [*self.conflict, *(f"note: {note}" for note in self.notes)]
        return "\n".join(["these premises cannot all be true:", *(f"  {line}" for line in lines)])


class Undecided(ReasonerError):
    """No verdict was reached in the time allowed."""


class OutOfTime(Undecided):
    """The deadline has passed."""
