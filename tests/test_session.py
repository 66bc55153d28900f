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


def test_a_hurried_step_gives_back_the_time_and_drops_what_it_left_unfinished(now):
    cached = kept_in_session(lambda _: [])
    whole = Session(8)
    first = cached(whole.for_yes_or_no)
    with whole.hurried(4):
        assert whole.for_yes_or_no.remaining() == 2
    assert cached(whole.for_yes_or_no) is first
    with whole.hurried(4):
        now[0] += 3
    assert whole.for_yes_or_no.remaining() == 5
    assert cached(whole.for_yes_or_no) is not first
