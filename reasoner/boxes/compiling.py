"""The one wait for Numba, which is announced."""

import logging
from functools import cache

from numba.core import event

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
