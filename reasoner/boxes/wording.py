"""Rewrites sentences so that what two wordings have in common is the same box."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import combinations, product
from math import comb, prod

from reasoner.logic.formulas import (
    FALSE,
    TRUE,
    And,
    Atom,
    Count,
    Every,
    Exceeds,
    Formula,
    Name,
    Not,
    Of,
    Or,
    Same,
    Share,
    Some,
    both,
    cached_on_node,
    conjoin,
    disjoin,
    negate,
)
from reasoner.logic.structure import (
    conjuncts,
    disjuncts,
    is_plain,
    leaves,
    map_leaves,
    map_properties,
    properties,
    substitute,
)

_MOST_OPTIONS = 8
_MOST_CHOICES = 70


@cached_on_node
def normalised(sentence: Formula) -> Formula:
    """ "Owns a cat or a dog" is "owns a cat or owns a dog"; and a choice of readings that then agree is dropped."""
    if is_plain(sentence):
        return sentence
    spread = map_leaves(sentence, _by_names)
    spread = map_leaves(spread, lambda leaf: map_properties(leaf, lambda held: map_leaves(held, _by_options)))
    for switch in filter(_is_switch, list(leaves(spread))) if spread != sentence else ():
        if (either := substitute(spread, {switch: TRUE})) == substitute(spread, {switch: FALSE}):
            spread = either
    return sentence if spread == sentence else spread


def among_members(sentence: Formula, lists: Sequence[Formula]) -> Formula:
    """ "Some cook smokes" as "Ann or Bo is a cook who smokes", where a list says that every cook is Ann or Bo."""

    def spelled_out(statement: Formula) -> Formula:
        parts = [part for held in properties(statement) for part in conjuncts(held)]
        for listed in lists if isinstance(statement, Some | Exceeds) and len(parts) > 1 else ():
            if isinstance(listed, Every) and listed.subject in parts:
                narrowed = map_properties(statement, partial(both, listed.body))
                if (named := _by_names(narrowed)) != narrowed:
                    return named
        return statement

    return map_leaves(sentence, spelled_out)


def _by_names(statement: Formula) -> Formula:
    """ "Two of Ann, Bo and Cy smoke" as a choice between pairs of them."""
    match statement:
        case Some(body):
            least = 1
        case Exceeds(Count(body), Fraction() as limit):
            least = int(limit) + 1
        case _:
            return statement
    for part in conjuncts(body):
        options = disjuncts(part)
        names = [side.right for side in options if isinstance(side, Same) and side.left == 0]
        proper = [name for name in names if isinstance(name, Name) and name.proper]
        if len(proper) == len(options) > 1 and comb(len(proper), least) <= _MOST_CHOICES:
            rest = conjoin(other for other in conjuncts(body) if other != part)
            return disjoin(conjoin(Of(name, rest) for name in chosen) for chosen in combinations(proper, least))
    return statement


def by_readings(sentence: Formula) -> Sequence[Formula]:
    """A rule or a share that holds under one reading, with the switches for that reading among its conditions."""
    if type(sentence) is not Or:
        return (sentence,)
    others = [option for option in sentence.parts if not all(map(_is_switch, leaves(option)))]
    if len(others) != 1:
        return (sentence,)
    unless = disjoin(option for option in sentence.parts if option is not others[0])

    def guarded(part: Formula) -> Formula:
        match part:
            case Every(subject, _) | Share(subject, _, _):
                return replace(part, subject=both(negate(unless), subject))
            case Not(Share() as bound):
                return Not(guarded(bound))
        return disjoin([unless, part])

    return [*map(guarded, conjuncts(others[0]))]


def best_reading(sentence: Formula) -> Formula:
    return map_leaves(sentence, lambda leaf: FALSE if _is_switch(leaf) else leaf)


def _by_options(unit: Formula) -> Formula:
    if not isinstance(unit, Some):
        return unit
    options = [disjuncts(part) for part in (unit.body.parts if isinstance(unit.body, And) else [unit.body])]
    if not 1 < prod(map(len, options)) <= _MOST_OPTIONS:
        return unit
    return disjoin(
        Some(conjoin(part for option in chosen for part in conjuncts(option))) for chosen in product(*options)
    )


def _is_switch(leaf: Formula) -> bool:
    return isinstance(leaf, Of) and isinstance(leaf.body, Atom) and leaf.body.predicate.kind == "hidden"
