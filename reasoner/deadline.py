"""The time left to one call."""

from time import monotonic

from reasoner.errors import Undecided


class Deadline:
    def __init__(self, seconds: float) -> None:
        self.seconds = seconds
        self._end = monotonic() + seconds

    def remaining(self) -> float:
        return self._end - monotonic()

    def check(self) -> None:
        if self.remaining() <= 0:
            raise Undecided(f"no verdict within the timeout of {self.seconds:g} s")

    def extend(self, seconds: float) -> None:
        self._end += seconds
