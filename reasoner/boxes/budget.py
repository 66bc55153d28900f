"""How much work the sampler gets to show that it mixes. It is counted, not timed, so that a seed fixes the result."""

from dataclasses import dataclass

from reasoner.errors import Undecided

_LEAST_WORK = 2e8  # instructions times worlds
_SWEEPS = 3e4  # of one world; a larger program gets this many


class Stuck(Undecided):
    """The budget is spent."""


@dataclass
class Budget:
    """One for all the attempts at a question."""

    spent: float = 0.0

    def spend(self, work: float, sweep: float) -> None:
        self.spent += work
        if self.spent > max(_LEAST_WORK, _SWEEPS * sweep):
            raise Stuck
