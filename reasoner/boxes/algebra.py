"""Boolean combinations of boxes as signed sums of intersections, whose volumes add up."""

from collections.abc import Callable, Iterable
from typing import TypeAlias

from reasoner.logic.formulas import And, Formula, Not, Or, negate

# Each key has one bit for each box of an intersection, and for each box that those are nested in.
Sum: TypeAlias = dict[int, int]
EVERYTHING: Sum = {0: 1}
MOST_TERMS = 4096


class TooIntricate(Exception):
    """A region needs more than `MOST_TERMS` terms."""

    reason = f"a region here is a sum of more than {MOST_TERMS} boxes"


class NoBoxes(TooIntricate):
    """A formula can nest what no sentence does, such as a count inside a count."""

    reason = "the boxes have no shape for a formula here"


def minus(whole: Sum, part: Sum) -> Sum:
    rest = dict(whole)
    for term, sign in part.items():
        rest[term] = rest.get(term, 0) - sign
    return _tidy(rest)


def _tidy(region: Sum) -> Sum:
    if len(region) > MOST_TERMS:
        raise TooIntricate
    return {term: sign for term, sign in region.items() if sign}


def within_any(region: Sum, pieces: Iterable[int], is_empty: Callable[[int], bool] = lambda _: False) -> Sum:
    """The part of a region in any of the pieces, less the intersections known to be empty."""
    outside = region
    for piece in pieces:
        inside: Sum = {}
        for term, sign in outside.items():
            joined = term | piece
            if not is_empty(joined):
                inside[joined] = inside.get(joined, 0) + sign
        outside = minus(outside, inside)
    return minus(region, outside)


def restrict(region: Sum, held: Formula, within: Callable[[Sum, Formula], Sum]) -> Sum:
    """The part of a region that has a property, given how to find the part that has a unit."""
    if not region:
        return region
    match held:
        case Not(body):
            return minus(region, restrict(region, body, within))
        case And(parts):
            for part in parts:
                region = restrict(region, part, within)
            return region
        case Or(parts):
            return minus(region, restrict(region, And(tuple(map(negate, parts))), within))
    return within(region, held)


def largest_terms(region: Sum) -> list[int]:
    """The intersections inside no other term. The region lies within their union."""
    found: list[int] = []
    for term in sorted(region, key=int.bit_count):
        if not any(term & other == other for other in found):
            found.append(term)
    return found
