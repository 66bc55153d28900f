"""What sentences mean.

Variables are de Bruijn indices: 0 is the individual that the nearest binder ranges over, 1 the next one out.
A *property* is a formula whose only free variable is 0, so "owns a donkey" is the same value wherever it occurs.
A *sentence* has no free variable. The lower-case constructors keep formulas in one canonical form.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import wraps
from math import floor
from typing import Any, Literal, NamedTuple, TypeAlias, TypeVar, cast, dataclass_transform


class Name(NamedTuple):
    """Proper names differ from each other; a description ("the chairman") may be anyone."""

    text: str
    proper: bool = True


class Predicate(NamedTuple):
    """`slots` label the arguments of a relation; `manner` holds its adverbs, and `mode` its tense and modals.

    A "phrase" is kept whole, unanalysed; and so is the "link" that "because" makes between two clauses. A "hidden"
    class is one that the text does not name.
    """

    word: str
    kind: Literal["class", "verb", "phrase", "link", "hidden"] = "class"
    slots: tuple[str, ...] = ("subject",)
    manner: tuple[str, ...] = ()
    mode: tuple[str, ...] = ()


Term: TypeAlias = int | Name


class Atom(NamedTuple):
    # A tuple, because large taxonomies hash atoms millions of times.
    predicate: Predicate
    terms: tuple[Term, ...] = (0,)


class _Hashed:
    __slots__ = ("_derived", "_hash")
    _hash: int


_Kind = TypeVar("_Kind", bound=type[_Hashed])
_Node = TypeVar("_Node")
_Result = TypeVar("_Result")


@dataclass_transform(frozen_default=True)
def _node(kind: _Kind) -> _Kind:
    """A frozen dataclass that works out its hash once, since formulas are dictionary keys everywhere."""
    made: Any = dataclass(frozen=True, slots=True)(kind)
    of_fields = made.__hash__

    def remembered(node: _Hashed) -> int:
        try:
            return node._hash
        except AttributeError:
            object.__setattr__(node, "_hash", hash((kind.__name__, of_fields(node))))
            return node._hash

    made.__hash__ = remembered
    return cast(_Kind, made)


def cached_on_node(work: Callable[[_Node], _Result]) -> Callable[[_Node], _Result]:
    """Memoises a pure function of a formula, on the formula's node. Atoms are tuples, and are not memoised."""

    @wraps(work)
    def recall(node: _Node) -> _Result:
        derived: dict[object, _Result] | None = getattr(node, "_derived", None)
        if derived is None:
            if not isinstance(node, _Hashed):
                return work(node)
            object.__setattr__(node, "_derived", derived := {})
        if work not in derived:
            derived[work] = work(node)
        return derived[work]

    return recall


@_node
class Same(_Hashed):
    left: Term
    right: Term


@_node
class Not(_Hashed):
    body: Formula


@_node
class And(_Hashed):
    parts: tuple[Formula, ...]


@_node
class Or(_Hashed):
    parts: tuple[Formula, ...]


@_node
class Of(_Hashed):
    """The named individual has the property."""

    name: Name
    body: Formula


@_node
class Some(_Hashed):
    body: Formula


@_node
class Every(_Hashed):
    subject: Formula
    body: Formula


@_node
class Share(_Hashed):
    """Strictly more than the fraction `above` of the subject has the body."""

    subject: Formula
    body: Formula
    above: Fraction


@_node
class Exceeds(_Hashed):
    left: Quantity
    right: Quantity


@_node
class Count(_Hashed):
    """How many individuals have the property."""

    body: Formula


@_node
class Degree(_Hashed):
    scale: str
    term: Term = 0


@_node
class Standard(_Hashed):
    """Where tall (`high`) or short begins on a scale, for the class `among`."""

    scale: str
    high: bool
    among: Formula


@_node
class Sum(_Hashed):
    """Each part times its weight, added up."""

    parts: tuple[Quantity, ...]
    weights: tuple[Fraction, ...]


Formula: TypeAlias = Atom | Same | Not | And | Or | Of | Some | Every | Share | Exceeds
Quantity: TypeAlias = Fraction | Count | Degree | Standard | Sum
Relation: TypeAlias = Literal["<", "<=", "=", ">=", ">"]

TRUE = And(())
FALSE = Or(())
_JUNCTIONS = And, Or


def negate(formula: Formula) -> Formula:
    if isinstance(formula, Not):
        return formula.body
    if isinstance(formula, _JUNCTIONS) and not formula.parts:
        return FALSE if isinstance(formula, And) else TRUE
    return Not(formula)


def conjoin(parts: Iterable[Formula]) -> Formula:
    return _join(parts, And, FALSE)


def disjoin(parts: Iterable[Formula]) -> Formula:
    return _join(parts, Or, TRUE)


def _join(parts: Iterable[Formula], kind: type[And] | type[Or], absorbing: Formula) -> Formula:
    flat: dict[Formula, None] = {}
    for part in parts:
        if isinstance(part, kind):
            flat.update(dict.fromkeys(part.parts))
        elif part == absorbing:
            return absorbing
        else:
            flat[part] = None
    return next(iter(flat)) if len(flat) == 1 else kind(tuple(flat))


def both(*parts: Formula) -> Formula:
    return conjoin(parts)


def implies(condition: Formula, result: Formula) -> Formula:
    return disjoin((negate(condition), result))


def share(subject: Formula, body: Formula, relation: Relation, fraction: Fraction) -> Formula:
    """The share of `subject` that has `body` stands in `relation` to `fraction`."""
    match relation:
        case "=":
            return both(share(subject, body, ">=", fraction), share(subject, body, "<=", fraction))
        case "<":
            return share(subject, negate(body), ">", 1 - fraction)
        case ">=":
            return share(subject, negate(body), "<=", 1 - fraction)
        case "<=" if fraction == 0:
            return Every(subject, negate(body))
        case "<=":
            return negate(share(subject, body, ">", fraction))
    if fraction >= 1:
        return FALSE
    if fraction <= 0:
        return Some(both(subject, body) if fraction == 0 else subject)
    return Share(subject, body, fraction)


def compare(left: Quantity, relation: Relation, right: Quantity) -> Formula:
    match left, relation, right:
        case _, "=", _:
            return both(compare(left, ">=", right), compare(left, "<=", right))
        case _, "<", _:
            return compare(right, ">", left)
        case _, "<=", _:
            return negate(compare(left, ">", right))
        case _, ">=", _:
            return negate(compare(right, ">", left))
        case Fraction() as larger, _, Fraction() as smaller:
            return TRUE if larger > smaller else FALSE
        case Fraction() as limit, _, Count() as count:
            return negate(compare(count, ">", Fraction(-floor(-limit) - 1)))
        case Count(body) as count, _, Fraction() as limit:
            return TRUE if limit < 0 else Some(body) if limit < 1 else Exceeds(count, Fraction(floor(limit)))
    return FALSE if left == right else Exceeds(left, right)


def graded(scale: str, high: bool, term: Term = 0, among: Formula = TRUE) -> Formula:
    """The plain form of a gradable adjective: tall if `high`, otherwise short."""
    return compare(Degree(scale, term), ">" if high else "<", Standard(scale, high, among))
