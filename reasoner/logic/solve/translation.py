"""Any formula as SMT-LIB, over a population that a subclass describes."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Sequence
from fractions import Fraction
from typing import TypeAlias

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
    Quantity,
    Same,
    Share,
    Some,
    Standard,
    Sum,
    Term,
    both,
    negate,
)
from reasoner.logic.solve import smt
from reasoner.logic.structure import symbols
from reasoner.session import Session

Bound: TypeAlias = tuple[str, ...]  # the individuals that variables 0, 1, ... stand for


class Translation(ABC):
    def __init__(self, sentences: Sequence[Formula], session: Session) -> None:
        self.solver = smt.Solver(session, quantified=True)
        self.session = session
        self.declared: dict[Hashable, str] = {}
        mentioned = dict.fromkeys(symbol for sentence in sentences for symbol in symbols(sentence))
        self.names = [symbol for symbol in mentioned if isinstance(symbol, Name)]
        self.scales = [symbol for symbol in mentioned if isinstance(symbol, str)]
        self.solver.command("(declare-sort U 0)")
        self.switches = [f"c{owner}" for owner in range(len(sentences))]  # one turns each sentence on

    def state(self, sentences: Sequence[Formula]) -> None:
        for sentence, switch in zip(sentences, self.switches, strict=True):
            self.solver.add(self.formula(sentence), switch)

    def assert_all(self) -> None:
        """Turn every sentence on for good."""
        self.solver.add(smt.all_of(self.switches))

    @abstractmethod
    def some(self, body: Formula, bound: Bound) -> str: ...

    @abstractmethod
    def count(self, body: Formula, bound: Bound) -> str: ...

    def apply(self, key: Hashable, sort: str, arguments: Sequence[str] = ()) -> str:
        """The function that `key` stands for, declared on first use, applied to individuals."""
        if key not in self.declared:
            self.declared[key] = f"f{len(self.declared)}"
            self.solver.command(f"(declare-fun {self.declared[key]} ({' '.join('U' * len(arguments))}) {sort})")
        return f"({self.declared[key]} {' '.join(arguments)})" if arguments else self.declared[key]

    def term(self, term: Term, bound: Bound = ()) -> str:
        return bound[term] if isinstance(term, int) else self.apply(term, "U")

    def same(self, left: str, right: str) -> str:
        return f"(= {left} {right})"

    def formula(self, formula: Formula, bound: Bound = ()) -> str:
        match formula:
            case Atom(predicate, terms):
                return self.apply(predicate, "Bool", [self.term(term, bound) for term in terms])
            case Same(left, right):
                return self.same(self.term(left, bound), self.term(right, bound))
            case Not() | And() | Or():
                return smt.boolean(formula, lambda leaf: self.formula(leaf, bound))
            case Of(name, body):
                return self.formula(body, (self.term(name), *bound))
            case Some(body):
                return self.some(body, bound)
            case Every(subject, body):
                return f"(not {self.some(both(subject, negate(body)), bound)})"
            case Share(subject, body, above):
                inside, outside = (self.count(both(subject, side), bound) for side in (body, negate(body)))
                return f"(> (* {above.denominator - above.numerator} {inside}) (* {above.numerator} {outside}))"
            case Exceeds(larger, smaller):
                whole = all(isinstance(side, Count) or _is_whole(side) for side in (larger, smaller))
                return f"(> {self.quantity(larger, bound, whole)} {self.quantity(smaller, bound, whole)})"

    def quantity(self, quantity: Quantity, bound: Bound, whole: bool) -> str:
        """An Int if `whole`, and otherwise a Real."""
        match quantity:
            case Fraction():
                return smt.number(quantity) if whole else smt.real(quantity)
            case Count(body):
                return self.count(body, bound) if whole else f"(to_real {self.count(body, bound)})"
            case Degree(scale, term):
                return self.apply(scale, "Real", [self.term(term, bound)])
            case Standard():
                return self.apply(quantity, "Real")
            case Sum(parts, weights):
                terms = zip(map(smt.real, weights), parts, strict=True)
                return smt.total(f"(* {weight} {self.quantity(part, bound, False)})" for weight, part in terms)

    def keep_apart(self, individuals: Sequence[str]) -> None:
        if len(individuals) > 1:
            self.solver.add(f"(distinct {' '.join(individuals)})")


def _is_whole(quantity: Quantity) -> bool:
    return isinstance(quantity, Fraction) and quantity.denominator == 1
