"""The command `check`, whose messages begin `file:line:` so that an editor can go to them."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from reasoner.answers.check import Report
from reasoner.cli.terminal import BAD_INPUT, DONE, INCONSISTENT, fail, show, show_json, warn
from reasoner.documents import theories
from reasoner.errors import BadInput, Undecided, Unreadable
from reasoner.logic.premises import Premise
from reasoner.theory import Theory


def check(
    paths: list[str],
    strict: bool,
    redundant: bool,
    limit: int,
    as_json: bool,
    form: str,
    html: str | None,
    **settings: Any,
) -> int:
    Theory(**settings)  # a bad setting is one error, not one for each file
    statuses = []
    for path in paths:
        prefix = f"{path}: " if len(paths) > 1 else ""
        try:
            theory = Theory.from_file(path, **settings)
            warn_of_unread(path, theory)
            report = theory.check(redundant=redundant, limit=limit)
        except Unreadable as error:
            for one in error.misreadings:
                warn(f"{_where(path, one.source, one.line)}: error: {one.message}")
            statuses.append(BAD_INPUT)
        except (BadInput, Undecided) as error:
            statuses.append(fail(error, prefix))
        else:
            if as_json:
                show_json({"file": path, **report.to_json()})
            else:
                show("\n".join([prefix + _summary(report), *_messages(path, report)]))
            passes = report.consistent and not (strict and (report.clashes or report.suspects or report.redundant))
            statuses.append(DONE if passes else INCONSISTENT)
    return max(statuses)


def warn_of_unread(path: str, theory: Theory) -> None:
    for one in theory.unread:
        warn(f"{_where(path, one.source, one.line)}: warning: {one.kind} is not read: {one.excerpt}")


def _where(path: str, included: str | None, line: int | None) -> str:
    if included is not None and included not in theories.shipped():
        path = str(Path(path).parent / included)
    return f"{included if included in theories.shipped() else path}:{line}"


def _summary(report: Report) -> str:
    if report.consistent:
        return "consistent"
    if report.breaches:
        return f"inconsistent: {report.rows_at_fault}"
    count = len(report.conflicts)
    return f"inconsistent: {'at least ' * (not report.complete)}{count} conflict{'s' * (count > 1)}"


def _messages(path: str, report: Report) -> Iterator[str]:
    def at(premise: Premise, kind: str, text: str = "") -> str:
        columns = f"  ({', '.join(premise.columns)})" * bool(premise.columns)
        return f"{_where(path, premise.source, premise.line)}: {kind}: {text}{' '.join(premise.text.split())}{columns}"

    for number, (rule, cases, others) in enumerate(report.breaches, 1):
        times = f"{len(cases):,} time{'s' * (len(cases) > 1)}"
        yield at(rule, "error", f"broken {times}: ") if rule else f"{path}: error: facts contradict each other {times}"
        yield from (at(premise, "note", "given: ") for premise in others)
        for case, facts in enumerate(cases, 1):
            yield from (at(fact, "error", f"breach {number}.{case}: ") for fact in facts)
    if report.breaches:
        yield from (f"{path}: note: {note}" for note in report.notes)
        return
    for number, conflict in enumerate(report.diagnosis.conflicts, 1):
        yield from (at(premise, "error", f"conflict {number}: ") for premise in conflict.premises)
        yield from (f"{path}: note: conflict {number}: {note}" for note in conflict.notes)
    if len(report.conflicts) > 1:
        yield from (at(premise, "note", "a smallest repair drops: ") for premise in report.repair or ())
    for number, clash in enumerate(report.clashes, 1):
        yield from (at(premise, "warning", f"clash {number}: ") for premise in clash.premises)
        yield from (f"{path}: note: clash {number} arises if: {one}" for one in clash.assumptions)
    for suspect in report.suspects:
        first, *others = suspect.premises
        yield at(first, "warning", f"{suspect.message}: ")
        yield from (at(premise, "note", "because of: ") for premise in others)
    for needless in report.redundant or ():
        yield at(needless.premise, "warning", "redundant: ")
        yield from (at(premise, "note", "it follows from: ") for premise in needless.because)
    if report.consistent:
        yield from (f"{path}: note: {note}" for note in report.notes)
