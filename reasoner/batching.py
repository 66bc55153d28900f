"""Solves many problems, each on its own, and scores them where they have gold labels."""

from collections import Counter, deque
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping
from concurrent.futures import CancelledError, Executor, Future, wait
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from reasoner.documents.records import ProblemRecord, problems_in
from reasoner.errors import BadInput, Inconsistent, Undecided
from reasoner.session import Clock, Session
from reasoner.theory import Theory

Result = dict[str, Any]

_CHUNK = 8  # problems to a task, which spreads the cost of sending one
_IN_FLIGHT = 128  # tasks
_MOST_LABELS = 10  # unknown ones to name
_VERDICTS = ("entailed", "contradicted", "open", "inconsistent", "unreadable", "undecided")


def batch(problems: Iterable[Mapping[str, Any]], executor: Executor | None = None, **settings: Any) -> Iterator[Result]:
    """The result of each {"id", "premises", "hypothesis"} or row of a DataFrame, in order, on any executor."""
    return (result for _, result in with_results(problems_in(problems), executor, settings))


def with_results(
    problems: Iterable[ProblemRecord],
    executor: Executor | None,
    settings: Mapping[str, Any],
    watch: Callable[[], None] = lambda: None,
) -> Generator[tuple[ProblemRecord, Result], None, None]:
    """`watch` is called every second that a result is waited for, and may raise."""
    Theory(**settings)  # a bad setting is one error, not one for each problem
    if executor is None:
        return ((problem, solve(problem, settings)) for problem in problems)
    return _in_order(iter(problems), executor, settings, watch)


def _in_order(
    problems: Iterator[ProblemRecord], executor: Executor, settings: Mapping[str, Any], watch: Callable[[], None]
) -> Generator[tuple[ProblemRecord, Result], None, None]:
    waiting: deque[tuple[list[ProblemRecord], Future[list[Result]]]] = deque()
    try:
        while True:
            while len(waiting) < _IN_FLIGHT and (chunk := list(islice(problems, _CHUNK))):
                bare = [problem._replace(unused=(), parts=()) for problem in chunk]
                with _reporting_worker_failure((waiting[0][0] if waiting else chunk)[0]):
                    waiting.append((chunk, executor.submit(_solve_each, bare, settings)))
            if not waiting:
                return
            chunk, task = waiting[0]
            with _reporting_worker_failure(chunk[0]):
                while not wait([task], 1).done:
                    watch()
                results = task.result()
            waiting.popleft()
            yield from zip(chunk, results, strict=True)
    finally:
        for _, task in waiting:
            task.cancel()


@contextmanager
def _reporting_worker_failure(problem: ProblemRecord) -> Iterator[None]:
    """Turns any error into `Undecided`, since each kind of executor has its own for a worker that has failed."""
    try:
        yield
    except Exception as error:
        cause = str(error) if isinstance(error, Undecided) else f"{type(error).__name__}: {error}"
        cause = "the work was cancelled, as when a scheduler stops" if isinstance(error, CancelledError) else cause
        raise Undecided(f"the workers failed, so problems from {problem.id!r} on were not solved: {cause}") from error


def _solve_each(problems: list[ProblemRecord], settings: Mapping[str, Any]) -> list[Result]:
    return [solve(problem, settings) for problem in problems]


def solve(problem: ProblemRecord, settings: Mapping[str, Any]) -> dict[str, Any]:
    result: Result = {"id": problem.id, "verdict": None, "probability": None, "error": None, "method": None}
    clock = Clock()
    try:
        if problem.fault:
            raise BadInput(problem.fault)
        theory = Theory(problem.premises, **settings)
        result |= {"unread": [passage.to_json() for passage in theory.unread]} if theory.unread else {}
        (answer,) = theory.ask_in(Session(theory.settings.timeout, clock), [problem.hypothesis])
        result |= answer.to_json() | ({"notes": answer.notes} if answer.notes else {})
    except Inconsistent as error:
        given = dict.fromkeys(problem.premises[premise.line - 1] for premise in error.conflict if premise.line)
        result |= {"verdict": "inconsistent", "conflict": list(given)}
    except (BadInput, Undecided) as error:
        result |= {"verdict": "undecided" if isinstance(error, Undecided) else "unreadable", "message": str(error)}
    return result | {"seconds": round(clock.elapsed(), 6)}


@dataclass
class Scorecard:
    """Accuracy and a confusion table. Every label is accounted for, as scored or as unknown."""

    pairs: Counter[tuple[str, str]] = field(default_factory=Counter)  # gold label and verdict
    unknown: Counter[str] = field(default_factory=Counter)
    numbered: bool = False

    def add(self, problem: ProblemRecord, verdict: str) -> None:
        if gold := problem.gold:
            self.pairs[gold, verdict] += 1
            self.numbered |= problem.label[0].isdigit()
        elif problem.label:
            label = repr(problem.label[:40])
            self.unknown[label if label in self.unknown or len(self.unknown) < _MOST_LABELS else "others"] += 1

    def lines(self) -> Iterator[str]:
        if total := self.pairs.total():
            right = sum(
                count
                for (gold, verdict), count in self.pairs.items()
                if verdict == gold or (gold == "not entailed" and verdict in ("open", "contradicted"))
            )
            more = f"; {self.unknown.total()} more are not scored" * bool(self.unknown)
            yield f"accuracy {right / total:.3f} ({right} of {total} labelled problems{more})"
            golds = sorted({gold for gold, _ in self.pairs})
            rows = [[gold, *(str(self.pairs[gold, verdict]) for verdict in _VERDICTS)] for gold in golds]
            for first, *cells in (["gold", *_VERDICTS], *rows):
                yield first.ljust(13) + "".join(cell.rjust(13) for cell in cells)
        if self.numbered:
            yield "note: the labels 0, 1 and 2 are read as entailment, neutral and contradiction"
        if self.unknown:
            listed = ", ".join(f"{label} ({count})" for label, count in self.unknown.items())
            yield f"warning: these labels are not known, and their problems are not scored: {listed}"
