"""Samples until the spread between independent runs shows the wanted precision.

There are two ways to be sure. Many populations, weighted by their evidence, are right even where worlds cannot
pass between pieces of the region, but only while the weights are even. Long chains need no weights, but must be
seen to forget where they began. No decision here reads the clock, so a seed fixes the result.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from math import ceil, inf, sqrt

import numpy as np
from numpy.typing import NDArray

from reasoner.boxes.program import Program
from reasoner.boxes.worlds import NoRoom, Population, Workshop
from reasoner.deadline import Deadline
from reasoner.errors import Undecided

POPULATIONS = 32
_PILOTS = 8
_FIRST_SIZE = 64
_FIRST_SWEEPS = 2
_FIRST_CHAIN = 40
_LARGEST_SIZE = 4096
_MOST_CELLS = 1 << 24  # in any one array


@dataclass(frozen=True)
class Estimate:
    """`draws` holds the question's latest values by run, sweep and world; the runs count by `weights`."""

    mean: float
    error: float
    mixed: bool
    draws: NDArray[np.float64]
    weights: NDArray[np.float64]
    worlds: float  # how many independent ones stand behind it, at least

    @property
    def all_or_none(self) -> bool:
        return bool(((self.draws == 0) | (self.draws == 1)).all())

    def quantiles(self, *levels: float) -> list[float]:
        order = np.argsort(self.draws, axis=None)
        reached = np.cumsum(np.repeat(self.weights, self.draws[0].size)[order])
        return [float(self.draws.flat[order[np.searchsorted(reached, level * reached[-1])]]) for level in levels]


def estimate(program: Program, precision: float, seed: int, deadline: Deadline, patience: int = 1) -> Estimate:
    """The first estimate that is precise enough, or the best when time runs out."""
    best: Estimate | None = None
    try:
        for current in _attempts(program, precision, seed, deadline, _FIRST_SIZE * patience):
            if current.mixed and current.error <= precision:
                return current
            best = min(best or current, current, key=lambda one: (not one.mixed, one.error))
    except (Undecided, NoRoom):
        if best is None:
            raise
    assert best is not None
    return best


def _attempts(program: Program, precision: float, seed: int, deadline: Deadline, size: int) -> Iterator[Estimate]:
    if program.is_polytope:
        workshop = Workshop(program, size, seed, deadline)
        yield from _by_chains(workshop, [workshop.found(0)], precision, inf)
    while True:
        workshop = Workshop(program, size, seed, deadline)
        last_size = size >= _LARGEST_SIZE or 8 * size * program.mirror > _MOST_CELLS
        populations = [workshop.found(_FIRST_SWEEPS) for _ in range(_PILOTS)]
        unevenness = float(np.var([population.evidence for population in populations]))
        if unevenness < 1.5:
            populations += [workshop.found(_FIRST_SWEEPS) for _ in range(POPULATIONS - _PILOTS)]
            yield from _by_evidence(workshop, populations, precision)
        # The less that larger populations promise, the longer the chains get.
        yield from _by_chains(
            workshop, populations[:_PILOTS], precision, inf if last_size else 256 * max(1, unevenness)
        )
        size *= 4


def _by_evidence(workshop: Workshop, populations: list[Population], precision: float) -> Iterator[Estimate]:
    evidence = np.array([population.evidence for population in populations])
    weights = np.exp(evidence - evidence.max())
    weights /= weights.sum()
    if 1 / (weights @ weights) < len(populations) / 3:
        return
    totals, done, expected = np.zeros(len(populations)), 0, inf
    while True:
        draws = np.array([population.draws for population in populations])
        totals += draws.mean(2).sum(1)
        done += draws.shape[1]
        mean = float(weights @ totals) / done
        shifts = weights * (totals / done - mean) / (1 - weights)  # the jackknife
        error = sqrt(shifts @ shifts * (1 - 1 / len(populations)))
        yield Estimate(mean, error, True, draws, weights, workshop.size / (weights @ weights))
        if error > 1.5 * expected:
            return  # longer runs no longer help
        wanted = ceil(done * (min(1.2 * (error / precision) ** 2, 8.0) - 1))
        sweeps = max(2, min(wanted, _MOST_CELLS // (len(populations) * workshop.size)))
        expected = min(expected, error) * sqrt(done / (done + sweeps))
        for population in populations:
            workshop.run(population, sweeps)


def _by_chains(workshop: Workshop, origins: list[Population], precision: float, longest: float) -> Iterator[Estimate]:
    """Each world is a chain. The first fifth of every chain is left out."""
    chains = workshop.mingle(origins)
    blocks, per_block = np.empty((0, workshop.size)), 1  # means over blocks of sweeps, so that memory is bounded
    length = _FIRST_CHAIN
    while len(blocks) * per_block < longest:
        workshop.run(chains, min(length - len(blocks), _MOST_CELLS // (workshop.size * per_block) or 1) * per_block)
        blocks = np.vstack([blocks, chains.draws.reshape(-1, per_block, workshop.size).mean(1)])
        current = _judge_chains(blocks[len(blocks) // 5 :], chains.draws, len(origins), precision)
        yield current
        length = ceil(len(blocks) * (min(max(1.1 * (current.error / precision) ** 2, 1.2), 8) if current.mixed else 2))
        if len(blocks) > 1024:
            blocks = blocks[len(blocks) % 2 :].reshape(-1, 2, workshop.size).mean(1)
            per_block, length = 2 * per_block, length // 2


def _judge_chains(kept: NDArray[np.float64], latest: NDArray[np.float64], origins: int, precision: float) -> Estimate:
    means = kept.mean(0)
    early, late = (half.mean(0) for half in np.array_split(kept, 2))
    error = float(means.std(ddof=1)) / sqrt(means.size)
    if origins > 1:  # chains of one origin may share a fault, which only the spread between origins shows
        error = max(error, float(means.reshape(origins, -1).mean(1).std(ddof=1)) / sqrt(origins))
    memory = (early - early.mean()) * (late - late.mean())
    remembers = memory.mean() > 2 * memory.std(ddof=1) / sqrt(means.size)
    drifts = abs(late.mean() - early.mean()) > 2.5 * (late - early).std(ddof=1) / sqrt(means.size)
    mixed = bool(not remembers and not drifts and means.var() <= 0.125 * latest.var())
    if not mixed and (spread := float(np.ptp(kept))) < precision:
        mixed, error = True, max(error, float(means.std()), spread / 4)  # it hardly matters where the chains are
    return Estimate(float(means.mean()), error, mixed, latest[np.newaxis], np.ones(1), kept.size / 4)
