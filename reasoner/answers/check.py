"""Whether the premises can all be true, and the report that says so."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import islice
from math import inf
from typing import Any

from reasoner.answers.cases import Cases
from reasoner.answers.clashes import Clash, clashes
from reasoner.answers.display import Section, Shown
from reasoner.answers.drafting import idle_limits, unused_terms
from reasoner.documents.document import Document
from reasoner.english.reader import Reading
from reasoner.english.writing import lookalikes
from reasoner.errors import Undecided
from reasoner.logic.analysis.breaches import Breach, by_rule, conflicts_with_rows
from reasoner.logic.analysis.consistency import Accepted, Conflict, minimal_conflict
from reasoner.logic.analysis.redundancy import Redundancy, redundant
from reasoner.logic.analysis.repairs import Diagnosis, diagnose
from reasoner.logic.analysis.suspects import Suspicion, suspects
from reasoner.logic.premises import Premise
from reasoner.logic.solve.decide import MANY_FACTS
from reasoner.logic.solve.ground.relations import Unsupported
from reasoner.session import Session
from reasoner.settings import Settings

NONE_FOUND = "no conflict in what was read and analysed"
_LONGEST_SEARCH = 10  # seconds, for each kind of warning over a table


@dataclass(frozen=True)
class Report(Shown):
    """`conflict` is empty if the premises are consistent, and otherwise minimal. `notes` then holds its grounds."""

    consistent: bool | None  # None if no conflict was found, but text that is not read or analysed could hide one
    conflict: list[Premise]
    suspects: list[Suspicion]
    notes: tuple[str, ...]
    redundant: list[Redundancy] | None = None  # None unless asked for
    clashes: list[Clash] = field(default_factory=list, kw_only=True)
    breaches: list[Breach] = field(default_factory=list, kw_only=True)  # the rows of tables that break each rule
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

    @property
    def rows_at_fault(self) -> str:
        rows = {(fact.source, fact.line) for breach in self.breaches for case in breach.cases for fact in case}
        rules = sum(breach.rule is not None for breach in self.breaches)
        broken = [f"{rules} rule{'s' * (rules > 1)}"] * bool(rules) + ["each other"] * (rules < len(self.breaches))
        return f"{len(rows):,} row{'s conflict' if len(rows) > 1 else ' conflicts'} with {' or '.join(broken)}"

    def sections(self) -> list[Section]:
        if self.consistent is not False:
            found = [Section("consistent", tone="good") if self.consistent else Section(NONE_FOUND, tone="open")]
            found += [
                Section(
                    "clash: these cannot all be true:",
                    one.lines(),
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
        if self.breaches:
            return [Section(f"inconsistent: {self.rows_at_fault}", tone="bad"), *map(_section, self.breaches)]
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
        if self.breaches:
            found["breaches"] = [
                {"rule": rule and rule.to_json(), "cases": [*map(listed, cases)], "others": listed(others)}
                for rule, cases, others in self.breaches
            ]
        if self.redundant is not None:
            found["redundant"] = [{**one.premise.to_json(), "because": listed(one.because)} for one in self.redundant]
        return found


def _section(breach: Breach) -> Section:
    cases = ["; ".join(map(str, case)) for case in breach.cases]
    return Section(str(breach.rule or "against each other:"), [*cases, *(f"given {rule}" for rule in breach.others)])


def of_conflict(conflict: Conflict, premises: Sequence[Premise], limit: int, timeout: float) -> Report:
    diagnosis, notes = partial(_diagnosis, premises, conflict, limit, timeout), conflict.notes
    if not (rows := sum(bool(premise.columns) for premise in premises)):
        return Report(False, list(conflict.premises), [], notes, _diagnose=diagnosis)
    try:
        found = conflicts_with_rows(premises, Session(timeout))
    except (Unsupported, Undecided):
        found, notes = [], (*notes, "the search for other rows at fault did not finish")
    if rows >= MANY_FACTS:
        diagnosis = partial(_from_breaches, found, conflict, limit, timeout)
    # Rules that conflict on their own come first, since every row would be blamed for them.
    has_rows = any(premise.columns for premise in conflict.premises)
    breaches = by_rule(found or [conflict.premises]) if has_rows else []
    return Report(False, list(conflict.premises), [], notes, breaches=breaches, _diagnose=diagnosis)


def _from_breaches(found: Sequence[list[Premise]], first: Conflict, limit: int, timeout: float) -> Diagnosis:
    """To try repairs, as is done for a text, would take a check of the whole table for each."""
    session, conflicts = Session(timeout), {first.premises: first}
    order = {id(premise): (bool(premise.columns), premise.line or 0) for premises in found for premise in premises}
    with suppress(Undecided):
        for premises in found[: 2 * limit]:
            if len(conflicts) < limit:
                conflict = minimal_conflict(sorted(premises, key=lambda premise: order[id(premise)]), session)
                conflicts.setdefault(conflict.premises, conflict)
    return Diagnosis(list(conflicts.values()), complete=False)


def _diagnosis(premises: Sequence[Premise], conflict: Conflict, limit: int, timeout: float) -> Diagnosis:
    return diagnose(premises, conflict, limit, Session(timeout))


def of_consistent(
    accepted: Accepted,
    reading: Reading,
    document: Document,
    settings: Settings,
    with_redundant: bool,
    limit: int,
    session: Session,
) -> Report:
    risks = lookalikes.unanalysed_overlaps(reading.vocabulary)
    if document.unread and settings.unread == "error":
        advice = "Write what it says in sentences, or put it between <!-- and -->."
        raise Undecided(f"no conflict was found, but one could be hidden in what is {document.caveats[0]}. {advice}")
    if risks and settings.unread == "error":
        raise Undecided(f"no conflict was found, but one could be hidden: {'; '.join(risks)}. Reword one of them.")
    notes = [*accepted.notes, *document.caveats, *risks]
    notes += [f'line {one.number} is taken as a heading: "{one.text}"' for one in document.headings]
    notes += [f"ignored: {one}" for one in document.ignored]
    needless = redundant(accepted.premises, session) if with_redundant else None
    cases = Cases(accepted, reading, session, assuming=settings.assumptions != "ignore")
    found: list[Clash] = []
    suspicious: list[Suspicion] = []
    patience = _LONGEST_SEARCH if accepted.has_rows else inf
    try:
        with session.hurried(2), session.at_most(patience):
            for clash in islice(clashes(cases, accepted), limit):
                found.append(clash)
    except Undecided:
        notes.append("time ran out in the search for clashes")
    try:
        with session.at_most(patience):
            suspicious += suspects(accepted, session)
            suspicious += [*idle_limits(cases), *unused_terms(reading)]
    except Undecided:
        notes.append("time ran out in the search for suspect premises")
    is_sure = not (document.unread or risks)
    return Report(is_sure or None, [], suspicious, tuple(notes), needless, clashes=found)
