"""Sampled worlds, as labelled boxes and points."""

from math import ceil, sqrt

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle
from numpy.typing import NDArray

from reasoner.answers.sample import Worlds
from reasoner.errors import BadInput
from reasoner.logic.formulas import Name
from reasoner.logic.structure import symbols, units
from reasoner.pictures.canvas import FAINT, INK, Picture, in_own_style, new_figure, size_of, write
from reasoner.settings import require_count
from reasoner.theory import Theory

Reals = NDArray[np.float64]

MOST_LABELS, MOST_WORLDS = 80, 16
_FEW_BOXES = 5
_SMALL_AREA = 0.015  # a label could hide such a box, so none is put over it
_MARGIN = 0.14  # around the unit square, for labels that find no room inside
_GRID = np.stack(np.meshgrid(*[np.linspace(-_MARGIN, 1 + _MARGIN, 129)] * 2), axis=-1).reshape(-1, 2)
_COLOURS = [tuple(0.8 * part for part in colormaps["tab10"](at)[:3]) for at in range(10)]


@in_own_style
def worlds(theory: Theory, n: int = 1) -> Picture:
    """The first two axes of `n` worlds from `theory.sample`."""
    require_count("n", n)
    if n > MOST_WORLDS or theory.settings.dimensions < 2:
        raise BadInput(f"a picture holds at most {MOST_WORLDS} worlds, and they need at least two dimensions")
    too_many = BadInput(f"a picture of a world can hold {MOST_LABELS} labels, and this theory has more")
    names = {symbol for premise in theory.premises for symbol in symbols(premise.formula) if isinstance(symbol, Name)}
    if len(names.union(*(units(premise.formula) for premise in theory.premises))) > 2 * MOST_LABELS:
        raise too_many  # before the wait
    sampled = theory.sample(n)
    if (labels := len(sampled.boxes) + len(sampled.points)) > MOST_LABELS:
        raise too_many
    side, across = max(4.0, 1.6 * sqrt(labels)), ceil(sqrt(n))
    down = ceil(n / across)
    figure = new_figure(side * across, side * down)
    for world in range(n):
        row, column = divmod(world, across)
        _draw(figure.add_axes((column / across, 1 - (row + 1) / down, 1 / across, 1 / down)), sampled, world, side)
    notes = [*sampled.notes, *["only the first two axes are shown"] * (theory.settings.dimensions > 2)]
    write(figure, 0.02, 0, "\n".join(notes), int(14 * side * across), va="top")
    return Picture(figure)


def _draw(axes: Axes, sampled: Worlds, world: int, side: float) -> None:
    axes.axis("off")
    axes.set(xlim=(-_MARGIN, 1 + _MARGIN), ylim=(-_MARGIN, 1 + _MARGIN))
    points = {name: places[world, :2] for name, places in sampled.points.items()}
    boxes = {word: bounds[world, :, :2] for word, bounds in sampled.boxes.items()}
    # Nested boxes are small, so the empty part of the space is cut off. That changes no ratio of areas.
    used = np.vstack([*points.values(), *boxes.values(), *[np.array([[0, 0], [1, 1]])] * (len(boxes) <= _FEW_BOXES)])
    corner, extent = used.min(0), np.ptp(used, axis=0).clip(1e-9)
    points, boxes = ({key: (at - corner) / extent for key, at in shown.items()} for shown in (points, boxes))
    axes.add_patch(Rectangle(-corner / extent, *1 / extent, fill=False, edgecolor=FAINT, linewidth=0.6))
    small = [bounds for bounds in boxes.values() if np.diff(bounds, axis=0).prod() < _SMALL_AREA]
    labeller = _Labeller(axes, (1 + 2 * _MARGIN) / side, list(points.values()), small)
    for name, point in points.items():
        axes.plot(*point, "o", color=INK, markersize=4, zorder=3)
        labeller.label(name, point, (1, 1), INK)
    for number, word in sorted(enumerate(boxes), key=lambda entry: np.diff(boxes[entry[1]], axis=0).prod()):
        (low, high), colour = boxes[word], _COLOURS[number % len(_COLOURS)]
        axes.add_patch(Rectangle(low, *(high - low), facecolor=(*colour, 0.08), edgecolor=colour, linewidth=1.2))
        labeller.label(word, np.array([low[0], high[1]]), (1, -1), colour)


class _Labeller:
    """Puts each label in the free place nearest to its anchor, with a line to the anchor."""

    def __init__(self, axes: Axes, per_inch: float, points: list[Reals], small_boxes: list[Reals]) -> None:
        self._axes, self._per_inch = axes, per_inch
        self._taken = [(point, np.full(2, 0.04 * per_inch)) for point in points]  # centres and half sizes
        self._taken += [(bounds.mean(0), (bounds[1] - bounds[0]) / 2) for bounds in small_boxes]

    def label(self, text: str, anchor: Reals, towards: tuple[int, int], colour: object) -> None:
        backing = {"fc": (1, 1, 1, 0.8), "ec": "none", "pad": 0.8}
        written = write(self._axes, 0, 0, text, 22, color=colour, ha="center", va="center", bbox=backing, zorder=5)
        half = (np.array(size_of(written)) / 2 + 0.025) * self._per_inch
        wanted = anchor + towards * (half + 0.04 * self._per_inch)
        centres = np.vstack([wanted, _GRID])
        free = (np.abs(centres - 0.5) + half <= 0.5 + _MARGIN).all(1)
        for centre, reach in self._taken:
            free &= (np.abs(centres - centre) >= half + reach).any(1)
        if not free.any():
            raise BadInput("the labels are too long to fit in one picture; draw fewer premises")
        place = centres[free][np.linalg.norm(centres[free] - wanted, axis=1).argmin()]
        written.set_position(tuple(place))
        self._taken.append((place, half))
        self._axes.plot(
            *zip(anchor, anchor.clip(place - half, place + half), strict=True), color=colour, linewidth=0.7, zorder=4
        )
