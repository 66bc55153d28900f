"""How much work the sampler gets to show that it mixes. It is counted, not timed, so that a seed fixes the result."""

from dataclasses import dataclass

from reasoner.errors import Undecided

_LEAST_WORK = 2e8  # instructions times worlds
_SWEEPS = 1500  # of one world, for each variable of a larger program
_MIXING = 3  # times as much may go into mixing as into the search for room


class Stuck(Undecided):
    """The budget is spent."""


@dataclass
class Budget:
    """One for all the attempts at a question."""

    spent: float = 0.0

    def spend(self, work: float, sweep: float, variables: int, *, has_room: bool) -> None:
        self.spent += work / _MIXING if has_room else work
        if self.spent > max(_LEAST_WORK, _SWEEPS * variables * sweep):
            raise Stuck
