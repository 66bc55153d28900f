"""Rewrites sentences so that what two wordings have in common is the same box."""

from itertools import product
from math import prod

from reasoner.logic.formulas import FALSE, TRUE, And, Atom, Formula, Of, Some, conjoin, disjoin, kept_on_node
from reasoner.logic.structure import conjuncts, disjuncts, is_plain, leaves, map_leaves, map_properties, substitute

_MOST_OPTIONS = 8


@kept_on_node
def normalised(sentence: Formula) -> Formula:
    """ "Owns a cat or a dog" is "owns a cat or owns a dog"; and a choice of readings that then agree is dropped."""
    if is_plain(sentence):
        return sentence
    spread = map_leaves(sentence, lambda leaf: map_properties(leaf, lambda held: map_leaves(held, _by_options)))
    for switch in filter(_is_switch, list(leaves(spread))) if spread != sentence else ():
        if (either := substitute(spread, {switch: TRUE})) == substitute(spread, {switch: FALSE}):
            spread = either
    return sentence if spread == sentence else spread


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
