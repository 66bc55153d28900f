"""Assumptions on the items of a list: that they stand in one row, and that no two are level."""

from collections.abc import Iterator
from itertools import combinations, permutations

from reasoner.english.semantics.usage import Usage
from reasoner.english.semantics.vocabulary import Vocabulary
from reasoner.english.syntax.nodes import ROW
from reasoner.logic.formulas import (
    Atom,
    Degree,
    Formula,
    Name,
    Of,
    Predicate,
    both,
    compare,
    conjoin,
    disjoin,
    implies,
    negate,
)
from reasoner.logic.premises import Assumption

_MOST_ITEMS = 20
_SIDES = ("left of", "right of", "directly left of", "directly right of", "next to")


def of_items(vocabulary: Vocabulary, usage: Usage) -> Iterator[Assumption]:
    for names in (names for names in usage.enumerations if len(names) <= _MOST_ITEMS):
        scales = dict.fromkeys(vocabulary.scales)
        sides = [
            predicate
            for predicate in vocabulary.predicates
            if predicate.word in _SIDES and len(predicate.slots) == 2 and not predicate.manner
        ]
        for mode in dict.fromkeys(side.mode for side in sides):
            scale = " ".join((*mode, ROW))
            scales.pop(scale, None)
            row = (
                _in_a_row(side, pair, names, scale)
                for side in sides
                if side.mode == mode
                for pair in permutations(names, 2)
            )
            yield Assumption("Those listed stand in one row.", "order", both(*row, _unequal(names, scale)))
        if {"new", "old"} <= scales.keys():
            converse = (implies(_before(a, b, "new"), _before(b, a, "old")) for a, b in permutations(names, 2))
            yield Assumption("Of those listed, the newer is the less old.", "order", conjoin(converse))
        for scale in scales:
            yield Assumption("No two of those listed are level.", "order", _unequal(names, scale))


def _before(first: Name, second: Name, scale: str) -> Formula:
    return Of(first, compare(Degree(scale), "<", Degree(scale, second)))


def _unequal(names: tuple[Name, ...], scale: str) -> Formula:
    return conjoin(disjoin((_before(a, b, scale), _before(b, a, scale))) for a, b in combinations(names, 2))


def _in_a_row(side: Predicate, pair: tuple[Name, ...], names: tuple[Name, ...], scale: str) -> Formula:
    def placed(left: Name, right: Name) -> Formula:
        between = (
            both(_before(left, other, scale), _before(other, right, scale)) for other in names if other not in pair
        )
        is_adjacent = side.word not in ("left of", "right of")
        return both(_before(left, right, scale), *(map(negate, between) if is_adjacent else ()))

    first, second = pair
    orders = [placed(first, second)] * ("right" not in side.word) + [placed(second, first)] * ("left" not in side.word)
    said = Of(first, Atom(side, (0, second)))
    return both(implies(said, disjoin(orders)), implies(disjoin(orders), said))
