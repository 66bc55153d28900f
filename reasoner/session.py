"""One call of the library: the time left to it, its solver context and its caches."""

import gc
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import cached_property, lru_cache, partial
from math import isfinite
from time import monotonic
from typing import Any, Concatenate, ParamSpec, TypeVar
from weakref import proxy

from reasoner.errors import OutOfTime

P = ParamSpec("P")
T = TypeVar("T")


class Clock:
    """The seconds that a call has worked."""

    def __init__(self) -> None:
        self._start = monotonic()

    def elapsed(self) -> float:
        return monotonic() - self._start

    @contextmanager
    def stopped(self) -> Iterator[None]:
        elapsed = self.elapsed()
        try:
            yield
        finally:
            self._start = monotonic() - elapsed


class Watcher:
    """Hears how a call is going. This one does nothing with it."""

    def decided(self, position: int, question: str, verdict: str) -> None:
        """One of the call's questions has its verdict. Assumptions and the probability are still to come."""

    def sampling(self, done: float) -> None:
        """The sampler has about this part of the draws that it needs."""


class Session:
    """It belongs to one thread, and what it holds ends with it, so that no answer depends on earlier calls."""

    def __init__(self, seconds: float, clock: Clock | None = None, watcher: Watcher | None = None) -> None:
        self.seconds = seconds
        self.watcher = watcher or Watcher()
        self.clock = clock or Clock()
        self.context: Any = None  # Z3's, made when a solver first needs it
        self.is_yes_or_no = False
        self._deadline = self.clock.elapsed() + seconds
        self._caches: dict[object, Callable[..., Any]] = {}

    def remaining(self) -> float:
        return self._deadline - self.clock.elapsed()

    def check(self) -> None:
        if self.remaining() <= 0:
            raise OutOfTime(f"no verdict within the timeout of {self.seconds:g} s")

    def share(self, parts: int) -> "Session":
        """A session for one of so many steps that must all fit in the time left."""
        return Session(self.remaining() / parts, self.clock)

    @contextmanager
    def hurried(self, parts: float) -> Iterator[None]:
        """A step that may take only its share of the time left, and still uses and fills the caches."""
        both, deadline = (self, self.for_yes_or_no), self._deadline
        for one in both:
            one._deadline = deadline - one.remaining() * (1 - 1 / parts) if isfinite(deadline) else deadline
        try:
            yield
        finally:
            for one in both:
                if one.remaining() <= 0:
                    one._caches.clear()  # they may hold work that was cut short, and solvers that were interrupted
                one._deadline = deadline

    def at_most(self, seconds: float) -> AbstractContextManager[None]:
        """The same for a step that may take no longer than this."""
        return self.hurried(min(self.remaining(), 1e6) / seconds) if self.remaining() > seconds else nullcontext()

    @cached_property
    def for_yes_or_no(self) -> "Session":
        """The same deadline, for checks whose core or model is never shown, and which can so use any Z3 context."""
        apart = Session(self.seconds, self.clock)
        apart._deadline, apart.is_yes_or_no = self._deadline, True
        return apart


@contextmanager
def without_collection() -> Iterator[None]:
    """Looking for cycles among millions of new tuples would take longer than making them."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def kept_in_session(work: Callable[Concatenate[Session, P], T]) -> Callable[Concatenate[Session, P], T]:
    """Keeps the latest few results in the session, since the questions of one call repeat much work."""

    def recall(session: Session, /, *arguments: P.args, **keywords: P.kwargs) -> T:
        if work not in session._caches:
            # A weak reference, or a cycle would keep Z3's context until the garbage collector runs.
            session._caches[work] = lru_cache(maxsize=4)(partial(work, proxy(session)))
        result: T = session._caches[work](*arguments, **keywords)
        return result

    return recall
