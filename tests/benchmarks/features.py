"""Wall-clock time of each feature, through the API and the command, on generated inputs."""

import json
import subprocess
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from generated import inclusions, shape, siblings, topics, word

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
        asked = [timed(theory.ask, question) for question in questions[: 5 if len(premises) <= 200 else 2]]
        label += " (ask timed out)" * any(answer.probability is None for _, answer in asked)
        one = median(seconds for seconds, answer in asked if answer.verdict == "open")
        sharing, _ = timed(theory.share, f"{word(1)}s", f"are {word(3)}s")
        many = timed(theory.ask_many, questions)[0] if len(questions) == 100 and len(premises) <= 200 else ""
        yield label, len(premises), reading, checking, one, sharing, many, many and many / one


def reasoner(*arguments):
    return subprocess.run(
        [sys.executable, "-m", "reasoner", *map(str, arguments)], capture_output=True, check=True
    ).stdout


def command(seed):
    yield "whole process, s", "read", "check", "ask", "how many"
    with TemporaryDirectory() as folder:
        for label, (premises, questions), repeats in (
            ("40 premises", topics(0.2, seed), 5),
            ("200 premises", topics(1, seed), 3),
            ("80,000 premises", taxonomy(80_000, seed), 1),
        ):
            path = Path(folder, "theory.txt")
            path.write_text("\n".join(premises))
            how_many = f"How many {word(1)}s are {word(3)}s?"
            calls = ("read", path), ("check", path), ("ask", path, questions[0]), ("ask", path, how_many)
            yield label, *(median(timed(reasoner, *call)[0] for _ in range(repeats)) for call in calls)


def batches(seed):
    yield "problems", "one job, s", "two jobs, s", "ratio"
    problems = [topics(0.1, 1000 * seed + at) for at in range(1200)]
    with TemporaryDirectory() as folder:
        path = Path(folder, "problems.jsonl")
        path.write_text(
            "\n".join(json.dumps({"premises": stated, "hypothesis": asked[0]}) for stated, asked in problems)
        )
        (one, first), (two, second) = (timed(reasoner, "batch", path, "--jobs", jobs) for jobs in (1, 2))
    answers = [[json.loads(line) | {"seconds": 0} for line in output.splitlines()] for output in (first, second)]
    assert answers[0] == answers[1]
    yield len(problems), one, two, one / two
