"""The command `batch`."""

import json
import sys
from collections.abc import Iterable, Iterator
from contextlib import closing
from typing import Any

from tqdm import tqdm

from reasoner import batching
from reasoner.cli import executors, spreadsheets
from reasoner.cli.terminal import DONE, OutputClosed, show, warn
from reasoner.documents import files, problems
from reasoner.documents.records import ProblemRecord
from reasoner.settings import timeout_of

_COLUMNS = ("id", "premises", "hypothesis", "label", "verdict", "probability", "error", "method", "details")
_MOST_NAMED = 20  # unused fields
_Key = tuple[str, int]  # the name of a field, and how many of that name come before it


def batch(file: str, jobs: int, scheduler: str | None, as_csv: bool, **settings: Any) -> int:
    scorecard = batching.Scorecard()
    unused: dict[str, None] = {}
    try:
        with executors.workers_for(jobs, scheduler, timeout_of(settings)) as workers, files.opened(file) as text:
            # Any record may bring a new field, and the header comes first.
            own = list(dict.fromkeys(key for one in problems.parse(text) for key in _own(one))) if as_csv else []
            text.seek(0)
            results = batching.with_results(problems.parse(text), workers.executor, settings, workers.watch)
            if as_csv:
                _show_row([*_COLUMNS, *(f"{name} (given)" if name.casefold() in _COLUMNS else name for name, _ in own)])
            watched = sys.stderr is not None and sys.stderr.isatty()
            with closing(results):
                for problem, result in tqdm(results, disable=not watched, unit=" problems", leave=False):
                    with tqdm.external_write_mode():
                        _show_row(_cells(problem, result, own)) if as_csv else show(json.dumps(result), or_stop=True)
                    scorecard.add(problem, result["verdict"])
                    if len(unused) < _MOST_NAMED:
                        unused |= dict.fromkeys(repr(name) for name, value in problem.unused if value)
    except OutputClosed:
        return DONE
    for line in scorecard.lines():
        warn(line)
    if unused:
        warn(f"note: these fields had no part in the verdicts: {', '.join(list(unused)[:_MOST_NAMED])}")
    return DONE


def _own(problem: ProblemRecord) -> dict[_Key, object]:
    """The fields that no column of ours repeats."""
    found: dict[_Key, object] = {}
    for name, value in (*problem.parts, *problem.unused):
        copy = 0
        while (name, copy) in found:
            copy += 1
        found[name, copy] = value
    return found


def _cells(problem: ProblemRecord, result: dict[str, Any], own: list[_Key]) -> Iterator[object]:
    notes = [*result.get("notes", ())]
    if result.get("conditional"):
        notes.insert(0, f"{result['conditional']} if: {_joined(one['text'] for one in result['assumptions'])}")
    details = result.get("message") or _joined(result.get("conflict", ())) or "; ".join(notes)
    given = {"premises": _joined(problem.premises), "hypothesis": problem.hypothesis, "details": details}
    yield from map((result | given | {"label": problem.gold or problem.label}).get, _COLUMNS)
    yield from map(_own(problem).get, own)


def _joined(sentences: Iterable[str]) -> str:
    """A sentence with no full stop gets a line of its own, so that the cell can be read again."""
    return "".join(one + (" " if one.rstrip().endswith((".", "!")) else "\n") for one in sentences)[:-1]


def _show_row(cells: Iterable[object]) -> None:
    show(spreadsheets.as_csv([cells]), as_utf8=True, or_stop=True)
