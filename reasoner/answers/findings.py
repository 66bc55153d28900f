"""A report as a list of findings, each a few remarks on sentences. The text, the page and SARIF all show these."""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from reasoner.answers.check import Report
from reasoner.answers.display import counted
from reasoner.documents.document import NOT_READ, Passage
from reasoner.logic.premises import Premise

Level = Literal["error", "warning", "note"]

KINDS = {
    "conflict": "These sentences cannot all be true.",
    "breach": "Rows of a table break a rule, or contradict each other.",
    "repair": "Without these sentences, the rest have no conflict.",
    "clash": "These rules cannot all be met in some case, or conflict under an assumption.",
    "empty class": "The rules leave a class with no members.",
    "idle rule": "This rule never applies.",
    "forced exception": "A general statement must have an exception.",
    "idle limit": "Whoever keeps to one limit keeps to the other, so one of them may be a slip.",
    "unused term": "The rules may use another word for it, or the definition may be left over.",
    "redundant": "This sentence follows from others.",
    "not analysed": "A phrase was kept whole, and could hide a conflict. Reword it.",
    NOT_READ: "This text took no part in the check, and could hide a conflict.",
}


class Remark(NamedTuple):
    """What is said `about` a sentence, or else about the whole file."""

    level: Level
    text: str
    about: Premise | Passage | None = None


class Finding(NamedTuple):
    """`kind` is one of `KINDS`, and `name` tells it from the others: "clash 2"."""

    kind: str
    name: str
    remarks: list[Remark]

    @property
    def level(self) -> Level:
        return self.remarks[0].level


def findings(report: Report) -> list[Finding]:
    faults = _breaches(report) if report.breaches else _conflicts(report)
    unread = (Finding(NOT_READ, NOT_READ, [Remark("error", NOT_READ, passage)]) for passage in report.unread)
    unanalysed = (Finding("not analysed", "not analysed", [Remark("warning", *risk)]) for risk in report.unanalysed)
    return [*faults, *_clashes(report), *_doubts(report), *unanalysed, *unread]


def notes(report: Report) -> tuple[str, ...]:
    """Those that belong to no finding."""
    return () if report.conflict and not report.breaches else report.notes


def _on_each(premises: Iterable[Premise], level: Level, text: str) -> list[Remark]:
    return [Remark(level, text, premise) for premise in premises]


def _breaches(report: Report) -> Iterator[Finding]:
    for number, (rule, cases, others) in enumerate(report.breaches, 1):
        times = counted(len(cases), "time")
        remarks = [Remark("error", f"broken {times}" if rule else f"facts contradict each other {times}", rule)]
        remarks += _on_each(others, "note", "given")
        for case, facts in enumerate(cases, 1):
            remarks += _on_each(facts, "error", f"breach {number}.{case}")
        yield Finding("breach", f"breach {number}", remarks)


def _conflicts(report: Report) -> Iterator[Finding]:
    for number, conflict in enumerate(report.diagnosis.conflicts, 1):
        name = f"conflict {number}"
        grounds = [Remark("note", f"{name}: {note}") for note in conflict.notes]
        yield Finding("conflict", name, [*_on_each(conflict.premises, "error", name), *grounds])
    if len(report.conflicts) > 1 and report.repair:
        yield Finding("repair", "repair", _on_each(report.repair, "note", "a smallest repair drops"))


def _clashes(report: Report) -> Iterator[Finding]:
    for number, clash in enumerate(report.clashes, 1):
        name = f"clash {number}"
        remarks = _on_each((rule for rule in clash.premises if rule not in clash.through), "warning", name)
        remarks += _on_each(clash.through, "note", "through")
        remarks += [Remark("note", f"it arises when: {' '.join(clash.scenario)}")] * bool(clash.scenario)
        remarks += [Remark("note", f"{name} arises if: {assumption}") for assumption in clash.assumptions]
        yield Finding("clash", name, remarks + _on_each(clash.also, "note", "likewise"))


def _doubts(report: Report) -> Iterator[Finding]:
    for suspect in report.suspects:
        first, *others = suspect.premises
        remarks = [Remark("warning", suspect.message, first), *_on_each(others, "note", "because of")]
        yield Finding(suspect.kind, suspect.kind, remarks)
    for premise, because in ((needless.premise, needless.because) for needless in report.redundant or ()):
        remarks = [Remark("warning", "redundant", premise), *_on_each(because, "note", "it follows from")]
        yield Finding("redundant", "redundant", remarks)
