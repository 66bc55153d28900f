"""Whether the premises can all be true, and the report that says so."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any

from reasoner.answers.display import Section, Shown
from reasoner.documents.document import Document
from reasoner.english.assumptions import for_check
from reasoner.english.reader import Reading
from reasoner.english.writing import lookalikes
from reasoner.errors import Undecided
from reasoner.logic.analysis.conditions import clashes
from reasoner.logic.analysis.consistency import Accepted, Conflict
from reasoner.logic.analysis.redundancy import Redundancy, redundant
from reasoner.logic.analysis.repairs import Diagnosis, diagnose
from reasoner.logic.analysis.suspects import Suspicion, suspects
from reasoner.logic.premises import Assumption, Premise
from reasoner.session import Session


@dataclass(frozen=True)
class Clash:
    """Premises that cannot all be true if the assumptions hold."""

    premises: tuple[Premise, ...]
    assumptions: tuple[Assumption, ...]

    def to_json(self) -> dict[str, Any]:
        return {name: [one.to_json() for one in listed] for name, listed in vars(self).items()}


@dataclass(frozen=True)
class Report(Shown):
    """`conflict` is empty if the premises are consistent, and otherwise minimal. `notes` then holds its grounds."""

    consistent: bool
    conflict: list[Premise]
    suspects: list[Suspicion]
    notes: tuple[str, ...]
    redundant: list[Redundancy] | None = None  # None unless asked for
    clashes: list[Clash] = field(default_factory=list, kw_only=True)
    _diagnose: Callable[[], Diagnosis] = field(default=partial(Diagnosis, repair=[]), repr=False, compare=False)

    @staticmethod
    def of_one(conflict: Sequence[Premise], notes: Sequence[str]) -> "Report":
        """On premises that were searched for no other conflict."""
        found = partial(Diagnosis, [Conflict(tuple(conflict), tuple(notes))], complete=False)
        return Report(False, list(conflict), [], tuple(notes), _diagnose=found)

    @cached_property
    def diagnosis(self) -> Diagnosis:
        return self._diagnose()

    @property
    def conflicts(self) -> list[list[Premise]]:
        """Minimal conflicts, `conflict` first; found when first read."""
        return [list(conflict.premises) for conflict in self.diagnosis.conflicts]

    @property
    def complete(self) -> bool:
        """Whether `conflicts` is known to hold them all."""
        return self.diagnosis.complete

    @property
    def repair(self) -> list[Premise] | None:
        """A smallest list of premises to drop so that the rest are consistent; None if time ran out."""
        return self.diagnosis.repair

    def sections(self) -> list[Section]:
        if self.consistent:
            found = [Section("consistent", tone="good")]
            found += [
                Section(
                    "clash: these cannot all be true:",
                    [*map(str, one.premises), *(f"if: {taken}" for taken in one.assumptions)],
                    "open",
                )
                for one in self.clashes
            ]
            found += [Section(f"suspect: {one.message}", [*map(str, one.premises)], "open") for one in self.suspects]
            found += [
                Section(f"redundant: {one.premise}", [f"follows from {other}" for other in one.because], "open")
                for one in self.redundant or ()
            ]
            return [*found, *(Section(f"note: {note}") for note in self.notes)]
        found = [
            Section(
                "nor can these:" if number else "inconsistent: these premises cannot all be true:",
                [*map(str, conflict.premises), *(f"note: {note}" for note in conflict.notes)],
                "bad",
            )
            for number, conflict in enumerate(self.diagnosis.conflicts)
        ]
        if len(found) > 1 and self.repair:
            found.append(Section("the rest are consistent without:", [*map(str, self.repair)]))
        return found + [Section("note: there may be other conflicts")] * (not self.complete)

    def to_json(self) -> dict[str, Any]:
        def listed(premises: Any) -> list[dict[str, object]]:
            return [premise.to_json() for premise in premises]

        found = {
            "consistent": self.consistent,
            "conflict": listed(self.conflict),
            "conflicts": [listed(conflict) for conflict in self.conflicts],
            "complete": self.complete,
            "repair": None if self.repair is None else listed(self.repair),
            "suspects": [{**vars(one), "premises": listed(one.premises)} for one in self.suspects],
            "clashes": [one.to_json() for one in self.clashes],
            "notes": self.notes,
        }
        if self.redundant is not None:
            found["redundant"] = [{**one.premise.to_json(), "because": listed(one.because)} for one in self.redundant]
        return found


def of_conflict(conflict: Conflict, reading: Reading, limit: int, timeout: float) -> Report:
    diagnosis = partial(_diagnosis, [*reading.stated, *reading.background], conflict, limit, timeout)
    return Report(False, list(conflict.premises), [], conflict.notes, _diagnose=diagnosis)


def _diagnosis(premises: Sequence[Premise], conflict: Conflict, limit: int, timeout: float) -> Diagnosis:
    return diagnose(premises, conflict, limit, Session(timeout))


def of_consistent(
    accepted: Accepted, reading: Reading, document: Document, with_redundant: bool, most_clashes: int, session: Session
) -> Report:
    if document.unread:
        advice = "Write what it says in sentences, or put it between <!-- and -->."
        raise Undecided(f"no conflict was found, but one could be hidden in what is {document.caveats[0]}. {advice}")
    if risks := lookalikes.unanalysed_overlaps(reading.vocabulary):
        raise Undecided(f"no conflict was found, but one could be hidden: {'; '.join(risks)}. Reword one of them.")
    notes = [*accepted.notes, *(f'line {one.number} is taken as a heading: "{one.text}"' for one in document.headings)]
    notes += [f"ignored: {one}" for one in document.ignored]
    needless = redundant(accepted.premises, session) if with_redundant else None
    found: list[Clash] = []
    try:
        with session.hurried(2):
            for premises, assumed in clashes(
                for_check(reading) if most_clashes else (), accepted, most_clashes, session
            ):
                found.append(Clash(tuple(premises), tuple(assumed)))
    except Undecided:
        notes.append("time ran out in the search for clashes")
    try:
        return Report(True, [], suspects(accepted, session), tuple(notes), needless, clashes=found)
    except Undecided:
        notes.append("time ran out in the search for suspect premises")
        return Report(True, [], [], tuple(notes), needless, clashes=found)
