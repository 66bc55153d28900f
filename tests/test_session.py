import gc
import weakref

import pytest

from reasoner import Undecided, session
from reasoner.session import Session, kept_in_session


@pytest.fixture
def now(monkeypatch):
    time = [100.0]
    monkeypatch.setattr(session, "monotonic", lambda: time[0])
    return time


def test_a_stopped_clock_delays_every_deadline_of_the_call(now):
    whole = Session(10)
    now[0] += 2
    half = whole.share(2)
    with half.clock.stopped():
        now[0] += 50
    assert (whole.remaining(), whole.for_yes_or_no.remaining(), half.remaining()) == (8, 8, 4)
    now[0] += 8
    with pytest.raises(Undecided, match="timeout of 10 s"):
        whole.for_yes_or_no.check()


def test_a_cache_belongs_to_its_session_and_does_not_keep_it_alive():
    @kept_in_session
    def holder(owner, key):
        return [owner, key]

    one, other = Session(1), Session(1)
    assert holder(one, "a") is holder(one, "a")
    assert holder(one, "a") is not holder(other, "a")
    watched = weakref.ref(one)
    gc.disable()
    try:
        del one
        assert watched() is None
    finally:
        gc.enable()
