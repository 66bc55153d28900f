"""Why an answer is what it is, as the user gets it."""

from dataclasses import dataclass
from typing import Any

from reasoner.display import Section, Shown, figure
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


@dataclass(frozen=True)
class Member:
    """`copies` individuals that are alike. `facts` is all that is true of them, and what the question needs denied."""

    name: str
    copies: int
    facts: tuple[str, ...]

    def __str__(self) -> str:
        *first, last = self.facts or ("has none of these properties",)
        who = self.name if self.copies == 1 else f"{self.name} ({self.copies:,} alike)"
        return f"{who} {', '.join(first)}{' and ' * bool(first)}{last}."


@dataclass(frozen=True)
class Influence:
    """The probability without one premise. `change` is what leaving it out does, and `error` is the error of that."""

    premise: Premise
    probability: float
    change: float
    error: float

    @property
    def is_clear(self) -> bool:
        return abs(self.change) > max(3 * self.error, 1e-9)

    def __str__(self) -> str:
        change = f"{'+' if self.change > 0 else '-'}{figure(abs(self.change), self.error)}"
        shown = f"{figure(self.probability)} ({change})" if self.is_clear else "about the same"
        return f"{shown} without {self.premise}"


@dataclass(frozen=True, repr=False)
class Explanation(Shown):
    """`proof` is in the order of the argument, and `influences` has the largest first."""

    summary: tuple[str, ...]
    proof: tuple[Premise, ...] | None
    counterexample: tuple[Member, ...]
    influences: tuple[Influence, ...]
    readings: tuple[Reading, ...]
    notes: tuple[str, ...]

    def __repr__(self) -> str:
        return str(self)

    def sections(self) -> list[Section]:
        found = [Section(line) for line in self.summary]
        if self.proof is not None:
            title = "Proved by these premises, each of which is needed:" if self.proof else "Proved with no premise."
            found.append(Section(title, [str(premise) for premise in self.proof]))
        if self.counterexample:
            title = "It does not follow, because here the premises are true and it is false:"
            found.append(Section(title, [str(member) for member in self.counterexample]))
        if self.influences:
            found.append(Section("The probability with one premise left out:", [*map(str, self.influences)]))
        found.append(Section("Read as:", [f"{one.premise} = {one.meaning}" for one in self.readings]))
        return [*found, *(Section(f"note: {note}") for note in self.notes)]

    def to_json(self) -> dict[str, Any]:
        return {
            "proof": None if self.proof is None else [premise.to_json() for premise in self.proof],
            "counterexample": [vars(member) for member in self.counterexample],
            "influences": [vars(one) | {"premise": one.premise.to_json()} for one in self.influences],
            "readings": [reading.to_json() for reading in self.readings],
            "notes": self.notes,
        }
