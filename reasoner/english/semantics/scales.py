"""The scale of a measure that has no adjective, and of an attribute that is named by a noun."""

from collections.abc import Iterator
from fractions import Fraction

from reasoner.english.lexicon.lists import word_table
from reasoner.english.lexicon.measures import CURRENCIES, PLAIN, UNITS
from reasoner.english.semantics.vocabulary import Vocabulary
from reasoner.logic.formulas import Atom, Degree, Every, Formula, Predicate, Sum, compare

UNNAMED = "amount"
_EVIDENT = {UNITS["kg"].dimension: "heavy", PLAIN: UNNAMED} | dict.fromkeys(CURRENCIES, "expensive")
_NOUNS = {noun: entry.split() for noun, entry in word_table("amounts", "attribute nouns").items()}
_HAVE = Predicate("have", "verb", ("subject", "object"))


def bare_scale(dimension: str) -> str:
    """Only a mass or a sum of money tells what it measures: 3 metres may be a height, a length or a width."""
    return _EVIDENT.get(dimension, f"{UNNAMED} in {dimension}")


def axioms(vocabulary: Vocabulary) -> Iterator[tuple[Formula, str]]:
    """Whoever has a height of 2 metres is 2 metres tall."""
    for noun, (scale, word) in _NOUNS.items():
        if Predicate(noun) not in vocabulary.predicates or scale not in vocabulary.scales:
            continue
        unit = UNITS[word]
        sizes = {bare_scale(unit.dimension): Fraction(1)} | ({UNNAMED: unit.size} if scale == "old" else {})
        for own, size in sizes.items():
            if own in vocabulary.scales and vocabulary.dimensions.get(scale) in (None, unit.dimension, *CURRENCIES):
                same = compare(Degree(scale, 0), "=", Sum((Degree(own, 1),), (size,)))
                yield (
                    Every(Atom(Predicate(noun)), Every(Atom(_HAVE, (0, 1)), same)),
                    f"a {noun} says how {scale} its owner is",
                )
