"""The same problems put to hopsy, to NumPy rejection sampling and to plain Z3."""

import warnings

import numpy as np
import z3

with warnings.catch_warnings():
    warnings.simplefilter("ignore")
    import hopsy


def _polytope(edges, classes):
    """One axis: low and high for each class, then the individual, who is in class 0."""
    size = 2 * classes + 1
    orders = [(2 * at, 2 * at + 1) for at in range(classes)] + [(0, size - 1), (size - 1, 1)]
    orders += [pair for child, parent in edges for pair in ((2 * parent, 2 * child), (2 * child + 1, 2 * parent + 1))]
    rows = np.zeros((len(orders) + 2, size))
    for row, (lower, upper) in enumerate(orders):
        rows[row, [lower, upper]] = 1, -1
    rows[-2, 0], rows[-1, 1] = -1, 1
    return rows, np.r_[np.zeros(len(orders) + 1), 1]


def by_hopsy(edges, classes, steps, seed):
    """Coordinate hit-and-run with every help we can give it: a free interior start, one axis, and no rounding.

    Like ours, it averages the question's conditional probability. The two axes are alike, so the mean is squared.
    """
    rows, bounds = _polytope(edges, classes)
    depth = [0] * classes
    for child, parent in edges:
        depth[child] = max(depth[child], depth[parent] + 1)
    margins = (np.array(depth) + 1) / (2 * max(depth) + 4)
    start = np.r_[np.c_[margins, 1 - margins].ravel(), 0.5]
    chain = hopsy.MarkovChain(hopsy.Problem(rows, bounds), hopsy.UniformCoordinateHitAndRunProposal, start)
    thinning = len(start)
    _, samples = hopsy.sample(chain, hopsy.RandomNumberGenerator(seed), max(10, steps // thinning), thinning)
    kept = samples[0, samples.shape[1] // 10 :]
    return float(np.mean((kept[:, 3] - kept[:, 2]) / (kept[:, 1] - kept[:, 0]))) ** 2


def _boxes(random, count, draws):
    centre, half = random.random((count, draws, 2)), 0.01 + random.beta(2, 8, (count, draws, 2))
    return np.stack([np.clip(centre - half, 0, 1), np.clip(centre + half, 0, 1)], axis=1)


def _volume(*boxes):
    low, high = np.max([box[0] for box in boxes], 0), np.min([box[1] for box in boxes], 0)
    return np.clip(high - low, 0, None).prod(1)


def by_rejection(problem, draws, seed):
    """`problem` is (every, most, no): pairs of classes, not nested. The individual is in class 0; is it in class 1?"""
    random, hits, kept = np.random.default_rng(seed), 0, 0
    classes = 1 + max(at for pairs in problem for pair in pairs for at in pair)
    for start in range(0, draws, 100_000):
        size = min(100_000, draws - start)
        boxes, point = _boxes(random, classes, size), random.random((size, 2))
        has = ((boxes[:2, 0] < point) & (point < boxes[:2, 1])).all(2)
        boxes, asked = boxes[:, :, has[0]], has[1, has[0]]
        alive = np.ones(len(asked), bool)
        for a, b in problem[0]:
            alive &= ((boxes[b, 0] <= boxes[a, 0]) & (boxes[a, 1] <= boxes[b, 1])).all(1)
        for a, b in problem[1]:
            alive &= _volume(boxes[a], boxes[b]) > 0.5 * _volume(boxes[a])
        for a, b in problem[2]:
            alive &= _volume(boxes[a], boxes[b]) == 0
        hits, kept = hits + asked[alive].sum(), kept + alive.sum()
    return hits / kept


def by_z3(edges, exclusions, seconds):
    """Each premise as a quantified formula with its presupposition; a verdict, and a core if it is "unsat"."""
    things, solver = z3.DeclareSort("Thing"), z3.Solver()
    solver.set(timeout=int(1000 * seconds))
    x = z3.Const("x", things)
    holds = {at: z3.Function(f"p{at}", things, z3.BoolSort())(x) for pair in (*edges, *exclusions) for at in pair}
    bodies = [(holds[a], holds[b]) for a, b in edges] + [(holds[a], z3.Not(holds[b])) for a, b in exclusions]
    for number, (subject, body) in enumerate(bodies):
        solver.assert_and_track(z3.And(z3.ForAll(x, z3.Implies(subject, body)), z3.Exists(x, subject)), f"t{number}")
    verdict = solver.check()
    return str(verdict), solver.unsat_core() if verdict == z3.unsat else []
