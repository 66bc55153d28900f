import numpy as np
import pytest

from reasoner.boxes.estimate import _judge_chains, _Scoreboard


@pytest.mark.parametrize(("sweeps", "excursions", "mixed"), [(20, 4, False), (20, 200, True), (80, 4, True)])
def test_short_chains_are_not_trusted_on_a_few_excursions(sweeps, excursions, mixed):
    kept = np.zeros((sweeps, 64))
    kept.flat[np.random.default_rng(0).choice(kept.size, excursions, replace=False)] = 0.5
    latest = np.array([[[0.0, 0.5] * 32]])
    assert _judge_chains(0, kept, latest, 8, _Scoreboard(1, 0.005)).mixed == mixed
