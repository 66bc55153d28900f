"""Numbers in words, units of measure, and bounds such as "about 40" or "between 2 and 5"."""

import re
from decimal import Decimal
from fractions import Fraction
from math import ceil
from typing import NamedTuple, cast
from unicodedata import normalize

from reasoner.english.lexicon.lists import sections, word_table
from reasoner.logic.formulas import Relation

_SMALL = "zero one two three four five six seven eight nine ten "
_SMALL += "eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
NUMBERS = {word: value for value, word in enumerate(_SMALL.split())}
NUMBERS |= {word: 10 * value for value, word in enumerate(_TENS.split(), 2)}
NUMBERS |= {
    f"{tens}-{digit}": NUMBERS[tens] + NUMBERS[digit] for tens in _TENS.split() for digit in _SMALL.split()[1:10]
}
MULTIPLIERS = {"dozen": 12, "hundred": 100, "thousand": 10**3, "million": 10**6, "billion": 10**9, "trillion": 10**12}
SUFFIXES = {"k": 10**3, "m": 10**6, "mn": 10**6, "bn": 10**9}
_PARTS = "half third quarter fifth sixth seventh eighth ninth tenth"
DENOMINATORS = {word + end: value for value, word in enumerate(_PARTS.split(), 2) for end in ("", "s")}
_TIMES = ("year", "month", "day", "hour", "minute", "second")
_MONTH_LENGTHS = (31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)


class Unit(NamedTuple):
    """`size` and `zero` are in the unit that the dimension is named after."""

    dimension: str
    size: Fraction
    zero: Fraction = Fraction(0)


UNITS = {
    word: Unit(dimension, *map(Fraction, sizes.split()))
    for dimension in sections("units")
    for words, sizes in word_table("units", dimension).items()
    for word in words.split()
}
CURRENCIES = tuple(UNITS[sign].dimension for sign in "$€£")
LENGTH, TIME, PLAIN = UNITS["metre"].dimension, UNITS["day"].dimension, "plain numbers"
_ANY_CASE: dict[str, set[Unit]] = {}
for _word, _unit in UNITS.items():
    _ANY_CASE.setdefault(_word.lower(), set()).add(_unit)


def is_unit(word: str) -> bool:
    """Whether a word in lower case is a unit, however it is spelled."""
    return word in _ANY_CASE or (len(word) > 2 and word.endswith("s") and word[:-1] in _ANY_CASE)


def unit_of(spelling: str) -> Unit | None:
    """Case is ignored only where it cannot matter: "KG" is kg, but "Mb" is not "MB", nor "5G" five grams."""
    spelling = normalize("NFKC", spelling)
    for word in (spelling, spelling[:-1] if len(spelling) > 2 and spelling[-1] in "sS" else ""):
        alike = _ANY_CASE.get(word.lower(), ()) if len(word) > 1 else ()
        if word in UNITS or len(alike) == 1:
            return UNITS.get(word) or next(iter(alike))
    return None


def is_calendar(unit: Unit | None) -> bool:
    """Whether it is a whole number of months, and so no fixed number of days."""
    return unit is not None and unit.dimension == TIME and unit.size % UNITS["month"].size == 0


