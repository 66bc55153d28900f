"""Sentences as Boolean combinations of *propositions*: closed formulas, such as "Jo owns a donkey", taken whole."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple, TypeAlias

from reasoner.logic.formulas import (
    FALSE,
    TRUE,
    And,
    Atom,
    Degree,
    Every,
    Exceeds,
    Formula,
    Name,
    Not,
    Of,
    Or,
    Predicate,
    Quantity,
    Same,
    Some,
    both,
    cached_on_node,
    conjoin,
    disjoin,
    negate,
)
from reasoner.logic.structure import conjuncts, disjuncts, leaves, map_leaves, map_terms, symbols, walk

# A word, one of its slots, and the name in it: None for a variable. Propositions that share one may be tied.
Key: TypeAlias = tuple[Predicate | str, int, Name | None]


class Cut(NamedTuple):
    """`above` says that a quantity is at least `figure`, or if `strict` more than it."""

    figure: Fraction
    strict: bool
    above: Formula


def said_of(name: Name, held: Formula) -> Formula:
    return propositional(map_terms(held, {0: name}))


def propositional(sentence: Formula) -> Formula:
    def opened(leaf: Formula) -> Formula:
        match leaf:
            case Of(name, body):
                return said_of(name, body)
            case Same(Name() as left, Name() as right) if left == right or (left.proper and right.proper):
                return TRUE if left == right else FALSE
            case Every(subject, body):
                return negate(Some(both(*conjuncts(subject), *conjuncts(negate(body)))))
            case Exceeds(left, right) if left == right:
                return FALSE
        return leaf

    return map_leaves(sentence, opened)


def as_literal(formula: Formula) -> tuple[Formula, bool] | None:
    """The proposition and its truth, if that is all that the formula says."""
    body = formula.body if isinstance(formula, Not) else formula
    return None if isinstance(body, And | Or) else (body, body is formula)


def clauses(rule: Formula) -> Iterator[tuple[Formula, ...]]:
    """The options of each part of a rule. A result of several parts makes a clause for each."""
    for part in conjuncts(rule):
        *conditions, result = options = disjuncts(part) or (FALSE,)
        if as_literal(result):
            yield options
        else:
            yield from ((*conditions, *disjuncts(each)) for each in conjuncts(result))


def given(formula: Formula, values: Mapping[Formula, bool]) -> Formula:
    """What is left of a formula where some propositions are known."""
    match formula:
        case Not(body):
            return negate(given(body, values))
        case And(parts):
            return conjoin([given(part, values) for part in parts])
        case Or(parts):
            return disjoin([given(part, values) for part in parts])
    value = values.get(formula)
    return formula if value is None else TRUE if value else FALSE


def propagated(facts: Mapping[Formula, bool], rules: Sequence[Formula]) -> dict[Formula, bool]:
    """The facts, and all that unit propagation adds to them."""
    values, users = dict(facts), defaultdict(list)
    for rule in rules:
        for leaf in leaves(rule):
            users[leaf].append(rule)
    waiting = [rule for rule in rules if type(rule) is not Or]
    waiting += (rule for proposition in users if proposition in values for rule in users[proposition])
    while waiting:
        for proposition, value in filter(None, map(as_literal, conjuncts(given(waiting.pop(), values)))):
            values[proposition] = value
            waiting += users.pop(proposition, ())
    return values


def reached_from(start: Formula, formulas: Iterable[Iterable[Formula]]) -> dict[Formula, int]:
    """The propositions that these groups link to a formula, each with its distance."""
    groups = defaultdict(list)
    for group in map(list, formulas):
        for proposition in group:
            groups[proposition].append(group)
    distance = dict.fromkeys(leaves(start), 0)
    order = list(distance)
    for proposition in order:
        for other in (other for group in groups[proposition] for other in group):
            if other not in distance:
                distance[other] = distance[proposition] + 1
                order.append(other)
    return distance


@cached_on_node
def keys(proposition: Formula) -> tuple[Key, ...]:
    found: list[Key] = []
    for node in walk(proposition):
        if isinstance(node, Atom):
            found += [(node.predicate, at, term if type(term) is Name else None) for at, term in enumerate(node.terms)]
        elif isinstance(node, Degree):
            found.append((node.scale, 0, node.term if type(node.term) is Name else None))
    named = [key for key in found if key[2] is not None]
    return tuple(dict.fromkeys(named or found))


def is_general(proposition: Formula) -> bool:
    return not any(isinstance(symbol, Name) for symbol in symbols(proposition))


def cuts(propositions: Iterable[Formula]) -> Iterator[tuple[Quantity, list[Cut]]]:
    """Each quantity that is compared with figures, and those comparisons in rising order."""
    found: dict[Quantity, list[Cut]] = defaultdict(list)
    for proposition in propositions:
        match proposition:
            case Exceeds(quantity, Fraction() as figure):
                found[quantity].append(Cut(figure, True, proposition))
            case Exceeds(Fraction() as figure, quantity):
                found[quantity].append(Cut(figure, False, negate(proposition)))
    return ((quantity, sorted(listed, key=lambda cut: cut[:2])) for quantity, listed in found.items())
