"""Populations of worlds, and the calls into the kernel that bring them about and move them."""

from collections.abc import Callable
from dataclasses import dataclass
from math import inf, isqrt
from zlib import crc32

import networkx as nx
import numpy as np
from numpy.typing import NDArray

from reasoner.boxes import kernel
from reasoner.boxes.program import Program
from reasoner.session import Session

_SMALL = 400  # registers; up to this, working them all out again is quicker than keeping track
_MOVE = 30  # instructions that a move costs beside the circuit
_FEW_ORDERS = 16  # with fewer, the search is quicker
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
        after_run: Callable[[float, float], None] | None = None,
    ) -> None:
        """`after_run` is told the work of each call into the kernel, and that of one world's sweep."""
        self._after_run = after_run
        self._costs = _MOVE + (program.variables[:, 6] - program.variables[:, 5]).astype(float)
        self._sweep, self._work = float(self._costs.sum()), float(program.tallies[:, 2] @ self._costs)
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
        """Worlds inside a polytope of plain orders, found with no search: sorted uniforms, in an order that fits."""
        if len(self._program.orders) < _FEW_ORDERS:
            return self.found(0)
        graph = nx.DiGraph()
        graph.add_edges_from(self._program.orders.tolist())
        try:
            edges = [(lower, upper) for lower in nx.topological_sort(graph) for upper in graph.successors(lower)]
        except nx.NetworkXUnfeasible:
            return self.found(0)
        random = np.random.Generator(self._random)
        coordinates = random.random((self._program.coordinates, self.size))
        rising, falling = coordinates.copy(), coordinates.copy()
        for lower, upper in edges:
            np.maximum(rising[upper], rising[lower] + 1e-9, out=rising[upper])
        for lower, upper in reversed(edges):
            np.minimum(falling[lower], falling[upper] - 1e-9, out=falling[lower])
        for axis in map(sorted, nx.weakly_connected_components(graph)):
            ranks = (rising[axis] + falling[axis]).argsort(0).argsort(0)
            coordinates[axis] = np.take_along_axis(np.sort(coordinates[axis], 0), ranks, 0)
        return Population(0.0, coordinates, self._random.random_raw(2), self._draws(0))

    def run(self, population: Population, sweeps: int) -> None:
        self._worlds[self._rows] = population.coordinates
        runs = [self._draws(min(self._stride, sweeps - first)) for first in range(0, sweeps, self._stride)]
        for draws in runs:
            self._advance(-1, 0, draws, population.state)
        population.draws = runs[0] if len(runs) == 1 else np.concatenate(runs, axis=1)
        population.coordinates = self._worlds[self._rows].copy()

    def mingle(self, populations: list[Population]) -> Population:
        """One population with an equal run of worlds from each."""
        picked = [one.coordinates[:, :: len(populations)] for one in populations]
        return Population(0.0, np.hstack(picked), self._random.random_raw(2), self._draws(0))

    def _draws(self, sweeps: int) -> NDArray[np.float64]:
        return np.empty((self.questions, sweeps, self.size))

    def _advance(self, first: int, last: int, draws: NDArray[np.float64], state: NDArray[np.uint64]) -> float:
        self._session.check()
        evidence = kernel.advance(
            self._program, first, last, self._stale, self._ages, draws, self._worlds, self._scratch, state
        )
        if self._after_run:
            before, self._work = self._work, float(self._program.tallies[:, 2] @ self._costs)
            self._after_run((self._work - before) * self.size, self._sweep)
        return evidence
