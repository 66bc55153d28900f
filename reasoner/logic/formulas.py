"""What sentences mean.

Variables are de Bruijn indices: 0 is the individual that the nearest binder ranges over, 1 the next one out.
A *property* is a formula whose only free variable is 0, so "owns a donkey" is the same value wherever it occurs.
A *sentence* has no free variable. The lower-case constructors keep formulas in one canonical form.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from math import floor
from typing import Literal, NamedTuple, TypeAlias


class Name(NamedTuple):
    """Proper names differ from each other; a description ("the chairman") may be anyone."""

    text: str
    proper: bool = True


class Predicate(NamedTuple):
    """`slots` label the arguments of a relation; `manner` holds its adverbs, and `mode` its tense and modals.

    A "phrase" is kept whole, unanalysed; a "hidden" class is one that the text does not name.
    """

    word: str
    kind: Literal["class", "verb", "phrase", "hidden"] = "class"
    slots: tuple[str, ...] = ("subject",)
    manner: tuple[str, ...] = ()
    mode: tuple[str, ...] = ()


Term: TypeAlias = int | Name


class Atom(NamedTuple):
    # A tuple, because large taxonomies hash atoms millions of times.
    predicate: Predicate
    terms: tuple[Term, ...] = (0,)


@dataclass(frozen=True, slots=True)
class Same:
    left: Term
    right: Term


@dataclass(frozen=True, slots=True)
class Not:
    body: Formula


@dataclass(frozen=True, slots=True)
class And:
    parts: tuple[Formula, ...]


@dataclass(frozen=True, slots=True)
class Or:
    parts: tuple[Formula, ...]


@dataclass(frozen=True, slots=True)
class Of:
    """The named individual has the property."""

    name: Name
    body: Formula


@dataclass(frozen=True, slots=True)
class Some:
    body: Formula


@dataclass(frozen=True, slots=True)
class Every:
    subject: Formula
    body: Formula


@dataclass(frozen=True, slots=True)
class Share:
    """Strictly more than the fraction `above` of the subject has the body."""

    subject: Formula
    body: Formula
    above: Fraction


@dataclass(frozen=True, slots=True)
class Exceeds:
    left: Quantity
    right: Quantity


@dataclass(frozen=True, slots=True)
class Count:
    """How many individuals have the property."""

    body: Formula


@dataclass(frozen=True, slots=True)
class Degree:
    scale: str
    term: Term = 0


@dataclass(frozen=True, slots=True)
class Standard:
    """Where tall (`high`) or short begins on a scale, for the class `among`."""

    scale: str
    high: bool
    among: Formula


Formula: TypeAlias = Atom | Same | Not | And | Or | Of | Some | Every | Share | Exceeds
Quantity: TypeAlias = Fraction | Count | Degree | Standard
Relation: TypeAlias = Literal["<", "<=", "=", ">=", ">"]

TRUE = And(())
FALSE = Or(())


def negate(formula: Formula) -> Formula:
    match formula:
        case Not(body):
            return body
        case And(()):
            return FALSE
        case Or(()):
            return TRUE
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
