import json
import os
import signal
from concurrent.futures import ThreadPoolExecutor
from itertools import count, islice
from math import hypot

import numpy as np
import pandas as pd
import pytest
from distributed import Client, LocalCluster

from reasoner import BadInput, Theory, batch
from reasoner.cli import main


def problem(number):
    return {
        "id": number,
        "premises": [f"At least {number % 90 + 1}% of poets sing.", "Jo is a poet."],
        "hypothesis": "Jo sings.",
    }


def answers(results):
    return [(result["id"], result["verdict"], result["probability"]) for result in results]


def through_the_command(capsys, tmp_path, *flags):
    path = tmp_path / "problems.jsonl"
    path.write_text("\n".join(json.dumps(problem(number)) for number in range(30)))
    assert main(["batch", str(path), *flags]) == 0
    return answers(map(json.loads, capsys.readouterr().out.splitlines()))


@pytest.fixture(scope="module")
def cluster():
    with LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as running:
        yield running


def test_threads_and_processes_give_the_same_answers(capsys, tmp_path):
    alone = answers(batch(map(problem, range(30))))
    with ThreadPoolExecutor(3) as threads:
        assert answers(batch(map(problem, range(30)), threads)) == alone
    assert through_the_command(capsys, tmp_path, "--jobs", "2") == alone


def test_a_batch_streams():
    with ThreadPoolExecutor(1) as threads:
        for executor in (None, threads):
            results = batch(map(problem, count()), executor, method="exact")
            assert [result["id"] for result in islice(results, 3)] == [0, 1, 2]
            results.close()


def test_dask_through_the_command(cluster, capsys, tmp_path):
    on_dask = through_the_command(capsys, tmp_path, "--scheduler", cluster.scheduler_address)
    assert on_dask == answers(batch(map(problem, range(30))))


def test_no_problem_is_lost_with_a_dask_worker(cluster):
    with Client(cluster) as client:
        victim = min(client.run(os.getpid).values())
        results = batch(map(problem, range(400)), client.get_executor(pure=False))
        first_half = list(islice(results, 200))
        os.kill(victim, getattr(signal, "SIGKILL", signal.SIGTERM))
        assert answers([*first_half, *results]) == answers(batch(map(problem, range(400))))
        assert victim not in client.run(os.getpid).values()


def test_many_questions_agree_with_each_asked_alone():
    theory = Theory("Most poets sing. No poet is a pilot. Every nurse is a pilot. Jo sings. Bo is taller than Jo.")
    questions = [f"{name} is a {noun}." for name in ("Jo", "Bo", "Mo") for noun in ("poet", "pilot", "nurse")]
    questions += ["Jo sings.", "Most pilots sing.", "There are unicorns.", "Jo is a poet or Bo is a pilot."]
    for question, together in zip(questions, theory.ask_many(questions), strict=True):
        alone = theory.ask(question)
        assert (together.question, together.verdict) == (question, alone.verdict)
        assert together.probability == pytest.approx(alone.probability, abs=5 * hypot(alone.error, together.error))


def test_a_data_frame_is_taken_by_rows():
    frame = pd.DataFrame(
        {
            "id": [7, 8, 9],
            "premise": [np.array(["No poet sings.", "Bo is a poet."]), "Bo sings.", "Bo sings."],
            "premise 2": [np.nan, "Al hums.", pd.NA],
            "hypothesis": ["Bo sings.", "Al hums.", None],
        }
    )
    expected = [(7, "contradicted", 0), (8, "entailed", 1), (9, "unreadable", None)]
    for given in (frame, frame.set_index("id")):
        assert answers(json.loads(json.dumps(list(batch(given))))) == expected


@pytest.mark.parametrize("given", ["problems.csv", problem(1), 3])
def test_what_is_no_list_of_problems(given):
    with pytest.raises(BadInput, match="list of mappings or a DataFrame"):
        batch(given)
