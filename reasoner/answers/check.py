"""Whether the premises can all be true, and the report that says so."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from itertools import chain, islice
from math import inf
from typing import Any, NamedTuple

from reasoner.answers.cases import Cases
from reasoner.answers.clashes import Clash, clashes
from reasoner.answers.display import MOST_DISPLAYED, Section, Shown, and_more, counted
from reasoner.answers.drafting import idle_limits, unused_terms
from reasoner.answers.refutations import Refutation, Refuter
from reasoner.documents.document import HOW_TO_STATE, NOT_READ, Coverage, Document, Passage
from reasoner.english.reader import ReadText
from reasoner.english.semantics.vocabulary import Vocabulary
from reasoner.english.writing import lookalikes
from reasoner.errors import BadInput, Undecided
from reasoner.logic.analysis.breaches import Breach, by_rule, conflicts_with_rows
from reasoner.logic.analysis.consistency import Accepted, Conflict, minimal_conflict
from reasoner.logic.analysis.redundancy import Redundancy, redundant
from reasoner.logic.analysis.repairs import Diagnosis, diagnose
from reasoner.logic.analysis.suspects import Suspicion, suspects
from reasoner.logic.formulas import Predicate
from reasoner.logic.premises import Premise
from reasoner.logic.solve.decide import MANY_FACTS
from reasoner.logic.solve.ground.relations import Unsupported
from reasoner.logic.structure import symbols
from reasoner.session import Session
from reasoner.settings import Settings

NONE_FOUND = "no conflict in what was read and analysed"
_LONGEST_SEARCH = 10  # seconds, for each kind of warning over a table
_LIKE_A_RULE = re.compile(r"\b(?:must|shall|should|may|cannot|is|are)\b|\.$")  # a heading that is worth a note


class Unanalysed(NamedTuple):
    """A phrase that was kept whole and could hide a conflict, with the first premise that has it."""

    message: str
    premise: Premise | None

    def __str__(self) -> str:
        return f"{self.premise.place}: {self.message}" if self.premise else self.message

    def to_json(self) -> dict[str, object]:
        return {**(self.premise.to_json() if self.premise else {}), "message": self.message}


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
    unanalysed: list[Unanalysed] = field(default_factory=list, kw_only=True)
    # Whether the search for clashes and suspects ran to its end. It is not made where there is a conflict.
    searched: bool = field(default=False, kw_only=True)
    document: Document = field(default_factory=Document, kw_only=True, repr=False, compare=False)
    _diagnose: Callable[[], Diagnosis] = field(default=partial(Diagnosis, repair=[]), repr=False, compare=False)
    _refute: Refuter | None = field(default=None, kw_only=True, repr=False, compare=False)

    @staticmethod
    def of_one(conflict: Sequence[Premise], notes: Sequence[str]) -> "Report":
        """On premises that were searched for no other conflict."""
        found = partial(Diagnosis, [Conflict(tuple(conflict), tuple(notes))], complete=False)
        return Report(False, list(conflict), [], tuple(notes), _diagnose=found)

    def explain(self, finding: Clash | Sequence[Premise] | None = None) -> Refutation:
        """The steps to a contradiction, from one of `conflicts` or `clashes`; by default from the first."""
        if finding is None and not (self.conflict or self.clashes):
            raise BadInput("there is no conflict or clash to explain")
        finding = (self.conflict or self.clashes[0]) if finding is None else finding
        if not (finding == self.conflict or finding in self.clashes or finding in self.conflicts) or not finding:
            raise BadInput("explain() needs one of this report's conflicts or clashes")
        premises = finding.premises if isinstance(finding, Clash) else finding
        return self._refute(finding) if self._refute else Refutation(tuple(premises), ())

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
    def unread(self) -> tuple[Passage, ...]:
        return tuple(self.document.unread)

    @property
    def coverage(self) -> Coverage:
        return self.document.coverage

    @property
    def summary(self) -> str:
        if self.consistent is not False:
            return "consistent" if self.consistent else NONE_FOUND
        return f"inconsistent: {self.rows_at_fault if self.breaches else self._conflicts_counted}"

    @property
    def tally(self) -> str:
        """What was found and how much was read: "1 clash; 27 of 29 sentences read; 2 not read, listed above"."""
        return "; ".join([*self.counts, str(self.coverage)])

    @property
    def counts(self) -> list[str]:
        found = [self.rows_at_fault if self.breaches else self._conflicts_counted] if self.conflict else []
        found += [f"{'at least ' * (not self.searched)}{counted(len(self.clashes), 'clash')}"] * bool(self.clashes)
        found += [counted(len(self.suspects), "suspect")] * bool(self.suspects)
        return found + ([f"{len(self.redundant):,} redundant"] if self.redundant else [])

    @property
    def _conflicts_counted(self) -> str:
        return f"{'at least ' * (not self.complete)}{counted(len(self.conflicts), 'conflict')}"

    @property
    def rows_at_fault(self) -> str:
        rows = {(fact.source, fact.line) for breach in self.breaches for case in breach.cases for fact in case}
        rules = sum(breach.rule is not None for breach in self.breaches)
        broken = [counted(rules, "rule")] * bool(rules) + ["each other"] * (rules < len(self.breaches))
        return f"{len(rows):,} row{'s conflict' if len(rows) > 1 else ' conflicts'} with {' or '.join(broken)}"

    def sections(self) -> list[Section]:
        unread = [
            Section(f"{NOT_READ}: {passage}", [passage.cause, passage.advice], "open")
            for passage in self.unread[:MOST_DISPLAYED]
        ]
        tally = [Section(self.tally)] if self.unread or self.clashes else []
        return [*self._findings(), *unread, *and_more(len(self.unread)), *tally]

    def _findings(self) -> list[Section]:
        if self.consistent is not False:
            found = [Section(self.summary, tone="good" if self.consistent else "open")]
            found += [Section("clash: these cannot all be true:", clash.lines(), "open") for clash in self.clashes]
            found += [Section(f"suspect: {one.message}", [*map(str, one.premises)], "open") for one in self.suspects]
            found += [
                Section(f"redundant: {one.premise}", [f"follows from {other}" for other in one.because], "open")
                for one in self.redundant or ()
            ]
            return [*found, *(Section(f"note: {note}") for note in (*self.unanalysed, *self.notes))]
        if self.breaches:
            return [Section(self.summary, tone="bad"), *map(_section, self.breaches)]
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
            "searched": self.searched,
            "unread": listed(self.unread),
            "unanalysed": listed(self.unanalysed),
            "coverage": self.coverage._asdict(),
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


def of_conflict(
    conflict: Conflict,
    premises: Sequence[Premise],
    document: Document,
    limit: int,
    timeout: float,
    vocabulary: Vocabulary,
) -> Report:
    report = _with_diagnosis(conflict, premises, document, limit, timeout)
    return replace(report, _refute=Refuter(premises, vocabulary, timeout))


def _with_diagnosis(
    conflict: Conflict, premises: Sequence[Premise], document: Document, limit: int, timeout: float
) -> Report:
    diagnosis, notes = partial(_diagnosis, premises, conflict, limit, timeout), conflict.notes
    if not (rows := sum(bool(premise.columns) for premise in premises)):
        return Report(False, list(conflict.premises), [], notes, document=document, _diagnose=diagnosis)
    try:
        found = conflicts_with_rows(premises, Session(timeout))
    except (Unsupported, Undecided):
        found, notes = [], (*notes, "the search for other rows at fault did not finish")
    if rows >= MANY_FACTS:
        diagnosis = partial(_from_breaches, found, conflict, limit, timeout)
    # Rules that conflict on their own come first, since every row would be blamed for them.
    has_rows = any(premise.columns for premise in conflict.premises)
    breaches = by_rule(found or [conflict.premises]) if has_rows else []
    return Report(False, list(conflict.premises), [], notes, breaches=breaches, document=document, _diagnose=diagnosis)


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
    reading: ReadText,
    document: Document,
    settings: Settings,
    with_redundant: bool,
    limit: int,
    session: Session,
) -> Report:
    risks = lookalikes.unanalysed_overlaps(reading.vocabulary)
    if document.unread and settings.unread == "error":
        hidden = "; ".join(document.caveats)
        raise Undecided(f"no conflict was found, but one could be hidden in what is {hidden}. {HOW_TO_STATE}")
    if risks and settings.unread == "error":
        raise Undecided(f"no conflict was found, but one could be hidden: {'; '.join(risks)}. Reword one of them.")
    notes = [*accepted.notes]
    titles = {line for line in chain(*document.marked_headings.values()) if not _LIKE_A_RULE.search(line.text)}
    notes += [
        f'line {line.number} is taken as a heading: "{line.text}"' for line in document.headings if line not in titles
    ]
    notes += [f"ignored: {one}" for one in document.ignored]
    needless = redundant(accepted.premises, session) if with_redundant else None
    cases = Cases(accepted, reading, session, assuming=settings.assumptions != "ignore")
    found: list[Clash] = []
    suspicious: list[Suspicion] = []
    unfinished = []
    patience = _LONGEST_SEARCH if accepted.has_rows else inf
    try:
        with session.hurried(2), session.at_most(patience):
            for clash in islice(clashes(cases, accepted), limit + 1):
                found.append(clash)
    except Undecided:
        unfinished.append("time ran out in the search for clashes")
    if len(found) > limit:
        unfinished.append(f"there are more clashes than the limit of {limit}")
    try:
        with session.at_most(patience):
            suspicious += suspects(accepted, session)
            suspicious += [*idle_limits(cases), *unused_terms(reading)]
    except Undecided:
        unfinished.append("time ran out in the search for suspect premises")
    is_sure = not (document.unread or risks)
    return Report(
        is_sure or None,
        [],
        suspicious,
        (*notes, *unfinished),
        needless,
        clashes=found[:limit],
        unanalysed=_placed(risks, reading.stated),
        searched=not unfinished,
        _refute=Refuter(accepted.premises, reading.vocabulary, settings.timeout, cases.norms),
        document=document,
    )


def _placed(risks: Sequence[str], premises: Sequence[Premise]) -> list[Unanalysed]:
    """Each risk begins by quoting its phrase."""
    users = {
        f'"{phrase}"': premise for premise in reversed(premises if risks else ()) for phrase in kept_whole(premise)
    }
    return [
        Unanalysed(risk, next((users[quoted] for quoted in users if risk.startswith(quoted)), None)) for risk in risks
    ]


def kept_whole(premise: Premise) -> list[str]:
    """The phrases whose inside is beyond the grammar."""
    found = (symbol for formula in premise.readings or [premise.formula] for symbol in symbols(formula))
    return list(dict.fromkeys(part.word for part in found if isinstance(part, Predicate) and part.kind == "phrase"))
