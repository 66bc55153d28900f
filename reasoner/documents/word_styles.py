"""What Word works out as it lays out a page: the settings that a style hands down, and the number of each clause."""

import re
from collections import defaultdict
from functools import cache
from typing import Any, NamedTuple

_NAMESPACES = {
    "w": "http://schemas.openxmlformats.org/wordprocessingml/2006/main",
    "mc": "http://schemas.openxmlformats.org/markup-compatibility/2006",
}
_INDENT = "w:pPr/w:ind/@*[local-name()='left' or local-name()='start']"
_ROMAN = {"c": 100, "xc": 90, "l": 50, "xl": 40, "x": 10, "ix": 9, "v": 5, "iv": 4, "i": 1}


@cache
def _compiled(path: str) -> Any:
    from lxml.etree import XPath  # comes with python-docx

    return XPath(path, namespaces=_NAMESPACES)


def children(element: Any, path: str) -> list[Any]:
    return [] if element is None else list(_compiled(path)(element))


def value(element: Any, path: str) -> str | None:
    """Of the first attribute on the path. An element, such as <w:b/>, has that of its `val`, or else "1"."""
    for found in children(element, path):
        return str(found) if isinstance(found, str) else value(found, "@w:val") or "1"
    return None


class Styles:
    def __init__(self, root: Any) -> None:
        self._by_id = {value(style, "@w:styleId"): style for style in children(root, "w:style[@w:styleId]")}

    def _lineage(self, element: Any) -> list[Any]:
        """The style of a paragraph or a run, and those that it is based on."""
        found: list[Any] = []
        style = self._by_id.get(value(element, "w:pPr/w:pStyle/@w:val | w:rPr/w:rStyle/@w:val"))
        while style is not None and style not in found:
            found.append(style)
            style = self._by_id.get(value(style, "w:basedOn/@w:val"))
        return found

    def name(self, paragraph: Any) -> str:
        return "".join(value(style, "w:name/@w:val") or "" for style in self._lineage(paragraph)[:1]).lower()

    def setting(self, element: Any, path: str) -> str | None:
        """The nearest that a paragraph or a run has, of its own or from a style."""
        path = f"w:{'p' if element.tag.endswith('}p') else 'r'}Pr/{path}"
        found = (value(holder, path) for holder in (element, *self._lineage(element)))
        return next((setting for setting in found if setting is not None), None)


class Item(NamedTuple):
    """`number` is "" for a bullet. An item lies inside an earlier one of lower `rank`: its indent, then its level."""

    number: str
    rank: tuple[int, int]


class Numbering:
    """Counts the items of lists as ECMA-376 part 1, section 17.9 says. Paragraphs must come in their order."""

    def __init__(self, root: Any, styles: Styles) -> None:
        self._styles = styles
        schemes = {value(scheme, "@w:abstractNumId"): scheme for scheme in children(root, "w:abstractNum")}
        linked = {
            value(scheme, "w:styleLink/@w:val"): scheme for scheme in children(root, "w:abstractNum[w:styleLink]")
        }
        self._lists: dict[str | None, tuple[Any, Any]] = {}
        for instance in children(root, "w:num[@w:numId]"):
            scheme = schemes.get(value(instance, "w:abstractNumId/@w:val"))
            scheme = linked.get(value(scheme, "w:numStyleLink/@w:val"), scheme)
            self._lists[value(instance, "@w:numId")] = instance, scheme
        self._counts: dict[Any, dict[int, int]] = defaultdict(dict)  # lists of one scheme count on together
        self._begun: set[tuple[Any, int]] = set()

    def next(self, paragraph: Any) -> Item | None:
        if (found := self._lists.get(self._styles.setting(paragraph, "w:numPr/w:numId/@w:val"))) is None:
            return None
        instance, scheme = found
        level = min(int(self._styles.setting(paragraph, "w:numPr/w:ilvl/@w:val") or 0), 8)

        def setting(at: int, path: str) -> str | None:
            own = f"w:lvl[@w:ilvl={at}]/{path}"
            return value(instance, f"w:lvlOverride/{own}") or value(scheme, own)

        def shown(at: int) -> str:
            count = counts.setdefault(at, int(setting(at, "w:start") or 0))
            return _numeral(count, "decimal" if setting(level, "w:isLgl") else setting(at, "w:numFmt") or "decimal")

        counts = self._counts[scheme] = {at: count for at, count in self._counts[scheme].items() if at <= level}
        restart = value(instance, f"w:lvlOverride[@w:ilvl={level}]/w:startOverride")
        if restart and (instance, level) not in self._begun:
            counts[level] = int(restart)
        elif level in counts:
            counts[level] += 1
        self._begun.add((instance, level))
        pattern = setting(level, "w:lvlText/@w:val") or ""
        is_bullet = setting(level, "w:numFmt") in ("bullet", "none")
        number = "" if is_bullet else re.sub(r"%([1-9])", lambda mark: shown(int(mark[1]) - 1), pattern)
        indent = value(paragraph, _INDENT) or setting(level, _INDENT)
        return Item(number.strip(), (int(indent) if indent and indent.isdigit() else 0, level))


def _numeral(count: int, form: str) -> str:
    if form.endswith("Letter") and 0 < count < 100:
        text = chr(ord("a") + (count - 1) % 26) * ((count - 1) // 26 + 1)
    elif form.endswith("Roman") and 0 < count < 400:
        text = ""
        for letters, worth in _ROMAN.items():
            times, count = divmod(count, worth)
            text += letters * times
    else:
        text = f"{count:02}" if form == "decimalZero" else str(count)
    return text.upper() if form.startswith("upper") else text
