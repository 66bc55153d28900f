"""Runs a function over a stream in order, here or on an executor, with few items in flight."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from itertools import islice
from multiprocessing import active_children
from signal import SIG_IGN, SIGINT, signal
from typing import TypeVar

from reasoner import extras
from reasoner.errors import BadInput, Undecided

Item = TypeVar("Item")
Result = TypeVar("Result")

_CHUNK = 8  # items to a task, which spreads the cost of sending one
_IN_FLIGHT = 128  # tasks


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


@contextmanager
def executor_for(jobs: int, scheduler: str | None) -> Iterator[Executor | None]:
    if jobs < 1 or (scheduler and jobs > 1):
        raise BadInput("--jobs must be at least 1, and cannot be combined with --scheduler")
    if scheduler:
        extras.require("dask", "--scheduler")
        from distributed import Client

        try:
            client = Client(scheduler, timeout=10, set_as_default=False)
        except (OSError, ValueError) as error:
            raise BadInput(f"cannot reach the Dask scheduler at {scheduler}: {error}") from None
        with client:
            yield client.get_executor(pure=False)
    elif jobs > 1:
        with ProcessPoolExecutor(jobs, initializer=signal, initargs=(SIGINT, SIG_IGN)) as pool:
            try:
                yield pool
            except BaseException:
                for child in active_children():
                    child.terminate()  # or Ctrl-C would wait for their problems
                raise
    else:
        yield None
