"""Samples until the spread between independent runs shows the wanted precision.

There are two ways to be sure. Many populations, weighted by their evidence, are right even where worlds cannot
pass between pieces of the region, but only while the weights are even. Long chains need no weights, but must be
seen to forget where they began. No decision here reads the clock, so a seed fixes the result.
"""

from dataclasses import dataclass
from functools import cache
from math import ceil, inf, sqrt
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray

from reasoner.boxes import kernel
from reasoner.boxes.budget import Budget
from reasoner.boxes.populations import NoRoom, Population, Sampler
from reasoner.boxes.program import Program
from reasoner.errors import Undecided
from reasoner.session import Session

POPULATIONS = 32
BINS = 50
_PILOTS = 8
_FIRST_SIZE = 64
_POLYTOPE_CHAINS = 32
_FEW_COORDINATES = 16  # then the draws, and not the mixing, set the cost, and more chains share the overhead
_EASY_SEARCH = -6.0  # the log of the evidence
_FIRST_SWEEPS = 2
_FIRST_CHAIN = 40
_AMPLE_CHAIN = 80
_MOST_SKEW = 2
_FALSE_ALARMS = 0.02275, 0.00621  # for one question, 2 and 2.5 standard errors
_LARGEST_SIZE = 4096
_MOST_CELLS = 1 << 24  # in any one array


@dataclass(frozen=True)
class Estimate:
    """`joint` holds the latest values by question, run, sweep and world; the runs count by `weights`."""

    mean: float
    error: float
    mixed: bool
    question: int
    joint: NDArray[np.float64]
    weights: NDArray[np.float64]
    worlds: float  # how many independent ones stand behind it, at least
    turn: int = 0  # the higher, the later it was made

    @property
    def draws(self) -> NDArray[np.float64]:
        own: NDArray[np.float64] = self.joint[self.question]
        return own

    @property
    def draw_weights(self) -> NDArray[np.float64]:
        return np.repeat(self.weights / self.draws[0].size, self.draws[0].size).astype(np.float64, copy=False)

    @property
    def all_or_none(self) -> bool:
        return bool(((self.draws == 0) | (self.draws == 1)).all())

    def quantiles(self, *levels: float) -> list[float]:
        order = np.argsort(self.draws, axis=None)
        reached = np.cumsum(self.draw_weights[order])
        return [float(self.draws.flat[order[np.searchsorted(reached, level * reached[-1])]]) for level in levels]

    def histogram(self) -> tuple[float, ...]:
        """The probability of each of `BINS` equal steps from 0 to 1."""
        return tuple(np.histogram(self.draws.clip(0, 1).ravel(), BINS, (0, 1), weights=self.draw_weights)[0].tolist())


@cache
def _alarm_limits(questions: int) -> tuple[float, ...]:
    """In standard errors. Among many questions one would always raise a false alarm, so they share the chance of it."""
    return tuple(-NormalDist().inv_cdf(chance / questions) for chance in _FALSE_ALARMS)


class _Scoreboard:
    """The best estimate so far for each question. One that is good enough is final."""

    def __init__(self, questions: int, precision: float) -> None:
        self.precision = precision
        self.best: dict[int, Estimate] = {}
        self.pending = list(range(questions))
        self.turn = 0
        self.memory_limit, self.drift_limit = _alarm_limits(questions)

    def shortfall(self, error: float) -> float:
        """How many times the samples it would take to reach the precision; capped, so that it cannot overflow."""
        return min(error / self.precision, 1e6) ** 2

    def enter(self, estimates: list[Estimate]) -> list[Estimate]:
        """Takes one estimate for each pending question, and gives back those that fall short."""
        short = {}
        for question, current in zip(self.pending, estimates, strict=True):
            self.best[question] = min(self.best.get(question, current), current, key=lambda e: (not e.mixed, e.error))
            if not current.mixed or current.error > self.precision:
                short[question] = current
        self.pending = list(short)
        self.turn += 1
        return list(short.values())


def estimate(
    program: Program,
    precision: float,
    seed: int,
    session: Session,
    patience: int = 1,
    unjudged: int = 0,
    budget: Budget | None = None,
) -> list[Estimate]:
    """For each question the first estimate that is precise enough, or the best when time runs out.

    The last `unjudged` questions get none: they are only recorded, in `joint`. The `budget` holds until all have mixed;
    or until there are worlds in a polytope, where they surely will.
    """
    board, size = _Scoreboard(len(program.questions) - unjudged, precision), _FIRST_SIZE * patience
    will_mix, charged = False, 0.0

    def after_run(worlds: int) -> None:
        nonlocal charged
        waiting = [board.best.get(question) for question in board.pending]
        errors = [best.error for best in waiting if best and best.mixed]
        if budget and not will_mix and len(errors) < len(waiting):
            work, sweep = program.work()
            budget.spend((work - charged) * worlds, sweep, len(program.variables), has_room=bool(board.best))
            charged = work
        session.watcher.sampling(1 / max(1.0, board.shortfall(max(errors))) if errors else 0.0)

    try:
        if program.is_polytope:
            chains = _POLYTOPE_CHAINS * (2 if program.coordinates <= _FEW_COORDINATES else 1)
            sampler = Sampler(program, chains * patience, seed, session, after_run)
            origin, will_mix = sampler.spread_out(), True
            # After a hard search all the worlds have the same few ancestors, and could share a dead end.
            if len(program.orders) or origin.evidence > _EASY_SEARCH:
                _by_chains(sampler, [origin], board, inf)
        while board.pending:
            sampler = Sampler(program, size, seed, session, after_run)
            last_size = size >= _LARGEST_SIZE or 8 * size * program.mirror > _MOST_CELLS
            populations = [sampler.found(_FIRST_SWEEPS) for _ in range(_PILOTS)]
            unevenness = float(np.var([population.evidence for population in populations]))
            if unevenness < 1.5:
                populations += [sampler.found(_FIRST_SWEEPS) for _ in range(POPULATIONS - _PILOTS)]
                _by_evidence(sampler, populations, board)
            # The less that larger populations promise, the longer the chains get.
            _by_chains(sampler, populations[:_PILOTS], board, inf if last_size else 256 * max(1, unevenness))
            size *= 4
    except (Undecided, NoRoom):
        if not board.best:
            raise
    return list(board.best.values())


