"""CPU time to the same standard error, or to a verdict, beside each peer."""

from statistics import geometric_mean, mean, stdev
from time import process_time

import peers
from generated import inclusions, shape, word

from reasoner import Theory
from reasoner.boxes.estimate import estimate
from reasoner.boxes.fitting import pose_together
from reasoner.boxes.model import build
from reasoner.boxes.program import assemble
from reasoner.logic.analysis import consistency
from reasoner.session import Session

ERROR = 0.005


def time_to_error(run, runs):
    """Seconds for one run, scaled to where the spread between independent runs is `ERROR`; and their mean."""
    run(runs)
    started = process_time()
    results = [run(seed) for seed in range(runs)]
    return (process_time() - started) / runs, stdev(results), mean(results)


def tuned(run, effort, runs):
    """A peer has no stopping rule, so it is given for free the effort that just reaches the error."""
    for _ in range(2):
        seconds, spread, value = time_to_error(lambda seed, effort=effort: run(effort, seed), runs)
        effort = int(effort * min(max((spread / ERROR) ** 2, 0.1), 30))
    return seconds * (spread / ERROR) ** 2, value


def ours(premises, runs, **settings):
    """From constraints to estimate, with its own stopping rule. Any spread above the error counts against it."""
    theory, session = Theory([*premises, f"Bo is a {word(0)}.", f"Bo is a {word(1)}."], **settings), Session(3600)
    *stated, asked = (premise.formula for premise in theory.premises)
    granted = [one.formula for premise in theory.premises for one in premise.presuppositions]
    problem = pose_together([build([*stated, *granted], asked, False, session)], theory.settings, session)

    def run(seed):
        conditions = [requirement.condition for requirement in problem.requirements]
        program = assemble(problem.circuit, conditions, problem.weights, problem.values)
        return estimate(program, ERROR, seed, session)[0].mean

    seconds, spread, value = time_to_error(run, runs)
    return seconds * max(1, (spread / ERROR) ** 2), value


def hopsy(seed):
    yield "problem", "ours, ms", "hopsy, ms", "ratio", "our estimate", "hopsy's"
    ratios = []
    for kind, size in (
        ("chain", 1),
        ("chain", 4),
        ("chain", 10),
        ("chain", 20),
        ("tree", 6),
        ("tree", 20),
        ("diamonds", 3),
        ("diamonds", 12),
    ):
        edges = shape(kind, size, seed)
        mine, value = ours(inclusions(edges), 100, prior="uniform", nested=False)
        theirs, other = tuned(lambda steps, seed, e=edges, n=size + 1: peers.by_hopsy(e, n, steps, seed), 50_000, 100)
        ratios.append(theirs / mine)
        yield f"{kind} of {size}", 1000 * mine, 1000 * theirs, ratios[-1], value, other
    yield "geometric mean", "", "", geometric_mean(ratios), "", ""


def rejection(_):
    yield "problem, not nested", "ours, ms", "rejection, ms", "ratio", "our estimate", "rejection's"
    ratios = []
    for label, problem in {
        "most": ([], [(0, 1)], []),
        "every": ([(1, 0)], [], []),
        "most, no": ([], [(0, 2)], [(1, 2)]),
        "most, most": ([], [(0, 2), (2, 1)], []),
        "every, most": ([(0, 2)], [(2, 1)], []),
    }.items():
        forms = "Every {} is a {}.", "Most {}s are {}s.", "No {} is a {}."
        premises = [form.format(word(a), word(b)) for form, pairs in zip(forms, problem, strict=True) for a, b in pairs]
        mine, value = ours(premises, 40, nested=False)
        seconds, spread, other = time_to_error(lambda seed, p=problem: peers.by_rejection(p, 200_000, seed), 40)
        theirs = seconds * (spread / ERROR) ** 2
        ratios.append(theirs / mine)
        yield label, 1000 * mine, 1000 * theirs, ratios[-1], value, other
    yield "geometric mean", "", "", geometric_mean(ratios), "", ""


def z3(seed):
    yield "premises", "ours, ms", "plain Z3, ms", "ratio", "Z3's verdict"
    for size in (1000, 3000):
        edges = shape("tree", size, seed)
        for exclusions in ([], [(size, 0)]):
            clash = [f"No {word(a)} is a {word(b)}." for a, b in exclusions]
            premises = Theory([*inclusions(edges), *clash]).premises
            started = process_time()
            outcome = consistency.check(premises, Session(60))
            mine = process_time() - started
            assert isinstance(outcome, consistency.Conflict) == bool(exclusions)
            verdict, _ = peers.by_z3(edges, exclusions, 20)
            theirs = process_time() - started - mine
            yield f"{size}{', with a conflict' * len(exclusions)}", 1000 * mine, 1000 * theirs, theirs / mine, verdict
