"""Bayesian networks, beside ProbLog. Each side goes from its own text to the probability."""

from statistics import geometric_mean, median

from features import timed
from generated import in_english, network

from reasoner import Theory

NETWORKS = 9  # of each size
ENGINES = "ddnnf", "sdd"  # ProbLog's default, which runs dsharp; and its default where PySDD is installed


def in_problog(rows, observed, asked):
    def literal(event, value):
        return f"e{event}" if value else f"\\+e{event}"

    lines = []
    for event, parents, percent in rows:
        body = ", ".join(literal(*parent) for parent in parents.items())
        lines.append(f"{percent / 100}::e{event}{' :- ' * bool(body)}{body}.")
    lines += [f"evidence(e{event}, {str(value).lower()})." for event, value in observed.items()]
    return "\n".join([*lines, f"query(e{asked})."])


def by_problog(program, engine):
    from problog import get_evaluatable
    from problog.program import PrologString

    (probability,) = get_evaluatable(engine).create_from(PrologString(program)).evaluate().values()
    return probability


def _seconds(problem):
    """Of our reading and asking, and of each of ProbLog's engines. All must agree on the answer."""
    premises, question = in_english(*problem)
    reading, theory = timed(Theory, premises)
    asking, answer = timed(theory.ask, question)
    theirs = [timed(by_problog, in_problog(*problem), engine) for engine in ENGINES]
    assert all(abs(float(answer.exact) - probability) < 1e-9 for _, probability in theirs)
    return reading + asking, asking, *(seconds for seconds, _ in theirs)


def problog(seed):
    yield "variables", "ours, ms", "of which `ask`", "d-DNNF, ms", "SDD, ms", "ratio to d-DNNF", "ratio to SDD"
    _seconds(network(3, -1))
    for size in (5, 10, 20, 30, 50):
        runs = [_seconds(network(size, 1000 * seed + 100 * at + size)) for at in range(NETWORKS)]
        ratios = (geometric_mean(run[at] / run[0] for run in runs) for at in (2, 3))
        yield size, *(1000 * median(column) for column in zip(*runs, strict=True)), *ratios
