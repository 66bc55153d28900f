"""Results as text and as HTML, from one description. Users' text stays text in both."""

import re
from abc import ABC, abstractmethod
from collections.abc import Sequence
from html import escape
from math import ceil, log10
from typing import Any, NamedTuple, TypeVar

T = TypeVar("T")

MOST_DISPLAYED = 100
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_COLOURS = {"good": "#1a7f37", "bad": "#cf222e", "open": "#9a6700"}


class Section(NamedTuple):
    """A line, and the items under it. `tone` is "good", "bad" or "open", for colour."""

    line: str
    items: Sequence[str] = ()
    tone: str = ""


def harmless(text: str) -> str:
    """With nothing in it that steers a terminal, reorders a line or is barred from XML."""
    return _CONTROLS.sub("\ufffd", text)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 'es' if noun.endswith(('sh', 'ch')) else 's'}"


def figure(value: float, error: float = 0.0) -> str:
    """Three decimals, or as many more as it takes not to show 0 or 1, or an error of 0."""
    margin = min(value, 1 - value)
    digits = max(3, ceil(-log10(margin)) + 1 if 0 < margin < 0.001 else 0, min(ceil(-log10(error)), 6) if error else 0)
    shown = f"{value:.{digits}f}"
    return f"{shown} ± {ceil(error * 10**digits) / 10**digits:.{digits}f}" if error else shown


def as_text(plain: str) -> str:
    """HTML that shows just these characters."""
    return escape(harmless(plain))


def as_html(sections: Sequence[Section]) -> str:
    def text(plain: str) -> str:
        # In a node of its own, a dollar sign or a backslash opens no formula for Jupyter's MathJax.
        return re.sub(r"[$\\]", r"<span>\g<0></span>", as_text(plain))

    parts = []
    for line, items, tone in sections:
        style = f' style="color:{_COLOURS[tone]};font-weight:bold"' if tone else ""
        parts.append(f"<div{style}>{text(line)}</div>")
        if items:
            parts.append(f'<ul style="margin:0">{"".join(f"<li>{text(item)}</li>" for item in items)}</ul>')
    return f'<div class="reasoner tex2jax_ignore mathjax_ignore">{"".join(parts)}</div>'


class _Together:
    def _repr_html_(self: Any) -> str:
        return "<br>".join(one._repr_html_() for one in self[:MOST_DISPLAYED]) + as_html(and_more(len(self)))


class ShownList(_Together, list[T]):
    """A list of results that Jupyter displays one by one."""


class ShownTuple(_Together, tuple[T, ...]):
    """The same, where it must not change."""


def and_more(count: int) -> list[Section]:
    return [Section(f"and {count - MOST_DISPLAYED:,} more")] * (count > MOST_DISPLAYED)


class Shown(ABC):
    """Prints as text, and displays as HTML in Jupyter."""

    @abstractmethod
    def sections(self) -> list[Section]: ...

    def __str__(self) -> str:
        return harmless("\n".join("\n  ".join([section.line, *section.items]) for section in self.sections()))

    def _repr_html_(self) -> str:
        return as_html(self.sections())
