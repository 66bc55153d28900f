"""The processes or the cluster that `batch` solves its problems on."""

from collections.abc import Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing import active_children
from signal import SIG_IGN, SIGINT, signal

from reasoner import extras
from reasoner.errors import BadInput


@contextmanager
def executor_for(jobs: int, scheduler: str | None) -> Iterator[Executor | None]:
    if jobs < 1 or (scheduler and jobs > 1):
        raise BadInput("--jobs must be at least 1, and cannot be combined with --scheduler")
    if scheduler:
        extras.require("dask", "--scheduler")
        from distributed import Client

        try:
            client = Client(scheduler, timeout=10, set_as_default=False)
        except (OSError, ValueError) as error:
            raise BadInput(f"cannot reach the Dask scheduler at {scheduler}: {error}") from None
        with client:
            yield client.get_executor(pure=False)
    elif jobs > 1:
        with ProcessPoolExecutor(jobs, initializer=signal, initargs=(SIGINT, SIG_IGN)) as pool:
            try:
                yield pool
            except BaseException:
                for child in active_children():
                    child.terminate()  # or Ctrl-C would wait for their problems
                raise
    else:
        yield None