def days_in(length: Fraction) -> tuple[Fraction, Fraction]:
    """The fewest and the most days in a run of months, given its mean length in days."""
    years, rest = divmod(length / UNITS["month"].size, 12)
    months, part = divmod(rest, 1)
    runs = [sum((2 * _MONTH_LENGTHS)[first : first + months]) for first in range(12)]
    leap_days = ceil((years + bool(months)) / 4)
    fewest = 365 * years + min(runs) + max(0, years // 4 - ceil(years / 100)) + 28 * part
    return fewest, 365 * years + max(runs) + leap_days + 31 * part


def could_be_equal(months: Fraction, days: Fraction) -> bool:
    fewest, most = days_in(months)
    return months > 0 and fewest <= days <= most


def written(value: Fraction, dimension: str, *, calendar: bool = True) -> str:
    """Writes a measure in a canonical unit, so that equal measures get the same words."""
    if dimension == TIME:
        fitting = (word for word in _TIMES if calendar or not is_calendar(UNITS[word]))
        word = next((word for word in fitting if value % UNITS[word].size == 0), "second")
        value /= UNITS[word].size
        dimension = f"{word}s"
    if abs(value) == 1 and " " not in dimension and dimension != "km/h":
        dimension = dimension.removesuffix("s")
    is_decimal = 10**30 % value.denominator == 0
    number = f"{Decimal(abs(value.numerator)) / value.denominator:,f}" if is_decimal else f"{float(abs(value)):,.12g}"
    return f"{'minus ' * (value < 0)}{number} {dimension}".removesuffix(f" {PLAIN}").strip()


class Figure(NamedTuple):
    """A number. `rounding` is half of its last written digit's place: 0.05 for "2.5"."""

    value: Fraction
    rounding: Fraction = Fraction(0)
    unit: Unit | None = None

    def times(self, factor: Fraction, unit: Unit | None = None) -> "Figure":
        return Figure(self.value * factor, self.rounding * factor, unit)

    def of(self, unit: Unit) -> "Figure":
        return Figure(self.value * unit.size + unit.zero, self.rounding * unit.size, unit)


def abbreviated(text: str) -> Figure | None:
    """ "10k", "2.5bn"."""
    found = re.fullmatch(r"([\d.]+)(k|bn|mn)", text)
    number = found and figure(found[1])
    return Figure(number.value * SUFFIXES[found[2]]) if found and number else None


def hyphenated(text: str) -> tuple[Figure, str] | None:
    """The measure and the adjective of a word such as "16-year-old"."""
    parts = text.rsplit("-", 2)
    if len(parts) < 3 or not all(parts) or parts[2] not in sections("amounts")["adjectives of measure"]:
        return None
    number, unit = figure(parts[0]), unit_of(parts[1])
    return (number.of(unit), parts[2]) if number and unit else None


def figure(text: str) -> Figure | None:
    """A comma before three digits groups thousands; before any other number of them it is the decimal mark."""
    if text in NUMBERS:
        return Figure(Fraction(NUMBERS[text]), Fraction(1, 2))
    if len(text) > 30 or not text[-1].isdigit():
        return None
    if re.fullmatch(r"-?[1-9]\d{0,2}([, ]\d{3})+(\.\d+)?", text):
        text = text.replace(",", "").replace(" ", "")
    if not re.fullmatch(r"\d+/0*[1-9]\d*|-?\d*[.,]?\d+", text, re.ASCII):
        return None
    decimals = len(re.split("[.,]", text + ".")[1])
    return Figure(Fraction(text.replace(",", ".")), Fraction(0 if "/" in text else 1, 2 * 10**decimals))


class Amount(NamedTuple):
    """Bounds on a quantity. A `bare` number has no word such as "exactly" before it."""

    bounds: tuple[tuple[Relation, Fraction], ...]
    unit: Unit | None = None
    rounding: Fraction = Fraction(0)
    bare: bool = False
    gloss: str | None = None  # how a vague word was read
    generic: bool = False  # a bare plural's share, which allows exceptions
    up_to: bool = False  # worded "up to", which in a permission need not forbid more

    @property
    def dimension(self) -> str:
        return self.unit.dimension if self.unit else PLAIN

    @property
    def is_upper_bound(self) -> bool:
        """Whether it says "less than" or "at most". A range does not, as it begins with its lower bound."""
        return self.bounds[0][0] in ("<", "<=")

    def read_as(self, relation: Relation) -> "Amount":
        """Its first figure under another relation."""
        return Amount(((relation, self.bounds[0][1]),), self.unit)

    def rounded(self) -> "Amount":
        value = self.bounds[0][1]
        return self._replace(bounds=((">=", value - self.rounding), ("<=", value + self.rounding)))


def bound_words(heading: str) -> dict[str, Relation]:
    """The words of a list whose entries are written "at least: >="."""
    entries = (entry.split(": ") for entry in sections("amounts")[heading])
    return {words: cast(Relation, relation) for words, relation in entries}


CONVERSE: dict[Relation, Relation] = {"<": ">", "<=": ">=", "=": "=", ">=": "<=", ">": "<"}
_VAGUENESS = Fraction(1, 10)


def bounded(relation: Relation, figure: Figure, *, bare: bool = False) -> Amount:
    return Amount(((relation, figure.value),), figure.unit, figure.rounding if bare else Fraction(0), bare)


def vague(word: str, figure: Figure, *, is_share: bool) -> Amount:
    value = figure.value
    margin = max(_VAGUENESS * (min(value, 1 - value) if is_share else abs(value)), figure.rounding)
    if word in ("nearly", "almost"):
        return Amount(((">=", value - margin), ("<", value)), figure.unit, gloss=f'"{word}" means up to a tenth less')
    return Amount(((">=", value - margin), ("<=", value + margin)), figure.unit, gloss=f'"{word}" means within a tenth')
