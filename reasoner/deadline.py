"""One call of the library: the time left to it, and the key to the solver state that it works in."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from copy import copy
from functools import cached_property, lru_cache, partial
from time import monotonic
from typing import Concatenate, ParamSpec, TypeVar
from weakref import WeakKeyDictionary, proxy

from reasoner.errors import Undecided

P = ParamSpec("P")
T = TypeVar("T")

_this_thread = threading.local()


def working_time() -> float:
    """A clock that stands still while this thread waits for the sampler to be loaded or compiled."""
    return monotonic() - getattr(_this_thread, "paused", 0.0)


@contextmanager
def off_the_clock() -> Iterator[None]:
    stopped_at = working_time()
    yield
    _this_thread.paused = monotonic() - stopped_at


class Call:
    """A key for the solver state that a call works in."""


class Deadline:
    def __init__(self, seconds: float) -> None:
        self.call = Call()
        self.seconds = seconds
        self._end = working_time() + seconds

    @cached_property
    def for_yes_or_no(self) -> "Deadline":
        """The same deadline, on solver state kept from earlier calls.

        That saves milliseconds, but which core or model Z3 finds then depends on those calls; only yes or no does not.
        """
        reusing = copy(self)
        reusing.call = vars(_this_thread).setdefault("call", Call())
        return reusing

    def remaining(self) -> float:
        return self._end - working_time()

    def check(self) -> None:
        if self.remaining() <= 0:
            raise Undecided(f"no verdict within the timeout of {self.seconds:g} s")


def remembered_in_call(work: Callable[Concatenate[Deadline, P], T]) -> Callable[Concatenate[Deadline, P], T]:
    """Keeps the latest few results for as long as their deadline lives: the questions of one call repeat much work."""
    memories: WeakKeyDictionary[Deadline, Callable[..., T]] = WeakKeyDictionary()

    def recall(deadline: Deadline, /, *arguments: P.args, **keywords: P.kwargs) -> T:
        if deadline not in memories:
            memories[deadline] = lru_cache(maxsize=4)(partial(work, proxy(deadline)))
        return memories[deadline](*arguments, **keywords)

    return recall
