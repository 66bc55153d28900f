"""Walks over formulas: their parts, symbols and Boolean structure."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, TypeAlias

from reasoner.logic.formulas import (
    FALSE,
    TRUE,
    And,
    Atom,
    Count,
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
    Share,
    Some,
    Standard,
    Sum,
    Term,
    both,
    cached_on_node,
    conjoin,
    disjoin,
    implies,
    negate,
)

Node: TypeAlias = Formula | Quantity
Symbol: TypeAlias = Predicate | Name | str  # a string is a scale

_COMPOUND = And, Or, Not


def children(node: Node) -> tuple[Node, ...]:
    match node:
        case Not(body) | Of(_, body) | Some(body) | Count(body) | Standard(_, _, body):
            return (body,)
        case And(parts) | Or(parts):
            return parts
        case Sum():
            return node.parts
        case Every(subject, body) | Share(subject, body, _):
            return subject, body
        case Exceeds(left, right):
            return left, right
    return ()


def walk(node: Node) -> Iterator[Node]:
    stack = [node]
    while stack:
        node = stack.pop()
        yield node
        if not isinstance(node, Atom):
            stack.extend(reversed(children(node)))


def terms(node: Node) -> tuple[Term, ...]:
    match node:
        case Atom(_, arguments):
            return arguments
        case Same(left, right):
            return left, right
        case Degree(_, term) | Of(term, _):
            return (term,)
    return ()


@cached_on_node
def symbols(formula: Node) -> tuple[Symbol, ...]:
    """The predicates, names and scales that a formula mentions, in order."""
    if isinstance(formula, Atom) and formula.terms == (0,):
        return (formula.predicate,)
    if type(formula) is Every and is_categorical(formula):
        return tuple(dict.fromkeys([*symbols(formula.subject), *symbols(next(leaves(formula.body)))]))
    found: dict[Symbol, None] = {}
    for node in walk(formula):
        match node:
            case Atom(predicate, _):
                found[predicate] = None
            case Degree(scale, _) | Standard(scale, _, _):
                found[scale] = None
        found.update((term, None) for term in terms(node) if isinstance(term, Name))
    return tuple(found)


@cached_on_node
def free_variables(node: Node) -> frozenset[int]:
    if isinstance(node, Atom):
        return frozenset([term for term in node.terms if isinstance(term, int)])
    inner = {index for child in children(node) for index in free_variables(child)}
    if isinstance(node, Of | Some | Every | Share | Count | Standard):
        inner = {index - 1 for index in inner if index}
    return frozenset(inner | {term for term in terms(node) if isinstance(term, int)})


@cached_on_node
def counts_individuals(formula: Formula) -> bool:
    """Whether copying an individual can change the formula's truth."""
    return any(isinstance(node, Count | Same) for node in walk(formula))


def leaves(formula: Formula) -> Iterator[Formula]:
    """The largest parts that are not and, or, not. Those of a property are its *units*."""
    match formula:
        case Not(body):
            yield from leaves(body)
        case And(parts) | Or(parts):
            for part in parts:
                yield from leaves(part)
        case _:
            yield formula


def map_leaves(formula: Formula, change: Callable[[Formula], Formula]) -> Formula:
    match formula:
        case Not(body):
            return negate(map_leaves(body, change))
        case And(parts):
            return conjoin(map_leaves(part, change) for part in parts)
        case Or(parts):
            return disjoin(map_leaves(part, change) for part in parts)
    return change(formula)


def substitute(formula: Formula, replacements: dict[Formula, Formula]) -> Formula:
    return map_leaves(formula, lambda leaf: replacements.get(leaf, leaf))


def map_atoms(formula: Formula, change: Callable[[Atom], Formula]) -> Formula:
    def changed(leaf: Formula) -> Formula:
        return change(leaf) if isinstance(leaf, Atom) else map_properties(leaf, lambda held: map_atoms(held, change))

    return map_leaves(formula, changed)


def map_terms(formula: Formula, replacements: Mapping[Any, Term]) -> Formula:
    """With other terms in the place of some of its names and free variables."""
    changed: Formula = _with_terms(formula, lambda term: replacements.get(term, term))
    return changed


def _with_terms(node: Any, change: Callable[[Term], Term]) -> Any:
    def outside(term: Term) -> Term:
        return change(term - 1 if isinstance(term, int) else term)

    def inside(term: Term) -> Term:
        return 0 if term == 0 else changed + 1 if isinstance(changed := outside(term), int) else changed

    match node:
        case Atom(predicate, arguments):
            return Atom(predicate, tuple(map(change, arguments)))
        case Same(left, right):
            return Same(change(left), change(right))
        case Degree(scale, term):
            return Degree(scale, change(term))
        case Of(name, body) if isinstance(subject := change(name), int):
            return _with_terms(body, lambda term: subject if term == 0 else outside(term))
        case Of(name, body):
            return Of(change(name), _with_terms(body, inside))  # type: ignore[arg-type]
        case And(parts) | Or(parts):
            return type(node)(tuple(_with_terms(part, change) for part in parts))
        case Sum(parts, weights):
            return Sum(tuple(_with_terms(part, change) for part in parts), weights)
        case Not() | Exceeds():
            return type(node)(*(_with_terms(child, change) for child in children(node)))
        case Share(subject, body, above):
            return Share(_with_terms(subject, inside), _with_terms(body, inside), above)
        case Some() | Every() | Count():
            return type(node)(*(_with_terms(child, inside) for child in children(node)))
    return node


