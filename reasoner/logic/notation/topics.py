"""Between the usual notation, where a name is an argument, and ours, where what is said of a name is a property.

"Ann owns a donkey" is `Of(ann, owns a donkey)`. The deciders' quick paths and the boxes rely on that form.
"""

from collections.abc import Callable
from typing import TypeAlias

from reasoner.logic.formulas import (
    And,
    Atom,
    Exceeds,
    Formula,
    Name,
    Not,
    Of,
    Or,
    Predicate,
    Term,
    conjoin,
    disjoin,
    negate,
)
from reasoner.logic.structure import (
    addends,
    free_variables,
    leaves,
    map_leaves,
    map_properties,
    map_terms,
    properties,
    terms,
)

TopicPlace: TypeAlias = Callable[[Predicate], int]


def without_topics(formula: Formula) -> Formula:
    """With no `Of` in it."""

    def inlined(leaf: Formula) -> Formula:
        if not isinstance(leaf, Of):
            return map_properties(leaf, without_topics)
        outer = {index: index - 1 for index in free_variables(leaf.body)}
        return without_topics(map_terms(leaf.body, {**outer, 0: leaf.name}))

    return map_leaves(formula, inlined)


def with_topics(formula: Formula, place: TopicPlace) -> Formula:
    """Each part with no free variable that is about a name, as a property of that name."""
    match formula:
        case Not(body):
            inner = with_topics(body, place)
            return Of(inner.name, negate(inner.body)) if isinstance(inner, Of) else negate(inner)
        case And(parts) | Or(parts):
            join = conjoin if isinstance(formula, And) else disjoin
            changed = [with_topics(part, place) for part in parts]
            named = [part for part in changed if isinstance(part, Of)]
            if len(named) == len(changed) and len({part.name for part in named}) == 1:
                return Of(named[0].name, join(part.body for part in named))
            return join(changed)
        case Atom(predicate, (Name() as name,)):  # most leaves
            return Of(name, Atom(predicate))
    topic = None if free_variables(formula) else _topic(formula, place)
    body = map_terms(formula, {topic: 0}) if isinstance(topic, Name) else formula
    body = map_properties(body, lambda held: with_topics(held, place))
    return Of(topic, body) if isinstance(topic, Name) else body


def _topic(leaf: Formula, place: TopicPlace) -> Term | None:
    """That of its last part, unless that part could stand alone."""
    if isinstance(leaf, Atom):
        return leaf.terms[place(leaf.predicate)]
    sides = (*addends(leaf.left), *addends(leaf.right)) if isinstance(leaf, Exceeds) else (leaf,)
    if own := [term for side in sides for term in terms(side)]:
        return own[0]
    parts = [part for held in properties(leaf) for part in leaves(held)]
    return _topic(parts[-1], place) if parts and free_variables(parts[-1]) else None
