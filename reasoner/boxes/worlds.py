"""Whole worlds, with every box and every individual in its place."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from reasoner.boxes.algebra import TooIntricate, largest_terms
from reasoner.boxes.circuit import Value
from reasoner.boxes.fitting import NO_ROOM, lay_out, leeway_notes, sample, with_leeway, with_lemmas
from reasoner.boxes.layout import Leeway
from reasoner.boxes.model import BoxModel, build
from reasoner.boxes.problem import Problem, pose
from reasoner.errors import Undecided
from reasoner.logic.formulas import TRUE, And, Formula, Name, Of, Some, conjoin, negate
from reasoner.logic.structure import free_variables, hoist, symbols, units
from reasoner.session import Session
from reasoner.settings import Settings

Reals = NDArray[np.float64]

_PRECISION = 0.02  # of each box's mean volume, in one run of the sampler
_THINNING = 8  # draws that are made for each one kept


@dataclass(frozen=True)
class Placements:
    """A region is a unit or its denial; its array is by world, box, low or high, and axis."""

    boxes: dict[Formula, Reals]
    points: dict[Name, Reals]
    notes: list[str]


def place(sentences: Sequence[Formula], size: int, settings: Settings, session: Session) -> Placements:
    spoken_of = dict.fromkeys(
        unit for sentence in sentences for unit in units(hoist(sentence)) if free_variables(unit) == {0}
    )
    names = list(dict.fromkeys(name for sentence in sentences for name in symbols(sentence) if isinstance(name, Name)))
    everything = And((*map(Some, spoken_of), *(Of(name, TRUE) for name in names)))  # asked, so that nothing is pruned
    sentences = with_lemmas(sentences, everything, session)
    random = np.random.default_rng(settings.seed)

    def attempt(model: BoxModel, leeway: Leeway) -> Placements:
        layout = lay_out([model], settings, session, leeway)
        problem, space = pose(layout, []), layout.space
        regions = [_boxed(model, unit) for unit in spoken_of if _is_drawn(model, unit)]
        pieces = {region: largest_terms(layout.outline(region)) for region in regions}
        homes = {name: layout.region(conjoin(problem.known[name])) for name in names if name not in problem.placed}
        ends = {
            term: [space.ends(term, axis)[side] for side in (0, 1) for axis in space.axes]
            for terms in (*pieces.values(), *homes.values())
            for term in terms
        }
        points = {name: layout.point(name) for name in names if name in problem.placed}
        values = tuple(dict.fromkeys(value for row in (*ends.values(), *points.values()) for value in row))
        volumes = tuple(space.volume({term: 1}) for term in ends) or (space.circuit.one,)
        draws, notes = _draws(replace(problem, values=volumes), values, size, random, settings, session)

        def bounds(term: int) -> Reals:
            return np.stack([draws[end] for end in ends[term]], axis=1).reshape(size, 2, settings.dimensions)

        def position(name: Name) -> Reals:
            if name in points:
                return np.stack([draws[value] for value in points[name]], axis=1)
            return _uniform_in([(sign, bounds(term)) for term, sign in homes[name].items()], random)

        return Placements(
            {region: np.stack([*map(bounds, terms)], axis=1) for region, terms in pieces.items() if terms},
            {name: position(name) for name in names},
            [*leeway_notes(leeway), *["individuals lie only where the premises allow"] * bool(layout.covers), *notes],
        )

    try:
        model = build(sentences, everything, settings.nested, session)
        found = with_leeway(attempt, model, sentences, everything, settings, session)
    except TooIntricate as error:
        raise Undecided(f"no worlds: {error.reason}") from None
    if found is None:
        raise Undecided(f"no worlds: {NO_ROOM}")
    return _turned(found, size, settings.dimensions, random)


def _is_drawn(model: BoxModel, unit: Formula) -> bool:
    return unit in model.parents or unit in model.meanings or model.scales.is_scaled(unit)


def _boxed(model: BoxModel, unit: Formula) -> Formula:
    """The unit, or its denial if that is what lies inside boxes."""
    return negate(unit) if model.scales.is_complement(unit) else unit


def _draws(
    problem: Problem,
    wanted: tuple[Value, ...],
    size: int,
    random: np.random.Generator,
    settings: Settings,
    session: Session,
) -> tuple[dict[Value, Reals], list[str]]:
    """The wanted values in each world. The problem's own values show whether the sampler has mixed."""
    runs, missing, worth = [], size, 0.0
    recording = replace(problem, values=problem.values + wanted)
    while missing:
        this_run = replace(settings, precision=_PRECISION, seed=int(random.integers(1 << 62)))
        estimates = sample(recording, this_run, session, len(wanted))
        if not all(result.mixed for result in estimates):
            raise Undecided("no worlds: the sampler had not mixed when time ran out")
        last = max(estimates, key=lambda one: one.turn)
        taken = min(missing, last.draws.size // _THINNING)
        order = random.permutation(last.draws.size)
        reached = np.cumsum(last.draw_weights[order])
        chosen = order[np.searchsorted(reached, (np.arange(taken) + random.random()) / taken * reached[-1])]
        runs.append(last.joint.reshape(len(recording.values), -1)[len(estimates) :, chosen])
        correlation = max(result.error**2 / max(float(result.draws.var()), 1e-12) for result in estimates)
        missing, worth = missing - taken, worth + 1 / (1 / taken + correlation)
    notes = [f"the worlds are correlated: for the sizes of boxes they are worth {worth:.0f} independent ones"]
    return dict(zip(wanted, np.hstack(runs), strict=True)), notes * (worth < size / 2 and size >= 20)


def _uniform_in(region: list[tuple[int, Reals]], random: np.random.Generator) -> Reals:
    """A point for each world in a signed sum of boxes, an axis at a time: along each, the density is in steps."""
    bounds = np.stack([box for _, box in region], axis=1)  # by world, box, side and axis
    signs = np.tile([float(sign) for sign, _ in region], (len(bounds), 1))
    widths, points = (bounds[:, :, 1] - bounds[:, :, 0]).clip(0), np.empty_like(bounds[:, 0, 0])
    worlds = np.arange(len(bounds))
    for axis in range(points.shape[1]):
        heights = signs * (widths[:, :, axis] > 0) * widths[:, :, axis + 1 :].prod(2)
        places, steps = np.hstack([bounds[:, :, 0, axis], bounds[:, :, 1, axis]]), np.hstack([heights, -heights])
        order = places.argsort(1)
        places, density = np.take_along_axis(places, order, 1), np.take_along_axis(steps, order, 1).cumsum(1)
        reached = (density[:, :-1].clip(0) * np.diff(places)).cumsum(1)
        step = (reached < random.random((len(bounds), 1)) * reached[:, -1:]).sum(1)
        points[:, axis] = random.uniform(places[worlds, step], places[worlds, step + 1])
        at = points[:, axis, np.newaxis]
        signs *= (bounds[:, :, 0, axis] < at) & (at < bounds[:, :, 1, axis])
    return points


def _turned(found: Placements, size: int, dimensions: int, random: np.random.Generator) -> Placements:
    """Each world mirrored and with its axes shuffled at random. The model cannot tell, but chains are slow to do it."""
    mirrored = random.random((size, dimensions)) < 0.5
    axes = random.random((size, dimensions)).argsort(1)

    def turn(places: Reals, mirror_images: Reals) -> Reals:
        each = (slice(None), *[np.newaxis] * (places.ndim - 2))
        return np.take_along_axis(np.where(mirrored[each], mirror_images, places), axes[each], -1)

    boxes = {region: turn(bounds, 1 - bounds[:, :, ::-1]) for region, bounds in found.boxes.items()}
    return Placements(boxes, {name: turn(at, 1 - at) for name, at in found.points.items()}, found.notes)
