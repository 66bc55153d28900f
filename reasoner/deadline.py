"""The time left to one call."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic

from reasoner.errors import Undecided

_paused = threading.local()


def working_time() -> float:
    """A clock that stands still while this thread waits for the sampler to be loaded or compiled."""
    return monotonic() - getattr(_paused, "seconds", 0.0)


@contextmanager
def off_the_clock() -> Iterator[None]:
    stopped_at = working_time()
    yield
    _paused.seconds = monotonic() - stopped_at


class Deadline:
    def __init__(self, seconds: float) -> None:
        self.seconds = seconds
        self._end = working_time() + seconds

    def remaining(self) -> float:
        return self._end - working_time()

    def check(self) -> None:
        if self.remaining() <= 0:
            raise Undecided(f"no verdict within the timeout of {self.seconds:g} s")
