"""A finished picture, and the text in it."""

import textwrap
from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from io import BytesIO
from os import PathLike
from pathlib import Path
from typing import Any, ParamSpec, TypeVar

import matplotlib.style
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.text import Text

from reasoner.answers.display import harmless
from reasoner.documents.files import write_whole
from reasoner.errors import BadInput

INK, FAINT, RED, BLUE = "#24292f", "#8c959f", "#cf222e", "#0969da"
_DPI = 144

P = ParamSpec("P")
T = TypeVar("T")


def in_own_style(draw: Callable[P, T]) -> Callable[P, T]:
    """A picture sets some colours and fonts itself, so the rest must not follow the user's matplotlib settings."""

    @wraps(draw)
    def styled(*arguments: P.args, **keywords: P.kwargs) -> T:
        # Words stay words in SVG, and the same picture gives the same file.
        with matplotlib.style.context(["default", {"svg.fonttype": "none", "svg.hashsalt": "reasoner"}]):
            return draw(*arguments, **keywords)

    return styled


@dataclass(frozen=True, repr=False)
class Picture:
    """Displays in Jupyter. `figure` is matplotlib's."""

    figure: Figure

    def save(self, path: str | PathLike[str]) -> None:
        """As SVG or PNG, by the file's ending."""
        write_whole(path, self._bytes(require_writable(path)))

    @in_own_style
    def _bytes(self, kind: str) -> bytes:
        data, undated = BytesIO(), {"Date": None} if kind == "svg" else {}
        self.figure.savefig(data, format=kind, dpi=_DPI, bbox_inches="tight", metadata=undated)
        return data.getvalue()

    def _repr_svg_(self) -> str:
        return self._bytes("svg").decode()

    def _repr_png_(self) -> tuple[bytes, dict[str, int]]:
        return self._bytes("png"), {"width": round(96 * self.figure.get_figwidth())}

    def __repr__(self) -> str:
        return "<Picture>"


def require_writable(path: str | PathLike[str]) -> str:
    """The format that a file's name asks for."""
    kind = Path(path).suffix.casefold().removeprefix(".")
    if kind not in ("svg", "png"):
        raise BadInput(f"a picture's name must end in .svg or .png, not {path}")
    if not Path(path).parent.is_dir():
        raise BadInput(f"there is no folder {Path(path).parent} to write the picture in")
    return kind


def new_figure(width: float, height: float) -> Figure:
    figure = Figure((width, height), _DPI, facecolor="white")
    FigureCanvasAgg(figure)
    return figure


def write(on: Any, x: float, y: float, text: str, width: int = 30, **style: Any) -> Text:
    """Wrapped at `width` characters, and never taken for mathematics or TeX."""
    lines = [part for line in harmless(text).splitlines() for part in textwrap.wrap(line, width, max_lines=4)]
    written: Text = on.text(
        x, y, "\n".join(lines), parse_math=False, usetex=False, **{"fontsize": 9, "color": INK, **style}
    )
    return written


def size_of(text: Text) -> tuple[float, float]:
    """In inches."""
    extent = text.get_window_extent()
    return extent.width / _DPI, extent.height / _DPI
