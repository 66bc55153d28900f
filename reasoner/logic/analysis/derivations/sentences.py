"""The forms that sentences take in a search for a derivation."""

from collections.abc import Hashable

from reasoner.logic.formulas import (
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
    Same,
    Share,
    Some,
    both,
    cached_on_node,
    conjoin,
    disjoin,
    negate,
)
from reasoner.logic.notation.topics import without_topics
from reasoner.logic.structure import (
    conjuncts,
    disjuncts,
    free_variables,
    leaves,
    map_leaves,
    map_properties,
    map_terms,
    symbols,
    terms,
    walk,
)


@cached_on_node
def inlined(formula: Formula) -> Formula:
    """With each name in the place of its variable, so that a fact has one form whoever its subject is."""
    return _without_truisms(without_topics(formula))


def _without_truisms(formula: Formula) -> Formula:
    def changed(leaf: Formula) -> Formula:
        return TRUE if isinstance(leaf, Same) and leaf.left == leaf.right else map_properties(leaf, _without_truisms)

    return map_leaves(formula, changed)


def instance(held: Formula, name: Name) -> Formula:
    return inlined(Of(name, held))


def abstracted(sentence: Formula, name: Name) -> Formula:
    """The property that the sentence gives to the name."""
    return map_terms(sentence, {name: 0})


def names_in(formula: Formula) -> list[Name]:
    return [symbol for symbol in symbols(formula) if isinstance(symbol, Name)]


def with_subjects(sentence: Formula) -> Formula:
    """An inlined sentence as the reader would give it, with each part said of its subject."""
    subjects = {_subject(leaf) for leaf in leaves(sentence)}
    if len(subjects) == 1 and (name := subjects.pop()):
        return Of(name, abstracted(sentence, name))
    match sentence:
        case Not(body):
            return negate(with_subjects(body))
        case Or(parts):
            return disjoin(map(with_subjects, parts))
        case And(parts):
            groups: dict[object, list[Formula]] = {}
            for part in parts:
                groups.setdefault(frozenset(map(_subject, leaves(part))) - {None} or part, []).append(part)
            joined = parts if len(groups) == 1 else map(conjoin, groups.values())
            return conjoin(map(with_subjects, joined))
    return sentence


def _subject(leaf: Formula) -> Name | None:
    if isinstance(leaf, Atom | Same):
        return next((term for term in terms(leaf) if isinstance(term, Name)), None)
    for node in () if isinstance(leaf, Share) else walk(leaf):
        is_relation = isinstance(node, Atom) and bool(free_variables(node))
        if (is_relation or isinstance(node, Degree)) and isinstance(first := terms(node)[0], Name):
            return first
    return None


@cached_on_node
def key(formula: Formula) -> tuple[bool, Hashable]:
    """A sign and a core, equal for formulas that differ only in the order of parts or in where "not" stands."""
    match formula:
        case Not(body):
            sign, core = key(body)
            return not sign, core
        case And():
            return True, frozenset(map(key, conjuncts(formula)))
        case Or():
            return False, frozenset(key(negate(part)) for part in disjuncts(formula))
        case Every(subject, body):
            return key(Not(Some(both(subject, negate(body)))))
        case Some(body):
            return True, ("some", key(body))
        case Share(subject, body, above):
            return True, (above, key(subject), key(body))
        case Same(left, right):
            return True, ("same", frozenset((left, right)))
    assert isinstance(formula, Atom | Exceeds), "a name is inlined first"
    return True, formula
