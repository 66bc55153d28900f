"""A Dask cluster that cannot do the work gives one message."""

import subprocess
import sys
from contextlib import contextmanager

import pytest

SERVER = """
import asyncio, sys
from distributed import Scheduler, Worker

async def serve(workers, lacks_package, stops):
    if lacks_package:
        sys.modules["reasoner"] = None
    async with Scheduler(host="127.0.0.1", port=0, dashboard_address="127.0.0.1:0") as scheduler:
        started = [await Worker(scheduler.address, dashboard_address="127.0.0.1:0") for _ in range(workers)]
        print(scheduler.address, flush=True)
        while not (stops and scheduler.tasks):
            await asyncio.sleep(0.05)
        if stops == "dies":
            __import__("os")._exit(1)

asyncio.run(serve(*{}))
"""


@contextmanager
def cluster(*arguments):
    command = [sys.executable, "-c", SERVER.format(arguments)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            yield server.stdout.readline().strip()
        finally:
            server.kill()


@pytest.mark.parametrize(
    ("arguments", "timeout", "status", "messages"),
    [
        ((0, False, None), 1, 3, ["no workers; waiting up to 1 s", "had no workers for the timeout"]),
        ((0, False, "closes"), 60, 3, ["problems from 1 on were not solved"]),
        ((0, False, "dies"), 60, 3, ["problems from 1 on were not solved"]),
        ((1, True, None), 60, 2, ["Install the same version of english-reasoner"]),
    ],
    ids=["no workers", "scheduler closes", "scheduler dies", "no package"],
)
def test_a_cluster_that_cannot_work(arguments, timeout, status, messages):
    with cluster(*arguments) as address:
        command = [sys.executable, "-m", "reasoner", "batch", "-", "--scheduler", address, "--timeout", str(timeout)]
        problem = '{"premises": "Jo sings.", "hypothesis": "Jo sings."}'
        done = subprocess.run(command, input=problem, capture_output=True, text=True, check=False)
    assert (done.returncode, done.stdout) == (status, ""), done.stderr
    assert "Traceback" not in done.stderr
    assert all(message in done.stderr for message in messages), done.stderr
