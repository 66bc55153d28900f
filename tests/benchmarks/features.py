"""Wall-clock time of each feature, through the API and the command, on generated inputs."""

import json
import subprocess
import sys
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from generated import inclusions, policy, shape, siblings, topics, word

from reasoner import Theory


def timed(step, *arguments, **keywords):
    started = perf_counter()
    result = step(*arguments, **keywords)
    return perf_counter() - started, result


def taxonomy(size, seed):
    return inclusions(shape("tree", size, seed)), [
        f"Most {word(size - at)}s are {word(size // 2)}s." for at in range(100)
    ]


def sizes(seed):
    yield "theory", "premises", "read, s", "check, s", "open ask, s", "share, s", "100 questions, s", "100 / one"
    for label, (premises, questions) in {
        "topics": topics(0.2, seed),
        "topics, as in the target": topics(1, seed),
        "topics, ten times": topics(10, seed),
        "30 exclusive siblings": siblings(30),
        "300 exclusive siblings": siblings(300),
        "taxonomy": taxonomy(80_000, seed),
    }.items():
        reading, theory = timed(Theory, premises, precision=0.01, timeout=30)
        checking, report = timed(theory.check)
        assert report.consistent
        asked = [timed(theory.ask, question) for question in questions[: 2 if len(premises) > 40_000 else 25]]
        assert all(answer.probability is not None for _, answer in asked)
        one = median(seconds for seconds, answer in asked if answer.verdict == "open")
        sharing, _ = timed(theory.share, f"{word(1)}s", f"are {word(3)}s")
        many = timed(theory.ask_many, questions)[0] if len(questions) == 100 and len(premises) <= 200 else ""
        yield label, len(premises), reading, checking, one, sharing, many, many and many / one


def _cases(seed):
    for premises, questions in (topics(0.1, seed), topics(0.2, seed), topics(1, seed), taxonomy(80_000, seed)):
        somes = [one for one in premises if one.startswith(("Every", "Some", "Most"))]
        clashing = [*premises, *(f"It is not the case that {one[0].lower()}{one[1:]}" for one in somes[-3:])]
        theory = Theory(premises, precision=0.01)
        verdicts = {theory.verdict(one): one for one in reversed([*questions[:20], premises[-1]])}
        yield premises, clashing, verdicts["open"], verdicts["entailed"]


def inspection(seed):
    yield "premises", "proof", "explain open", "consequences", "all conflicts", "redundant", "100 worlds", "export"
    for premises, clashing, unsettled, entailed in _cases(seed):
        theory, report = Theory(premises, precision=0.01), Theory(clashing).check()
        steps = (
            *(theory.ask(entailed).explain, theory.ask(unsettled).explain, theory.consequences),
            *(partial(getattr, report, "conflicts"), partial(theory.check, redundant=True)),
            *(len(premises) <= 2000 and partial(theory.sample, 100), theory.export),
        )
        yield len(premises), *(timed(step)[0] if step else "" for step in steps)


def policies(seed):
    yield "rules", "open ask", "explain", "slowest explain", "consequences"
    for at in range(3):
        premises, questions = policy(40, seed + at)
        theory = Theory(premises)
        asked = [
            pair for pair in (timed(theory.ask, question) for question in questions[:8]) if pair[1].verdict == "open"
        ]
        explaining = [timed(answer.explain)[0] for _, answer in asked]
        yield (
            40,
            median(seconds for seconds, _ in asked),
            median(explaining),
            max(explaining),
            timed(theory.consequences)[0],
        )


def reasoner(*arguments):
    """Its output, and its peak memory in MB."""
    call = ["time", "-f", "%M", sys.executable, "-m", "reasoner", *map(str, arguments)]  # GNU time
    done = subprocess.run(call, capture_output=True)
    assert done.returncode <= 1, done.stderr  # 1 is for a conflict
    return done.stdout, int(done.stderr.split()[-1]) / 1000


def command(seed):
    yield "premises", "read", "check", "open ask", "how many", "ask --explain", "consequences"
    with TemporaryDirectory() as folder:
        for premises, _, unsettled, _ in _cases(seed):
            path = Path(folder, "theory.txt")
            path.write_text("\n".join(premises))
            calls = (
                *(("read", path), ("check", path), ("ask", path, unsettled)),
                ("ask", path, f"How many {word(1)}s are {word(3)}s?"),
                *(("ask", path, unsettled, "--explain"), ("consequences", path)),
            )
            repeats = [5 if len(premises) <= 40 else 1] * 4 + [1, 1]
            yield (
                len(premises),
                *(
                    median(timed(reasoner, *call)[0] for _ in range(times))
                    for call, times in zip(calls, repeats, strict=True)
                ),
            )


def memory(seed):
    yield "whole process", "size", "peak, MB", "ten times the size, MB"
    with TemporaryDirectory() as folder:
        path = Path(folder, "input")

        def asking(premises, questions):
            path.write_text("\n".join(premises))
            theory = Theory(premises)
            unsettled = next(one for one in questions if theory.verdict(one) == "open")
            return reasoner("ask", path, unsettled, "--precision", 0.01, "--timeout", 30)[1]

        def batching(size):
            problems = (
                {"premises": inclusions([(at, at + 1)]), "hypothesis": inclusions([(at, at + 1)])[0]}
                for at in range(size)
            )
            path.write_text("\n".join(map(json.dumps, problems)))
            return reasoner("batch", path)[1]

        yield "ask, topics", "200 premises", asking(*topics(1, seed)), asking(*topics(10, seed))
        yield "ask, siblings", "30 classes", asking(*siblings(30)), asking(*siblings(300))
        yield "ask, taxonomy", "8,000 premises", asking(*taxonomy(8000, seed)), asking(*taxonomy(80_000, seed))
        yield "batch", "20,000 problems", batching(20_000), batching(200_000)


def batches(seed):
    yield "problems", "one job, s", "two jobs, s", "ratio"
    problems = [topics(0.1, 1000 * seed + at) for at in range(1200)]
    with TemporaryDirectory() as folder:
        path = Path(folder, "problems.jsonl")
        path.write_text(
            "\n".join(json.dumps({"premises": stated, "hypothesis": asked[0]}) for stated, asked in problems)
        )
        (one, first), (two, second) = (timed(reasoner, "batch", path, "--jobs", jobs) for jobs in (1, 2))
    answers = [[json.loads(line) | {"seconds": 0} for line in output.splitlines()] for output, _ in (first, second)]
    assert answers[0] == answers[1]
    yield len(problems), one, two, one / two
