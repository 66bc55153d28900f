"""Solves many problems, each on its own, and scores them where they have gold labels."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from concurrent.futures import Executor
from functools import partial
from typing import Any

from reasoner.deadline import working_time
from reasoner.errors import BadInput, Inconsistent, Undecided
from reasoner.problems import Problem, problem_of
from reasoner.theory import Theory
from reasoner.workers import in_order

_VERDICTS = ("entailed", "contradicted", "open", "inconsistent", "unreadable", "undecided")


def batch(
    problems: Iterable[Mapping[str, Any]], executor: Executor | None = None, **settings: Any
) -> Iterator[dict[str, Any]]:
    """The result of each {"id", "premises", "hypothesis"}, in order. They are the same on any executor."""
    listed = (problem_of(record, number) for number, record in enumerate(problems, 1))
    return (result for _, result in with_results(listed, executor, settings))


def with_results(
    problems: Iterable[Problem], executor: Executor | None, settings: Mapping[str, Any]
) -> Iterator[tuple[Problem, dict[str, Any]]]:
    Theory(**settings)  # a bad setting is one error, not one for each problem
    return in_order(partial(_with_result, settings), problems, executor)


def _with_result(settings: Mapping[str, Any], problem: Problem) -> tuple[Problem, dict[str, Any]]:
    return problem, solve(problem, settings)


def solve(problem: Problem, settings: Mapping[str, Any]) -> dict[str, Any]:
    result = {"id": problem.id, "verdict": None, "probability": None, "error": None, "method": None}
    started = working_time()
    try:
        if problem.fault:
            raise BadInput(problem.fault)
        answer = Theory(problem.premises, **settings).ask(problem.hypothesis)
        result |= answer.to_json() | ({"notes": answer.notes} if answer.notes else {})
    except Inconsistent as error:
        given = dict.fromkeys(problem.premises[premise.line - 1] for premise in error.conflict if premise.line)
        result |= {"verdict": "inconsistent", "conflict": list(given)}
    except (BadInput, Undecided) as error:
        result |= {"verdict": "undecided" if isinstance(error, Undecided) else "unreadable", "message": str(error)}
    return result | {"seconds": round(working_time() - started, 6)}


def scorecard(pairs: Counter[tuple[str, str]]) -> str:
    """Accuracy and a confusion table, from counts of (gold label, verdict)."""
    right = sum(
        count
        for (gold, verdict), count in pairs.items()
        if verdict == gold or (gold == "not entailed" and verdict in ("open", "contradicted"))
    )
    rows = [["gold", *_VERDICTS]]
    rows += [
        [gold, *(str(pairs[gold, verdict]) for verdict in _VERDICTS)] for gold in sorted({gold for gold, _ in pairs})
    ]
    table = [row[0].ljust(13) + "".join(cell.rjust(13) for cell in row[1:]) for row in rows]
    return "\n".join([f"accuracy {right / pairs.total():.3f} ({right} of {pairs.total()} labelled problems)", *table])