def properties(statement: Formula) -> tuple[Formula, ...]:
    """The properties that a leaf of a sentence speaks of."""
    match statement:
        case Of(_, body) | Some(body):
            return (body,)
        case Every(subject, body) | Share(subject, body, _):
            return subject, body
        case Exceeds(left, right):
            return tuple(part.body for part in (*addends(left), *addends(right)) if isinstance(part, Count))
    return ()


def addends(quantity: Quantity) -> tuple[Quantity, ...]:
    return quantity.parts if isinstance(quantity, Sum) else (quantity,)


def _map_counted(quantity: Quantity, change: Callable[[Formula], Formula]) -> Quantity:
    if isinstance(quantity, Sum):
        return Sum(tuple(_map_counted(part, change) for part in quantity.parts), quantity.weights)
    return Count(change(quantity.body)) if isinstance(quantity, Count) else quantity


def map_properties(statement: Formula, change: Callable[[Formula], Formula]) -> Formula:
    match statement:
        case Of(name, body):
            return Of(name, change(body))
        case Some(body):
            return Some(change(body))
        case Every(subject, body):
            return Every(change(subject), change(body))
        case Share(subject, body, above):
            return Share(change(subject), change(body), above)
        case Exceeds(left, right):
            return Exceeds(_map_counted(left, change), _map_counted(right, change))
    return statement


@cached_on_node
def units(sentence: Formula) -> tuple[Formula, ...]:
    found = (unit for leaf in leaves(sentence) for held in properties(leaf) for unit in leaves(held))
    return tuple(dict.fromkeys(found))


@cached_on_node
def is_plain(sentence: Formula) -> bool:
    """Whether it has only one-place predicates, which nothing can tie together."""
    if is_categorical(sentence):
        return True
    return all(isinstance(leaf, Of | Some | Every | Share) for leaf in leaves(sentence)) and all(
        isinstance(unit, Atom) and unit.terms == (0,) for unit in units(sentence)
    )


def is_categorical(sentence: Formula) -> bool:
    """Whether it is "every A is a B", "no A is a B" or "there is an A". A text can have very many of these."""
    if type(sentence) is Every:
        body = sentence.body.body if type(sentence.body) is Not else sentence.body
        return type(sentence.subject) is Atom and type(body) is Atom and sentence.subject.terms == body.terms == (0,)
    return type(sentence) is Some and type(sentence.body) is Atom and sentence.body.terms == (0,)


def as_classes(sentences: Sequence[Formula]) -> tuple[list[Formula], dict[Formula, Formula]]:
    """The sentences with each unit taken as a plain class, and those classes. What they then rule out is ruled out."""
    mentioned = dict.fromkeys(unit for sentence in sentences for unit in units(sentence))
    classes: dict[Formula, Formula] = {unit: Atom(Predicate(str(at), "hidden")) for at, unit in enumerate(mentioned)}
    return [restate(sentence, classes) for sentence in sentences], classes


def restate(sentence: Formula, replacements: dict[Formula, Formula]) -> Formula:
    return map_leaves(sentence, lambda leaf: map_properties(leaf, lambda held: substitute(held, replacements)))


def _is_literal(formula: Formula) -> bool:
    return not isinstance(formula.body if isinstance(formula, Not) else formula, _COMPOUND)


def conjuncts(formula: Formula) -> tuple[Formula, ...]:
    return (formula,) if type(formula) is Or or _is_literal(formula) else _conjuncts(formula)


@cached_on_node
def _conjuncts(formula: Formula) -> tuple[Formula, ...]:
    match formula:
        case And(parts):
            return tuple(conjunct for part in parts for conjunct in conjuncts(part))
        case Not(Or(parts)):
            return tuple(conjunct for part in parts for conjunct in conjuncts(negate(part)))
    return (formula,)


def disjuncts(formula: Formula) -> tuple[Formula, ...]:
    if type(formula) is Or and all(map(_is_literal, formula.parts)):
        return formula.parts
    return (formula,) if _is_literal(formula) else _disjuncts(formula)


@cached_on_node
def _disjuncts(formula: Formula) -> tuple[Formula, ...]:
    return tuple(map(negate, conjuncts(negate(formula))))


@cached_on_node
def universal(sentence: Formula) -> Formula | None:
    """The property that the sentence gives to everything, if that is all it says."""
    match sentence:
        case Every(subject, body):
            return implies(subject, body)
        case Not(Some(body)):
            return negate(body)
    return None


@cached_on_node
def existential(sentence: Formula) -> Formula | None:
    """The property that the sentence gives to something, if that is all it says."""
    held = universal(negate(sentence))
    return None if held is None else negate(held)


_MOST_HOISTED = 6  # each one doubles the formula


@cached_on_node
def hoist(sentence: Formula) -> Formula:
    """Move whole sentences out of properties: "if it is red and Bob is big" becomes two cases."""

    def by_cases(statement: Formula) -> Formula:
        closed = [unit for unit in units(statement) if not free_variables(unit)]
        if not 0 < len(closed) <= _MOST_HOISTED:
            return statement

        def given(truth: Formula) -> Formula:
            case = map_properties(statement, lambda held: substitute(held, {closed[0]: truth}))
            return TRUE if universal(case) == TRUE else by_cases(case)

        condition = hoist(closed[0])
        return both(implies(condition, given(TRUE)), implies(negate(condition), given(FALSE)))

    return map_leaves(sentence, by_cases)
