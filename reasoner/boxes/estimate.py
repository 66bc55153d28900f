"""Runs independent populations of worlds until their spread shows the wanted precision."""

from dataclasses import dataclass, field
from math import ceil, inf, sqrt

import numpy as np
from numpy.typing import NDArray

from reasoner.boxes import kernel
from reasoner.boxes.program import Program
from reasoner.deadline import Deadline
from reasoner.errors import Undecided

POPULATIONS = 32
_FIRST_SIZE = 64
_FIRST_SWEEPS = 2
_MOST_CELLS = 1 << 25  # of a register file, so that memory stays near 256 MB
_WORK_PER_CALL = 2e7  # instructions times worlds: Python sees the deadline and Ctrl-C between calls


class NoRoom(Exception):
    """No population could be brought to meet the constraints. `stages` are those that stopped them."""

    def __init__(self, stages: set[int]) -> None:
        self.stages = stages


@dataclass(frozen=True)
class Estimate:
    """`draws` holds the question's value in the last worlds of each population, which count by `weights`."""

    mean: float
    error: float
    mixed: bool
    draws: NDArray[np.float64]
    weights: NDArray[np.float64]

    @property
    def all_or_none(self) -> bool:
        return bool(((self.draws == 0) | (self.draws == 1)).all())

    def quantiles(self, *levels: float) -> list[float]:
        order = np.argsort(self.draws, axis=None)
        reached = np.cumsum(np.repeat(self.weights, self.draws[0].size)[order])
        return [float(self.draws.flat[order[np.searchsorted(reached, level * reached[-1])]]) for level in levels]


@dataclass
class _Population:
    evidence: float  # its logarithm
    coordinates: NDArray[np.float64]
    state: NDArray[np.uint64]
    draws: NDArray[np.float64]  # of the latest run
    totals: list[tuple[float, int]] = field(default_factory=list)  # of each run: the mean, and the sweeps


class _Ensemble:
    """Populations of one size, which take turns in one register file."""

    def __init__(self, program: Program, size: int, seeds: np.random.SeedSequence, deadline: Deadline) -> None:
        self.program, self.size, self.deadline = program, size, deadline
        self._worlds = np.zeros((2 * program.mirror, size))
        self._scratch = np.zeros((kernel.SCRATCH_ROWS, size))
        self._stale = np.zeros(len(program.variables), np.int64)
        self._rows = slice(program.constants.size, program.constants.size + program.coordinates)
        self._stride = max(1, int(_WORK_PER_CALL / (len(program.code) * size + 1)))
        self.populations: list[_Population] = []
        self._stalls: set[int] = set()
        for tried, state in enumerate(seeds.generate_state(16 * POPULATIONS, np.uint64).reshape(-1, 2), 1):
            self._found(state)
            if len(self.populations) == POPULATIONS:
                return
            if tried >= 6 * (len(self.populations) + 1):
                break
        raise NoRoom(self._stalls)

    def _advance(self, first: int, last: int, draws: NDArray[np.float64], state: NDArray[np.uint64]) -> float:
        self.deadline.check()
        return kernel.advance(self.program, first, last, self._stale, draws, self._worlds, self._scratch, state)

    def _found(self, state: NDArray[np.uint64]) -> None:
        stages, evidence = len(self.program.stages) - 1, 0.0
        draws = np.empty((_FIRST_SWEEPS, self.size))
        self._stale[:] = 0
        for first in range(0, stages, self._stride):
            last = min(first + self._stride, stages)
            evidence += self._advance(first, last, draws if last == stages else draws[:0], state)
            if evidence == -inf:
                self._stalls.add(int(state[1]))
                return
        totals = [(draws.sum() / draws.size, _FIRST_SWEEPS)]
        self.populations.append(_Population(evidence, self._worlds[self._rows].copy(), state, draws, totals))

    def extend(self, sweeps: int) -> None:
        for population in self.populations:
            self._worlds[self._rows] = population.coordinates
            draws = np.empty((sweeps, self.size))
            for first in range(0, sweeps, self._stride):
                self._advance(-1, 0, draws[first : first + self._stride], population.state)
            population.coordinates[:] = self._worlds[self._rows]
            population.draws = draws
            population.totals.append((draws.sum() / draws.size, sweeps))

    def weights(self) -> NDArray[np.float64]:
        evidence = np.array([population.evidence for population in self.populations])
        weights: NDArray[np.float64] = np.exp(evidence - evidence.max())
        return weights / weights.sum()

    def by_evidence(self) -> Estimate:
        """Right even where the worlds cannot pass between pieces of the region, but it needs even weights."""
        totals = np.array([population.totals for population in self.populations])
        means = (totals[..., 0] * totals[..., 1]).sum(1) / totals[..., 1].sum(1)
        weights = self.weights()
        mean = float(weights @ means)
        shifts = weights * (means - mean) / (1 - weights)  # the jackknife
        return Estimate(mean, sqrt(shifts @ shifts * (1 - 1 / len(means))), True, self._draws(), weights)

    def by_mixing(self) -> Estimate:
        """From the latest run alone. Whatever the chains fail to forget goes into the error in full."""
        draws = self._draws()
        early, late = (half.mean(1) - half.mean() for half in np.array_split(draws, 2, axis=1))
        memory = (early * late).mean(1)
        stuck = max(0.0, memory.mean() - 2 * memory.std(ddof=1) / sqrt(len(memory)))
        noise = draws.mean((1, 2)).var(ddof=1) / len(draws)
        return Estimate(float(draws.mean()), sqrt(noise + stuck), stuck <= 4 * noise, draws, np.ones(len(draws)))

    def _draws(self) -> NDArray[np.float64]:
        return np.array([population.draws for population in self.populations])


def estimate(program: Program, precision: float, seed: int, deadline: Deadline, patience: int = 1) -> Estimate:
    """The best estimate that the time allows. No decision here reads the clock, so a seed fixes the result."""
    best: Estimate | None = None
    size = _FIRST_SIZE * patience
    try:
        while True:
            ensemble = _Ensemble(program, size, np.random.SeedSequence([seed, size]), deadline)
            can_grow = 4 * size * program.mirror <= _MOST_CELLS and size < 4096
            weights = ensemble.weights()
            even = 1 / (weights @ weights) >= POPULATIONS / 3
            hopeless = np.var([population.evidence for population in ensemble.populations]) > 16
            done, expected = _FIRST_SWEEPS, inf
            while True:
                current = ensemble.by_evidence() if even else ensemble.by_mixing()
                trusted = even or done >= 16 or float(np.ptp(current.draws)) < precision
                if trusted and (best is None or current.error < best.error):
                    best = current
                if trusted and current.error <= precision:
                    return current
                if can_grow and (current.error > 1.5 * expected if even else done >= (512 if hopeless else 16)):
                    break  # longer chains no longer help: more worlds will
                factor = min(1.2 * (current.error / precision) ** 2, 8.0) if even else 4.0
                sweeps = min(max(2, ceil(done * (factor - 1))), max(2, _MOST_CELLS // (4 * POPULATIONS * size)))
                expected = current.error * sqrt(done / (done + sweeps))
                ensemble.extend(sweeps)
                done += sweeps
            size *= 4
    except (Undecided, NoRoom):
        if best is None:
            raise
        return best
