"""Populations of worlds, and the calls into the kernel that bring them about and move them."""

from collections.abc import Callable
from dataclasses import dataclass
from math import inf, isqrt
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from reasoner.boxes import kernel
from reasoner.boxes.program import Program
from reasoner.session import Session

_SMALL = 400  # registers; up to this, working them all out again is quicker than keeping track
_WORK_PER_CALL = 2e7  # instructions times worlds: Python sees the deadline and Ctrl-C between calls


class NoRoom(Exception):
    """No population could be brought to meet the constraints. `stages` are those that stopped them."""

    def __init__(self, stages: set[int]) -> None:
        self.stages = stages


@dataclass
class Population:
    evidence: float  # its logarithm
    coordinates: NDArray[np.float64]
    state: NDArray[np.uint64]
    draws: NDArray[np.float64]  # of the latest run: by question, sweep and world


class Sampler:
    """A register file, in which populations of one size take turns."""

    def __init__(
        self,
        program: Program,
        size: int,
        seed: int,
        session: Session,
        after_run: Callable[[int], None] = lambda _: None,
    ) -> None:
        """`after_run` is told the number of worlds after each call into the kernel."""
        self._after_run = after_run
        self.size, self.questions = size, len(program.questions)
        self._program, self._session = program, session
        # With the program in the seed, the errors of similar problems do not move together.
        self._random = np.random.PCG64([seed, size, crc32(program.code.data), crc32(program.constants.data)])
        self._worlds = np.zeros((2 * program.mirror, size))
        ages = 1 if program.mirror <= _SMALL else isqrt(program.mirror // 4)
        self._scratch = np.zeros((kernel.SCRATCH_ROWS + ages, size))
        self._ages = np.zeros(program.mirror + 1, np.int64)
        self._stale = np.zeros(len(program.variables), np.int64)
        self._rows = slice(program.constants.size, program.constants.size + program.coordinates)
        self._stride = max(1, int(_WORK_PER_CALL / (len(program.code) * size + 1)))
        self._founded = 0
        self._stalls: list[int] = []

    def found(self, sweeps: int) -> Population:
        """An independent population that meets the constraints."""
        while len(self._stalls) < 6 * (self._founded + 1):
            state, draws = self._random.random_raw(2), self._draws(sweeps)
            stages, evidence = len(self._program.stages) - 1, 0.0
            for first in range(0, stages, self._stride):
                last = min(first + self._stride, stages)
                evidence += self._advance(first, last, draws if last == stages else self._draws(0), state)
                if evidence == -inf:
                    self._stalls.append(int(state[1]))
                    break
            else:
                self._founded += 1
                return Population(evidence, self._worlds[self._rows].copy(), state, draws)
        raise NoRoom(set(self._stalls))

    def spread_out(self) -> Population:
        """Worlds inside a polytope. One of plain orders needs no search."""
        coordinates, state = np.empty((self._program.coordinates, self.size)), self._random.random_raw(2)
        if len(self._program.orders) and kernel.untangle(self._program.orders, coordinates, state):
            return Population(0.0, coordinates, state, self._draws(0))
        return self.found(0)

    def run(self, population: Population, sweeps: int) -> None:
        self._worlds[self._rows] = population.coordinates
        runs = [self._draws(min(self._stride, sweeps - first)) for first in range(0, sweeps, self._stride)]
        for draws in runs:
            self._advance(-1, 0, draws, population.state)
        population.draws = runs[0] if len(runs) == 1 else np.concatenate(runs, axis=1)
        population.coordinates = self._worlds[self._rows].copy()

    def mingle(self, populations: list[Population]) -> Population:
        """One population with an equal run of worlds from each."""
        if len(populations) == 1:
            return Population(0.0, populations[0].coordinates, self._random.random_raw(2), self._draws(0))
        picked = [population.coordinates[:, :: len(populations)] for population in populations]
        return Population(0.0, np.hstack(picked), self._random.random_raw(2), self._draws(0))

    def _draws(self, sweeps: int) -> NDArray[np.float64]:
        return np.empty((self.questions, sweeps, self.size))

    def _advance(self, first: int, last: int, draws: NDArray[np.float64], state: NDArray[np.uint64]) -> float:
        self._session.check()
        evidence = kernel.advance(
            self._program, first, last, self._stale, self._ages, draws, self._worlds, self._scratch, state
        )
        self._after_run(self.size)
        return evidence
