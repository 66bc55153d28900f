"""The sampler against plain rejection sampling of the same prior, written apart from it."""

from math import hypot

import numpy as np
import pytest

from reasoner import Theory

DRAWS = 400_000


class Worlds:
    def __init__(self, prior="beta", spread=(2, 8), dimensions=2):
        self.random, self.prior, self.spread, self.shape = np.random.default_rng(1), prior, spread, (DRAWS, dimensions)

    def point(self):
        return self.random.random(self.shape)

    def unclipped(self):
        if self.prior == "uniform":
            return np.sort([self.point(), self.point()], axis=0)
        centre, half = self.point(), 0.01 + self.random.beta(*self.spread, self.shape)
        return np.array([centre - half, centre + half])

    def box(self, frame=(0, 1)):
        return frame[0] + np.clip(self.unclipped(), 0, 1) * (frame[1] - frame[0])


def meet(*boxes):
    return np.array([np.max([box[0] for box in boxes], 0), np.min([box[1] for box in boxes], 0)])


def volume(*boxes):
    low, high = meet(*boxes)
    return np.clip(high - low, 0, None).prod(1)


def has(box, point):
    return ((box[0] < point) & (point < box[1])).all(1)


def inside(box, outer):
    return ((outer[0] <= box[0]) & (box[1] <= outer[1])).all(1)


def most(w):
    poets, singers, john = w.box(), w.box(), w.point()
    return (volume(poets, singers) > 0.5 * volume(poets)) & has(singers, john), has(poets, john)


def rivals(w):
    poets, pilots, singers, john = w.box(), w.box(), w.box(), w.point()
    given = (volume(poets, pilots) == 0) & (volume(poets, singers) > 0) & has(pilots, john)
    return given, has(singers, john)


def nested(w):
    artists, singers = w.box(), w.box()
    poets = w.box(artists)
    return volume(artists, singers) > 0.4 * volume(artists), inside(poets, singers)


def not_nested(w):
    artists, poets, john = w.box(), w.box(), w.point()
    return inside(poets, artists) & has(artists, john), has(poets, john)


def two_parents(w):
    artists, writers, john = w.box(), w.box(), w.point()
    return (volume(artists, writers) > 0) & has(artists, john), has(w.box(meet(artists, writers)), john)


def either(w):
    poets, john, mary = w.box(), w.point(), w.point()
    return has(poets, john) | has(poets, mary), has(poets, john) & has(poets, mary)


def cover(w):
    poets, pilots = w.box(), w.box()
    union = volume(poets) + volume(pilots) - volume(poets, pilots)
    return np.ones(DRAWS, bool), volume(poets) > 0.4 * union


def degrees(w):
    (low, high), pilots, john, mary = w.unclipped(), w.box(), w.point(), w.point()
    radius_of_john, radius_of_mary = ((abs(2 * one - low - high) / (high - low)).max(1) for one in (john, mary))
    return has(pilots, john) & (radius_of_john < radius_of_mary), has(pilots, mary)


CASES = [
    (most, "Most poets sing. John sings.", "John is a poet.", {}),
    (most, "Most poets sing. John sings.", "John is a poet.", {"prior": "uniform"}),
    (most, "Most poets sing. John sings.", "John is a poet.", {"dimensions": 1}),
    (rivals, "No poet is a pilot. Some poets sing. John is a pilot.", "John sings.", {}),
    (nested, "Every poet is an artist. Many artists sing.", "Every poet sings.", {}),
    (not_nested, "Every poet is an artist. John is an artist.", "John is a poet.", {"nested": False, "dimensions": 1}),
    (two_parents, "Every poet is an artist and a writer. John is an artist.", "John is a poet.", {}),
    (either, "John is a poet or Mary is a poet.", "John and Mary are poets.", {}),
    (cover, "Everyone is a poet or a pilot.", "Many people are poets.", {}),
    (degrees, "John is a pilot. John is taller than Mary.", "Mary is a pilot.", {}),
]


def deviation(model, premises, question, settings, **wrong):
    given, holds = model(Worlds(**{name: value for name, value in settings.items() if name != "nested"}, **wrong))
    answer = Theory(premises, method="sample", precision=0.002, **settings).ask(question)
    assert answer.error <= 0.002
    return abs(answer.probability - holds[given].mean()) / hypot(answer.error, holds[given].std() / given.sum() ** 0.5)


@pytest.mark.parametrize(("model", "premises", "question", "settings"), CASES)
def test_agrees(model, premises, question, settings):
    assert deviation(model, premises, question, settings) < 4.5


@pytest.mark.parametrize("case", [0, 3, 6])
def test_disagrees_with_a_slightly_wrong_prior(case):
    assert deviation(*CASES[case], spread=(2, 6)) > 4.5


@pytest.mark.parametrize(("case", "settings"), [(0, {}), (3, {}), (4, {}), (5, {"nested": False})])
def test_the_error_is_the_spread_between_seeds(case, settings):
    _, premises, question, _ = CASES[case]
    answers = [Theory(premises, seed=seed, **settings).ask(question) for seed in range(60)]
    spread = np.std([answer.probability for answer in answers], ddof=1)
    assert 0.65 < spread / np.mean([answer.error for answer in answers]) < 1.45
