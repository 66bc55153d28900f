"""The processes or the cluster that `batch` solves its problems on."""

import logging
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing import active_children
from signal import SIG_IGN, SIGINT, signal
from time import monotonic
from typing import Any, NamedTuple

from reasoner import extras
from reasoner.errors import BadInput, Undecided


class Workers(NamedTuple):
    """`watch` raises if it is no use waiting for them."""

    executor: Executor | None
    watch: Callable[[], None] = lambda: None


@contextmanager
def workers_for(jobs: int, scheduler: str | None, patience: float) -> Iterator[Workers]:
    """`patience` is how many seconds a cluster may be without workers."""
    if jobs < 1 or (scheduler and jobs > 1):
        raise BadInput("--jobs must be at least 1, and cannot be combined with --scheduler")
    if scheduler:
        extras.require("dask", "--scheduler")
        from distributed import Client

        logging.getLogger("distributed.client").setLevel(logging.CRITICAL)  # or a lost scheduler logs a traceback
        try:
            client = Client(scheduler, timeout=10, set_as_default=False)
        except (OSError, ValueError) as error:
            raise BadInput(f"cannot reach the Dask scheduler at {scheduler}: {error}") from None
        with client:
            try:
                yield Workers(client.get_executor(pure=False), _Cluster(client, scheduler, patience).watch)
            except Undecided as error:
                if any(sign in str(error) for sign in ("ModuleNotFoundError", "ImportError", "deserializ")):
                    advice = "Install the same version of english-reasoner on the scheduler and on every worker."
                    raise BadInput(f"{str(error).splitlines()[0].partition('. ')[0]}\n  {advice}") from None
                raise
    elif jobs > 1:
        with ProcessPoolExecutor(jobs, initializer=signal, initargs=(SIGINT, SIG_IGN)) as pool:
            try:
                yield Workers(pool)
            except BaseException:
                for child in active_children():
                    child.terminate()  # or Ctrl-C would wait for their problems
                raise
    else:
        yield Workers(None)


class _Cluster:
    def __init__(self, client: Any, address: str, patience: float) -> None:
        self._client, self._address, self._patience = client, address, patience
        self._empty_since: float | None = None

    def watch(self) -> None:
        """A cluster that scales on demand has no workers at first, so that alone is no error."""
        if self._client.status != "running":
            raise Undecided(f"the Dask scheduler at {self._address} has stopped")
        if self._client.nthreads():
            self._empty_since = None
        elif self._empty_since is None:
            self._empty_since = monotonic()
            logging.getLogger("reasoner").info(
                f"the cluster has no workers; waiting up to {self._patience:g} s for one"
            )
        elif monotonic() - self._empty_since > self._patience:
            raise Undecided(f"the cluster at {self._address} had no workers for the timeout of {self._patience:g} s")
