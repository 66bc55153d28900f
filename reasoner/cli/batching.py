"""The command `batch`."""

import csv
import json
import sys
from collections import Counter
from collections.abc import Iterable
from io import StringIO
from typing import Any

from tqdm import tqdm

from reasoner import batching
from reasoner.cli import executors
from reasoner.cli.terminal import DONE, show
from reasoner.documents import files, problems

_COLUMNS = ("id", "premises", "hypothesis", "label", "verdict", "probability", "error", "method", "details")


def batch(file: str, jobs: int, scheduler: str | None, as_csv: bool, **settings: Any) -> int:
    pairs: Counter[tuple[str, str]] = Counter()
    with executors.executor_for(jobs, scheduler) as executor:
        results = batching.with_results(problems.parse(files.read_lines(file)), executor, settings)
        if as_csv:
            show(_row(_COLUMNS))
        for problem, result in tqdm(results, disable=None, unit=" problems", leave=False):
            with tqdm.external_write_mode():
                show(_row(_cells(problem, result)) if as_csv else json.dumps(result))
            if problem.gold:
                pairs[problem.gold, result["verdict"]] += 1
    if pairs:
        show(batching.scorecard(pairs), sys.stderr)
    return DONE


def _cells(problem: problems.Problem, result: dict[str, Any]) -> list[object]:
    details = result.get("message") or " ".join(result.get("conflict", ())) or "; ".join(result.get("notes", ()))
    given = {"premises": " ".join(problem.premises), "hypothesis": problem.hypothesis, "label": problem.gold}
    return [(result | given | {"details": details})[column] for column in _COLUMNS]


def _row(cells: Iterable[object]) -> str:
    """A spreadsheet would run text that begins like a formula, so that gets an apostrophe."""
    line = StringIO()
    texts = (cell if cell is None or isinstance(cell, int | float) else str(cell) for cell in cells)
    safe = (f"'{cell}" if isinstance(cell, str) and cell.lstrip()[:1] in (*"=+-@",) else cell for cell in texts)
    csv.writer(line).writerow(safe)
    return line.getvalue().removesuffix("\r\n")
