"""How each sentence was understood."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from reasoner.answers.display import Section, Shown
from reasoner.english.semantics.vocabulary import Vocabulary
from reasoner.english.writing import lookalikes
from reasoner.english.writing.describe import Describer
from reasoner.logic.formulas import Some, both, negate
from reasoner.logic.premises import Premise


@dataclass(frozen=True)
class Reading(Shown):
    """How one sentence was understood. `flags` warn of words that may have been meant as one."""

    premise: Premise
    meaning: str
    notes: tuple[str, ...]
    flags: tuple[str, ...]
    alternatives: tuple[str, ...] = ()  # the other live readings

    def sections(self) -> list[Section]:
        notes = [*(f"note: {note}" for note in self.notes), *(f"check: {flag}" for flag in self.flags)]
        return [Section(str(self.premise), [self.meaning, *(f"or: {other}" for other in self.alternatives), *notes])]

    def to_json(self) -> dict[str, Any]:
        return {
            **self.premise.to_json(),
            "meaning": self.meaning,
            "alternatives": self.alternatives,
            "notes": self.notes,
            "flags": self.flags,
        }


def _closed(premise: Premise, describer: Describer) -> str:
    *outer, formula = premise.closes
    for restrictor in reversed(outer):
        formula = both(restrictor, Some(formula))
    return f"Apart from what is proved of names: {describer.sentence(negate(Some(formula)))}"


def readings(premises: Sequence[Premise], vocabulary: Vocabulary) -> tuple[Reading, ...]:
    flags, describer = lookalikes.flags(premises), Describer(vocabulary)
    return tuple(
        Reading(
            one,
            _closed(one, describer) if one.closes else describer.meaning(one),
            (*one.assumptions, *(f"presupposes that {taken}" for taken in one.presuppositions if not taken.background)),
            tuple(flags.get(one, ())),
            tuple(map(describer.sentence, one.readings[1:])),
        )
        for one in premises
    )
