"""Pure literal elimination: a predicate that is only ever affirmed may as well hold of everything, and the reverse.

That keeps each subset of the sentences satisfiable or not. Most rules of a policy demand what nothing else denies.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from reasoner.logic.formulas import (
    FALSE,
    TRUE,
    And,
    Atom,
    Count,
    Every,
    Exceeds,
    Formula,
    Not,
    Of,
    Or,
    Predicate,
    Share,
    Some,
    cached_on_node,
    conjoin,
    disjoin,
    negate,
)
from reasoner.logic.structure import symbols


def without_pure_literals(sentences: Sequence[Formula]) -> list[Formula]:
    found = list(sentences)
    while True:
        signs = {sign for sentence in found for sign in _signs(sentence)}
        pure = {predicate: sign for predicate, sign in signs if (predicate, not sign) not in signs}
        if not pure:
            return found
        found = [
            sentence if pure.keys().isdisjoint(symbols(sentence)) else _given(sentence, pure) for sentence in found
        ]


@cached_on_node
def _signs(sentence: Formula) -> frozenset[tuple[Predicate, bool]]:
    return frozenset(_occurrences(sentence, True))


def _occurrences(formula: Formula, sign: bool) -> Iterator[tuple[Predicate, bool]]:
    match formula:
        case Atom(predicate):
            yield predicate, sign
        case Not(body):
            yield from _occurrences(body, not sign)
        case And(parts) | Or(parts):
            yield from (found for part in parts for found in _occurrences(part, sign))
        case Of(_, body) | Some(body) | Exceeds(Count(body), Fraction()):
            yield from _occurrences(body, sign)
        case Every(subject, body):
            yield from (*_occurrences(subject, not sign), *_occurrences(body, sign))
        case Share(subject, body, _):
            yield from (*_occurrences(subject, True), *_occurrences(subject, False), *_occurrences(body, sign))
        case _:
            predicates = [symbol for symbol in symbols(formula) if isinstance(symbol, Predicate)]
            yield from ((predicate, either) for predicate in predicates for either in (True, False))


def _given(formula: Formula, pure: dict[Predicate, bool]) -> Formula:
    match formula:
        case Atom(predicate) if predicate in pure:
            return TRUE if pure[predicate] else FALSE
        case Not(body):
            return negate(_given(body, pure))
        case And(parts) | Or(parts):
            return (conjoin if isinstance(formula, And) else disjoin)([_given(part, pure) for part in parts])
        case Of(name, body):
            return held if (held := _given(body, pure)) in (TRUE, FALSE) else Of(name, held)
        case Some(body):
            return held if (held := _given(body, pure)) in (TRUE, FALSE) else Some(held)
        case Exceeds(Count(body), Fraction() as limit):
            return FALSE if (held := _given(body, pure)) == FALSE and limit >= 0 else Exceeds(Count(held), limit)
        case Share(subject, body, above):
            held = _given(body, pure)
            return Some(subject) if held == TRUE else held if held == FALSE else Share(subject, held, above)
        case Every(subject, body):
            subject, body = _given(subject, pure), _given(body, pure)
            return TRUE if subject == FALSE or body == TRUE else Every(subject, body)
    return formula