def _by_evidence(sampler: Sampler, populations: list[Population], board: _Scoreboard) -> None:
    evidence = np.array([population.evidence for population in populations])
    weights = np.exp(evidence - evidence.max())
    weights /= weights.sum()
    effective = float(1 / (weights @ weights))
    if effective < len(populations) / 3:
        return
    totals, done, expected = np.zeros((sampler.questions, len(populations))), 0, inf
    while True:
        draws = np.stack([population.draws for population in populations], axis=1)
        totals += draws.sum((2, 3)) / sampler.size
        done += draws.shape[2]
        means = totals @ weights / done
        shifts = weights * (totals / done - means[:, np.newaxis]) / (1 - weights)  # the jackknife
        errors = np.sqrt((shifts**2).sum(1) * (1 - 1 / len(populations))) * _student(effective)
        worlds = effective * sampler.size
        short = board.enter(
            [
                Estimate(float(means[q]), float(errors[q]), True, q, draws, weights, worlds, board.turn)
                for q in board.pending
            ]
        )
        error = max((result.error for result in short), default=0.0)
        if not short or error > 1.5 * expected:
            return  # done, or longer runs no longer help
        wanted = ceil(done * (min(1.2 * board.shortfall(error), 8.0) - 1))
        sweeps = max(1, min(wanted, _MOST_CELLS // (totals.size * sampler.size)))
        expected = min(expected, error) * sqrt(done / (done + sweeps))
        for population in populations:
            sampler.run(population, sweeps)


def _by_chains(sampler: Sampler, origins: list[Population], board: _Scoreboard, longest: float) -> None:
    """Each world is a chain. The first quarter of every chain is left out, and after a hard search the first half.

    Once chains from one origin have mixed, all their later sweeps count.
    """
    chains, cells = sampler.mingle(origins), sampler.questions * sampler.size
    blocks, per_block = chains.draws, 1  # means over blocks of sweeps, so that memory is bounded
    done, length, burn_in, has_mixed = 0, _FIRST_CHAIN, 0, False
    while board.pending and done * per_block < longest:
        sampler.run(chains, max(1, min(length - done, _MOST_CELLS // (cells * per_block))) * per_block)
        blocks = np.concatenate([blocks, _means_of(chains.draws, per_block)], axis=1) if done else chains.draws
        done = blocks.shape[1]
        burn_in = done // 2 if len(origins) > 1 else burn_in if has_mixed else done // 4
        judged = [_judge_chains(q, blocks[q, burn_in:], chains.draws, len(origins), board) for q in board.pending]
        has_mixed = all(estimate.mixed for estimate in judged)
        growth = [min(1.1 * board.shortfall(result.error), 8) if result.mixed else 2 for result in board.enter(judged)]
        length = ceil(done * max([1.2, *growth]))
        if done > 1024:
            blocks = _means_of(blocks[:, done % 2 :], 2)
            per_block, length, done, burn_in = 2 * per_block, length // 2, done // 2, ceil(burn_in / 2)


def _student(runs: float) -> float:
    """An error taken from few runs is itself uncertain: this is the spread of Student's t."""
    return sqrt((runs - 1) / (runs - 3))


def _means_of(draws: NDArray[np.float64], sweeps: int) -> NDArray[np.float64]:
    return draws if sweeps == 1 else draws.reshape(len(draws), -1, sweeps, draws.shape[2]).mean(2)


def _judge_chains(
    question: int, kept: NDArray[np.float64], latest: NDArray[np.float64], origins: int, board: _Scoreboard
) -> Estimate:
    chains = kept.shape[1]
    scratch = np.empty((3, chains))
    (mean, spread), memory, drift, (_, spread_of_draws) = kernel.diagnose(kept, latest[question].ravel(), scratch)
    means, root = scratch[0], sqrt(chains - 1)
    error = spread / root * _student(chains)
    if origins > 1:  # chains of one origin may share a fault, which only the spread between origins shows
        error = max(error, float(means.reshape(origins, -1).mean(1).std()) / sqrt(origins - 1))
    forgets = memory[0] * root <= board.memory_limit * memory[1]
    settled = forgets and abs(drift[0]) * root <= board.drift_limit * drift[1]
    mixed = settled and spread**2 <= (0.05 if origins > 1 else 0.125) * spread_of_draws**2
    if not mixed and origins > 1 and (extent := float(np.ptp(kept))) < board.precision:
        mixed, error = True, max(error, spread, extent / 4)  # it hardly matters where the chains are
    elif mixed and origins > 1 and len(kept) < _AMPLE_CHAIN and np.ptp(kept) >= board.precision:
        # Where a few chains' excursions make the mean, a run that has had too few shows a small error as well.
        mixed = abs(float(((means - mean) ** 3).mean())) <= _MOST_SKEW * spread**3
    return Estimate(mean, error, mixed, question, latest[:, np.newaxis], np.ones(1), kept.size / 4, board.turn)
