import numpy as np
import pytest

from reasoner import BadInput, Inconsistent, Theory


def inside(points, boxes):
    return ((boxes[:, 0] <= points) & (points <= boxes[:, 1])).all(1)


def volume(*boxes):
    return (np.min([box[:, 1] for box in boxes], 0) - np.max([box[:, 0] for box in boxes], 0)).clip(0).prod(1)


@pytest.mark.parametrize("dimensions", [1, 2, 3])
def test_every_world_meets_the_premises_and_together_they_give_the_probability(dimensions):
    theory = Theory(
        "Every poet is an artist. Most artists sing. Jo is an artist. Jo is not a poet.", dimensions=dimensions
    )
    worlds = theory.sample(3000)
    poet, artist, sings, jo = *(worlds.boxes[word] for word in ("poet", "artist", "sings")), worlds.points["Jo"]
    assert (len(worlds), poet.shape, jo.shape) == (3000, (3000, 2, dimensions), (3000, dimensions))
    assert np.allclose(volume(poet, artist), volume(poet))
    assert (volume(artist, sings) >= volume(artist) / 2 - 1e-12).all()
    assert (inside(jo, artist) & ~inside(jo, poet)).all()
    assert inside(jo, sings).mean() == pytest.approx(theory.ask("Jo sings.").probability, abs=0.05)
    assert len(np.unique(jo[:, 0])) == 3000


def test_individuals_keep_to_covers_and_comparisons():
    worlds = Theory("Every student is a poet or a farmer. Jo is a student. Jo is taller than Bo. Bo is tall.").sample(
        200
    )
    jo, bo = worlds.points["Jo"], worlds.points["Bo"]
    assert (inside(jo, worlds.boxes["poet"]) | inside(jo, worlds.boxes["farmer"])).all()
    assert (inside(jo, worlds.boxes["tall"]) & inside(bo, worlds.boxes["tall"])).all()


def test_split_predicates_have_numbered_boxes():
    overlaps = "Some poets are farmers. Some farmers are pilots. Some poets are pilots. "
    worlds = Theory(overlaps + "No poet who is a farmer is a pilot.").sample(5)
    assert {"poet", "poet (2)"} <= worlds.boxes.keys()
    assert "union of 2" in worlds.notes[0]


def test_the_seed_fixes_the_worlds():
    first, again, other = (Theory("Jo is a poet.", seed=seed).sample(5).points["Jo"] for seed in (0, 0, 1))
    assert (first == again).all()
    assert (first != other).all()


def test_refusals():
    for size in (0, 2.5, True, 10**12):
        with pytest.raises(BadInput, match="number of worlds"):
            Theory("Jo sings.").sample(size)
    with pytest.raises(Inconsistent):
        Theory.from_file("access").sample(1)
