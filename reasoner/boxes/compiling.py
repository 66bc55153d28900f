"""The one wait for Numba, which is announced."""

import logging
from functools import cache

import numpy as np
from numba.core import event

from reasoner.boxes import kernel
from reasoner.boxes.circuit import Circuit
from reasoner.boxes.populations import Sampler
from reasoner.boxes.program import assemble
from reasoner.session import Session


class _Announcer(event.Listener):  # type: ignore[misc]
    said = False

    def on_start(self, _: object) -> None:
        if not self.said:
            logging.getLogger("reasoner").info("compiling the sampler; this takes about ten seconds, once")
        self.said = True

    def on_end(self, _: object) -> None:
        pass


@cache
def ensure_compiled() -> None:
    session = Session(3600)
    circuit = Circuit(session)
    with event.install_listener("numba:compile", _Announcer()):
        Sampler(assemble(circuit, [], [], [circuit.point()]), 1, 0, session).found(0)
        kernel.untangle(np.zeros((0, 2), np.int64), np.zeros((1, 1)), np.zeros(2, np.uint64))
        kernel.diagnose(np.zeros((2, 1)), np.zeros(1), np.zeros((3, 1)))
