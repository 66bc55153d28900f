"""What a cell holds: a name, a class, a number or a date. It is never read as a sentence."""

import re
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from datetime import datetime
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from reasoner.english.lexicon.times import Time
from reasoner.english.lexicon.tokens import fold, spellings
from reasoner.english.semantics.usage import name_key
from reasoner.english.syntax.nodes import Leaf, Words

POINT, COMMA = "1,234.5", "1.234,5"
NUMBERS = "number", POINT, COMMA
DATES = "date", "dmy", "mdy"
KINDS = "name", "class", *NUMBERS, *DATES, "year"

_PLAIN_NAME = re.compile(r"[^\W_]+(?:(?:[-'’_]|\.? |, |\.)[^\W_]+)*\.?")
_GROUPING = re.compile(r"(?<=\d)[ '’\u00a0\u202f\u2009](?=\d{3}(?!\d))")
_STYLES = {
    POINT: re.compile(r"(?:[1-9]\d{0,2}(?:,\d{2,3})*,\d{3}|\d*)(?:\.\d*)?(?<=[\d.])(?:[eE][-+]?\d{1,2})?", re.ASCII),
    COMMA: re.compile(r"(?:[1-9]\d{0,2}(?:\.\d{3})+|\d+)(?:,\d+)?(?:[eE][-+]?\d{1,2})?", re.ASCII),
}
_SIGNS = "$€£%"
_CLOCK = re.compile(r"[ T]\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[ap]m|Z|[-+]\d\d:\d\d)?$", re.IGNORECASE)
_ORDINAL = re.compile(r"(?<=\d)(?:st|nd|rd|th)\b")
_SLASHED = re.compile(r"(\d\d?)[-/](\d\d?)[-/](\d{4})")
_DATE_FORMATS = "%Y %m %d", "%d %B %Y", "%d %b %Y", "%B %d %Y", "%b %d %Y"
_LONGEST_NUMBER = 40  # characters


class Table(NamedTuple):
    """Rows of text under `columns`, each with its number. `line` and `origin` say where the template stands."""

    template: str
    columns: Sequence[str]
    rows: Sequence[tuple[int, Sequence[str]]]
    source: str | None = None
    closed: bool = False
    line: int | None = None
    origin: str | None = None
    may_have_decimal_commas: bool = False


def name_text(cell: str) -> str:
    """The key that the reader gives the same name in a sentence. A cell with unusual characters is only casefolded."""
    if cell.isalpha():
        return fold(cell)
    if not _PLAIN_NAME.fullmatch(cell):
        return cell.casefold()
    words = cell.split() if cell.replace(" ", "").isalnum() else spellings(cell)
    return name_key(Words(tuple([Leaf(fold(word), "NAME", 0) for word in words])))


def number_in(cell: str, style: str, signs: str = _SIGNS) -> Fraction:
    """`signs` are those, such as "$", that the cell may repeat. Raises `ValueError` with the reason."""
    if cell.isdigit() and cell.isascii() and len(cell) <= _LONGEST_NUMBER:
        return Fraction(int(cell))
    if foreign := [sign for sign in _SIGNS if sign in cell and sign not in signs]:
        raise ValueError(f'has a "{foreign[0]}", which the template does not')
    text = _GROUPING.sub("", cell).translate({ord(sign): None for sign in _SIGNS}).strip()
    is_negative = text[:1] in ("-", "−") or (text[:1], text[-1:]) == ("(", ")")
    digits = (text[1:-1] if text[:1] == "(" and is_negative else text[text[:1] in ("-", "−", "+") :]).strip()
    if len(digits) > _LONGEST_NUMBER or not _STYLES[style].fullmatch(digits) or digits == ".":
        raise ValueError(f"is not a number written like {style}")
    value = Fraction(digits.replace(",", "") if style == POINT else digits.replace(".", "").replace(",", "."))
    return -value if is_negative else value


def date_in(cell: str, order: str) -> Time:
    """A clock time after it is left out. Raises `ValueError` with the reason."""
    text = _CLOCK.sub("", cell)
    with suppress(ValueError):
        if text[4:5] == text[7:8] == "-":
            return Time(*map(int, text.split("-", 2)))  # type: ignore[arg-type]
        if found := _SLASHED.fullmatch(text) or re.fullmatch(r"(\d\d?)\. ?(\d\d?)\. ?(\d{4})", text):
            first, second, year = map(int, found.groups())
            return Time(year, first, second) if order == "mdy" else Time(year, second, first)
    for pattern in _DATE_FORMATS:
        with suppress(ValueError):
            parsed = datetime.strptime(re.sub(r"[-/., ]+", " ", _ORDINAL.sub("", text)), pattern)
            return Time(parsed.year, parsed.month, parsed.day)
    raise ValueError("is not a date such as 2021-04-09 or 9 April 2021")


def year_in(cell: str) -> Time:
    if not re.fullmatch(r"[12]\d{3}", cell, re.ASCII):
        raise ValueError("is not a year")
    return Time(int(cell))


def _value(read: Callable[[str], object], cell: str) -> object:
    try:
        return read(cell)
    except ValueError:
        return None


def kind_of(cells: Sequence[str]) -> str | None:
    """The kind of most of the cells, if that is "number", "year" or "date"."""
    readers: dict[str, list[Callable[[str], object]]] = {
        "year": [year_in],
        "number": [partial(number_in, style=style) for style in _STYLES],
        "date": [partial(date_in, order=order) for order in DATES[1:]],
    }
    for kind, options in readers.items():
        if 2 * sum(any(_value(read, cell) is not None for read in options) for cell in cells) > len(cells):
            return kind
    return None


def reader_for(kind: str, cells: Collection[str], signs: str, may_have_commas: bool) -> Callable[[str], object]:
    """A parser for a column's cells. Of two notations it takes the one that the cells reveal.

    If they reveal neither, a cell that could be read both ways is refused.
    """
    if kind == "year":
        return year_in
    options: dict[str, Callable[[str], object]]
    if kind in NUMBERS:
        options = {style: partial(number_in, style=style, signs=signs) for style in _STYLES}
        revealing = [cell for cell in cells if "," in cell or "." in cell]
    else:
        options = {order: partial(date_in, order=order) for order in DATES[1:]}
        revealing = [cell for cell in cells if _SLASHED.match(cell)]
    if kind in options:
        return options[kind]
    first, second = options.values()
    shown = [(_value(first, cell) is not None) - (_value(second, cell) is not None) for cell in revealing]
    if any(shown) or not revealing or (kind in NUMBERS and not may_have_commas):
        return first if sum(shown) >= 0 else second

    def either(cell: str) -> object:
        if cell in doubtful and first(cell) != second(cell):
            raise ValueError(f"can be read in two ways; end its slot with :{' or :'.join(options)}")
        return first(cell)

    doubtful = set(revealing)
    return either
