"""Numbers in words, units of measure, and bounds such as "about 40" or "between 2 and 5"."""

import re
from fractions import Fraction
from typing import NamedTuple

from reasoner.english.lexicon.lists import sections, word_table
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


UNITS = {
    word: Unit(dimension, Fraction(size))
    for dimension in sections("units")
    for words, size in word_table("units", dimension).items()
    for word in words.split()
}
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

    def rounded(self) -> "Amount":
        value = self.bounds[0][1]
        return self._replace(bounds=((">=", value - self.rounding), ("<=", value + self.rounding)))


BOUND_WORDS: dict[str, Relation] = {
    **dict.fromkeys(
        ("at least", "no less than", "no fewer than", "not less than", "a minimum of", "greater than or equal to"), ">="
    ),
    **dict.fromkeys(
        ("at most", "no more than", "not more than", "up to", "a maximum of", "less than or equal to"), "<="
    ),
    **dict.fromkeys(("more than", "over", "above", "greater than", "just over", "in excess of"), ">"),
    **dict.fromkeys(("less than", "fewer than", "under", "below", "just under"), "<"),
    **dict.fromkeys(("exactly", "precisely", "only", "just"), "="),
}
_VAGUENESS = Fraction(1, 10)


def bounded(relation: Relation, figure: Figure, *, bare: bool = False) -> Amount:
    return Amount(((relation, figure.value),), figure.unit, figure.rounding if bare else Fraction(0), bare)


def vague(word: str, figure: Figure, *, is_share: bool) -> Amount:
    value = figure.value
    margin = max(_VAGUENESS * (min(value, 1 - value) if is_share else abs(value)), figure.rounding)
    if word in ("nearly", "almost"):
        return Amount(((">=", value - margin), ("<", value)), figure.unit, gloss=f'"{word}" means up to a tenth less')
    return Amount(((">=", value - margin), ("<=", value + margin)), figure.unit, gloss=f'"{word}" means within a tenth')
