"""A concrete population, and what is true in it. Nothing here uses a solver, so it can check one."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

from reasoner.logic.formulas import (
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
)

Fact = tuple[Predicate, tuple[int, ...]]
Bound = tuple[int, ...]


@dataclass(frozen=True)
class FiniteModel:
    """A finite model. A member is a number, and stands for `copies` individuals that are alike in everything."""

    copies: Mapping[int, int]
    names: Mapping[Name, int]
    facts: frozenset[Fact]  # all else is false
    degrees: Mapping[tuple[str, int], Fraction]
    standards: Mapping[Standard, Fraction]

    def is_sound(self) -> bool:
        """There is somebody, each name is of one individual, and proper names differ."""
        proper = [member for name, member in self.names.items() if name.proper]
        single = all(self.copies.get(member) == 1 for member in self.names.values())
        return single and len(set(proper)) == len(proper) and min(self.copies.values(), default=0) > 0

    def holds(self, formula: Formula, bound: Bound = ()) -> bool:
        match formula:
            case Atom(predicate, terms):
                return (predicate, tuple([self._member(term, bound) for term in terms])) in self.facts
            case Same(left, right):
                return self._member(left, bound) == self._member(right, bound)
            case Not(body):
                return not self.holds(body, bound)
            case And(parts):
                return all(self.holds(part, bound) for part in parts)
            case Or(parts):
                return any(self.holds(part, bound) for part in parts)
            case Of(name, body):
                return self.holds(body, (self.names[name], *bound))
            case Some(body):
                return any(self.holds(body, (member, *bound)) for member in self.copies)
            case Every(subject, body):
                return not self.holds(Some(And((subject, Not(body)))), bound)
            case Share(subject, body, above):
                return self.count(And((subject, body)), bound) > above * self.count(subject, bound)
            case Exceeds(larger, smaller):
                return self._amount(larger, bound) > self._amount(smaller, bound)

    def count(self, held: Formula, bound: Bound = ()) -> int:
        return sum(copies for member, copies in self.copies.items() if self.holds(held, (member, *bound)))

    def _member(self, term: Term, bound: Bound) -> int:
        return self.names[term] if isinstance(term, Name) else bound[term]

    def _amount(self, quantity: Quantity, bound: Bound) -> Fraction | int:
        match quantity:
            case Count(body):
                return self.count(body, bound)
            case Degree(scale, term):
                return self.degrees[scale, self._member(term, bound)]
            case Standard():
                return self.standards[quantity]
            case Sum(parts, weights):
                return sum(weight * self._amount(part, bound) for part, weight in zip(parts, weights, strict=True))
        return quantity
