"""How each sentence was understood."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from reasoner.answers.display import Section, Shown
from reasoner.english import lookalikes
from reasoner.english.describe import meaning_of
from reasoner.logic.premises import Premise


@dataclass(frozen=True)
class Reading(Shown):
    """How one sentence was understood. `flags` warn of words that may have been meant as one."""

    premise: Premise
    meaning: str
    notes: tuple[str, ...]
    flags: tuple[str, ...]

    def sections(self) -> list[Section]:
        notes = [*(f"note: {note}" for note in self.notes), *(f"check: {flag}" for flag in self.flags)]
        return [Section(str(self.premise), [self.meaning, *notes])]

    def to_json(self) -> dict[str, Any]:
        return {**self.premise.to_json(), "meaning": self.meaning, "notes": self.notes, "flags": self.flags}


def readings(premises: Sequence[Premise]) -> tuple[Reading, ...]:
    flags = lookalikes.flags(premises)
    return tuple(
        Reading(
            one,
            meaning_of(one),
            (*one.assumptions, *(f"presupposes that {taken}" for taken in one.presuppositions if not taken.background)),
            tuple(flags.get(one, ())),
        )
        for one in premises
    )
