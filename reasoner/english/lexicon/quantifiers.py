"""The one table of quantifiers. The grammar is generated from it, and the docs are tested against it."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Literal, NamedTuple

from reasoner.logic.formulas import Relation


class Quantifier(NamedTuple):
    """The share of the subject that the words require. A `threshold` names the setting that changes it."""

    words: tuple[str, ...]
    role: Literal["determiner", "adverb", "bare plural"]
    relation: Relation
    share: Fraction
    threshold: str | None = None

    def bound(self, thresholds: Mapping[str, Fraction]) -> tuple[Relation, Fraction]:
        share = thresholds.get(self.threshold or "", self.share)
        return ">=" if share == 1 and self.relation == ">" else self.relation, share


def _row(
    words: str, role: Literal["determiner", "adverb", "bare plural"], bound: str, threshold: str | None = None
) -> Quantifier:
    relations: dict[str, Relation] = {">": ">", ">=": ">=", "<=": "<=", "<": "<"}
    relation, share = bound.split()
    return Quantifier(tuple(words.split(", ")), role, relations[relation], Fraction(share), threshold)


ALL = _row("every, all, each, any", "determiner", ">= 1")
NONE = _row("no, none", "determiner", "<= 0")
SOME = _row("some, a certain, certain", "determiner", "> 0")
ALWAYS = _row("always, all, definitely, certainly", "adverb", ">= 1")
GENERIC = _row("Birds fly", "bare plural", ">= 0.9", "generic")

QUANTIFIERS = (
    ALL,
    NONE,
    SOME,
    _row("not all, not every", "determiner", "< 1"),
    _row("almost all, nearly all, almost every, nearly every, pretty much all", "determiner", ">= 0.9", "almost"),
    _row("most, the majority, a majority", "determiner", "> 0.5", "most"),
    _row("many", "determiner", "> 0.4", "many"),
    _row("a minority", "determiner", "< 0.5"),
    _row("few, very few, not many", "determiner", "<= 0.2", "few"),
    _row("almost no, almost none, hardly any", "determiner", "<= 0.1", "rarely"),
    GENERIC,
    ALWAYS,
    _row("almost always, nearly always, pretty much", "adverb", ">= 0.9", "almost"),
    _row("usually, generally, normally, typically, mostly", "adverb", ">= 0.8", "usually"),
    _row("probably", "adverb", ">= 0.75", "probably"),
    _row("often, frequently, regularly", "adverb", ">= 0.7", "often"),
    _row("kind of, sort of", "adverb", ">= 0.6", "kind_of"),
    _row("sometimes, occasionally", "adverb", "> 0"),
    _row("rarely, seldom, hardly ever, almost never", "adverb", "<= 0.1", "rarely"),
)

THRESHOLDS = {row.threshold: row.share for row in QUANTIFIERS if row.threshold}

RELATION_WORDS: dict[Relation, str] = {
    "<": "less than",
    "<=": "at most",
    "=": "exactly",
    ">=": "at least",
    ">": "more than",
}


def percent(share: Fraction) -> str:
    return f"{float(share * 100):g}%"


def quantifier_of(words: str) -> Quantifier:
    return next(row for row in QUANTIFIERS if words in row.words)
