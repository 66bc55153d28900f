"""Numbers in words, units of measure, and bounds such as "about 40" or "between 2 and 5"."""

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple

from reasoner.logic.formulas import Relation

_SMALL = "zero one two three four five six seven eight nine ten "
_SMALL += "eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
NUMBERS = {word: value for value, word in enumerate(_SMALL.split())}
NUMBERS |= {word: 10 * value for value, word in enumerate(_TENS.split(), 2)}
NUMBERS |= {f"{tens}-{one}": NUMBERS[tens] + NUMBERS[one] for tens in _TENS.split() for one in _SMALL.split()[1:10]}
MULTIPLIERS = {"dozen": 12, "hundred": 100, "thousand": 10**3, "million": 10**6, "billion": 10**9}
_PARTS = "half third quarter fifth sixth seventh eighth ninth tenth"
DENOMINATORS = {word + end: value for value, word in enumerate(_PARTS.split(), 2) for end in ("", "s")}


class Unit(NamedTuple):
    dimension: str
    size: Fraction


def _units(dimension: str, sizes: dict[str, str]) -> dict[str, Unit]:
    return {word: Unit(dimension, Fraction(size)) for words, size in sizes.items() for word in words.split()}


UNITS = {
    **_units("metres", {
        "mm millimetre millimeter": "0.001", "cm centimetre centimeter": "0.01", "m metre meter": "1",
        "km kilometre kilometer": "1000", "inch inches": "0.0254", "ft foot feet": "0.3048", "yard": "0.9144",
        "mile": "1609.344",
    }),
    **_units("kilograms", {
        "mg milligram": "0.000001", "g gram": "0.001", "kg kilo kilogram": "1", "tonne": "1000",
        "oz ounce": "0.028349523125", "lb pound": "0.45359237",
    }),
    **_units("days", {
        "second": "1/86400", "minute": "1/1440", "hour": "1/24", "day": "1", "week": "7", "month": "30.4375",
        "year": "365.25",
    }),
    **_units("litres", {"ml millilitre milliliter": "0.001", "litre liter": "1"}),
    **_units("km/h", {"kph": "1", "mph": "1.609344"}),
    **_units("bytes", {"kb": "1e3", "mb": "1e6", "gb": "1e9", "tb": "1e12"}),
    **_units("dollars", {"$ dollar usd": "1"}),
    **_units("euros", {"€ euro eur": "1"}),
    **_units("pounds sterling", {"£ gbp": "1"}),
    **_units("percent", {"% percent": "1"}),
}  # fmt: skip

CURRENCIES = tuple(UNITS[sign].dimension for sign in "$€£")


def unit_of(word: str) -> Unit | None:
    return UNITS.get(word) or (UNITS.get(word[:-1]) if len(word) > 2 and word.endswith("s") else None)


class Figure(NamedTuple):
    """A number, and half the last digit that it was written with."""

    value: Fraction
    rounding: Fraction = Fraction(0)
    unit: Unit | None = None

    def times(self, factor: Fraction, unit: Unit | None = None) -> "Figure":
        return Figure(self.value * factor, self.rounding * factor, unit)


@dataclass(frozen=True)
class Amount:
    """Bounds on a quantity. A `bare` number has no word such as "exactly" before it."""

    bounds: tuple[tuple[Relation, Fraction], ...]
    unit: Unit | None = None
    rounding: Fraction = Fraction(0)
    bare: bool = False
    gloss: str | None = None  # how a vague word was read

    def rounded(self) -> "Amount":
        value = self.bounds[0][1]
        return replace(self, bounds=((">=", value - self.rounding), ("<=", value + self.rounding)))


BOUND_WORDS: dict[str, Relation] = {
    **dict.fromkeys(("at least", "no less than", "no fewer than", "not less than", "a minimum of"), ">="),
    **dict.fromkeys(("at most", "no more than", "not more than", "up to", "a maximum of"), "<="),
    **dict.fromkeys(("more than", "over", "above", "greater than", "just over"), ">"),
    **dict.fromkeys(("less than", "fewer than", "under", "below", "just under"), "<"),
    **dict.fromkeys(("exactly", "precisely", "only", "just"), "="),
}
_VAGUENESS = Fraction(1, 10)


def bounded(relation: Relation, figure: Figure, *, bare: bool = False) -> Amount:
    return Amount(((relation, figure.value),), figure.unit, figure.rounding if bare else Fraction(0), bare)


def vague(word: str, figure: Figure, *, is_share: bool) -> Amount:
    value = figure.value
    margin = max(_VAGUENESS * (min(value, 1 - value) if is_share else value), figure.rounding)
    if word in ("nearly", "almost"):
        return Amount(((">=", value - margin), ("<", value)), figure.unit, gloss=f'"{word}" means up to a tenth less')
    return Amount(((">=", value - margin), ("<=", value + margin)), figure.unit, gloss=f'"{word}" means within a tenth')
