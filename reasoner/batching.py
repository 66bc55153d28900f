"""Solves many problems, each on its own, and scores them where they have gold labels."""

from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import BrokenExecutor, Executor, Future
from functools import partial
from itertools import islice
from typing import Any, TypeVar

from reasoner.documents.problems import Problem, problem_of
from reasoner.errors import BadInput, Inconsistent, Undecided
from reasoner.session import Clock, Session
from reasoner.theory import Theory

Item = TypeVar("Item")
Result = TypeVar("Result")

_CHUNK = 8  # items to a task, which spreads the cost of sending one
_IN_FLIGHT = 128  # tasks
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
    clock = Clock()
    try:
        if problem.fault:
            raise BadInput(problem.fault)
        theory = Theory(problem.premises, **settings)
        (answer,) = theory.ask_in(Session(theory.settings.timeout, clock), [problem.hypothesis])
        result |= answer.to_json() | ({"notes": answer.notes} if answer.notes else {})
    except Inconsistent as error:
        given = dict.fromkeys(problem.premises[premise.line - 1] for premise in error.conflict if premise.line)
        result |= {"verdict": "inconsistent", "conflict": list(given)}
    except (BadInput, Undecided) as error:
        result |= {"verdict": "undecided" if isinstance(error, Undecided) else "unreadable", "message": str(error)}
    return result | {"seconds": round(clock.elapsed(), 6)}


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


def _each(work: Callable[[Item], Result], chunk: list[Item]) -> list[Result]:
    return [work(item) for item in chunk]


def in_order(work: Callable[[Item], Result], items: Iterable[Item], executor: Executor | None) -> Iterator[Result]:
    if executor is None:
        yield from map(work, items)
        return
    stream = iter(items)
    waiting: deque[Future[list[Result]]] = deque()
    try:
        while True:
            while len(waiting) < _IN_FLIGHT and (chunk := list(islice(stream, _CHUNK))):
                waiting.append(executor.submit(_each, work, chunk))
            if not waiting:
                return
            yield from waiting.popleft().result()
    except BrokenExecutor as error:
        raise Undecided(f"a worker stopped, so the remaining problems were not solved: {error}") from error
    finally:
        for task in waiting:
            task.cancel()
