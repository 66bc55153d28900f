"""Chains of comparisons, added up as linear inequalities one at a time."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from reasoner.logic.analysis.derivations.inferences import Arithmetic, Deduction, Fact
from reasoner.logic.formulas import (
    Degree,
    Exceeds,
    Formula,
    Not,
    Quantity,
    Relation,
    Standard,
    Sum,
    cached_on_node,
    compare,
    graded,
    negate,
)

_MOST_SUMS = 200
_ZERO, _ONE = Fraction(0), Fraction(1)


class Inequality(NamedTuple):
    """The weighted quantities and the constant add up to more than 0 if `strict`, and otherwise to at least 0."""

    weights: dict[Quantity, Fraction]
    constant: Fraction = _ZERO
    strict: bool = False

    def plus(self, other: "Inequality", times: Fraction) -> "Inequality":
        weights = dict(self.weights)
        for quantity, weight in other.weights.items():
            weights[quantity] = weights.get(quantity, _ZERO) + times * weight
        left = {quantity: weight for quantity, weight in weights.items() if weight}
        return Inequality(left, self.constant + times * other.constant, self.strict or other.strict)

    @property
    def is_absurd(self) -> bool:
        return not self.weights and (self.constant < 0 or (self.strict and self.constant == 0))

    @property
    def limit(self) -> Fraction | None:
        """The number that its one quantity is compared with."""
        return -self.constant / next(iter(self.weights.values())) if len(self.weights) == 1 else None


class Comparison(NamedTuple):
    fact: Fact
    exact: bool  # its line says "exactly"


def is_comparison(literal: Formula) -> bool:
    return isinstance(literal.body if isinstance(literal, Not) else literal, Exceeds)


@cached_on_node
def _inequality(literal: Formula) -> Inequality:
    core = literal.body if isinstance(literal, Not) else literal
    assert isinstance(core, Exceeds)
    larger, smaller = (core.left, core.right) if core is literal else (core.right, core.left)
    return _value(larger).plus(_value(smaller), -_ONE)._replace(strict=core is literal)


def _value(quantity: Quantity) -> Inequality:
    if isinstance(quantity, Fraction):
        return Inequality({}, quantity)
    if not isinstance(quantity, Sum):
        return Inequality({quantity: _ONE})
    total = Inequality({})
    for part, weight in zip(quantity.parts, quantity.weights, strict=True):
        total = total.plus(_value(part), weight)
    return total


def _chain(wanted: Formula, known: Sequence[Comparison]) -> list[tuple[Comparison, Fraction]] | None:
    """The fewest comparisons, each with its multiple, that cancel the denial of what is wanted."""
    sums: list[tuple[Inequality, list[tuple[Comparison, Fraction]]]] = [(_inequality(negate(wanted)), [])]
    seen = set()
    for total, used in sums:
        if total.is_absurd:
            return used
        for quantity, weight in list(total.weights.items())[:1] if len(sums) < _MOST_SUMS else ():
            for comparison in known:
                added = _inequality(comparison.fact.formula)
                if weight * added.weights.get(quantity, 0) < 0:
                    larger = total.plus(added, times := -weight / added.weights[quantity])
                    if (mark := (frozenset(larger.weights.items()), *larger[1:])) not in seen:
                        seen.add(mark)
                        sums.append((larger, [*used, (comparison, times)]))
    return None


def shown_by_chain(wanted: Formula, known: Sequence[Comparison], deduction: Deduction) -> list[Fact] | None:
    if not (chain := _chain(wanted, known)):
        return None if chain is None else []
    goal, total, exact = _inequality(wanted), Inequality({}), True
    facts: list[Fact] = []
    parts: list[tuple[Inequality, Fraction]] = []
    for at, (comparison, times) in enumerate(reversed(chain), 1):
        parts.append((_inequality(comparison.fact.formula), times))
        total, exact = total.plus(*parts[-1]), exact and comparison.exact
        facts.append(comparison.fact)
        is_needed = at < len(chain) or len(total.weights) == 1 or bool(goal.constant)
        if len(facts) > 1 and is_needed and (sentence := _sentence(total, exact)) is not None:
            facts = [deduction.infer(sentence, facts, _added(parts, total)).fact]
            parts = [(_inequality_of_one(total), abs(next(iter(total.weights.values()))))]
    if len(facts) == 1 and len(chain) > 1 and _inequality_of_one(total) == _inequality_of_one(goal):
        return facts
    return [deduction.infer(wanted, facts, _compared([part for part, _ in parts], goal)).fact]


def _inequality_of_one(inequality: Inequality) -> Inequality:
    """Scaled so that its first weight is 1 or -1."""
    return Inequality({}).plus(inequality, 1 / abs(next(iter(inequality.weights.values()), _ONE)))


def _sentence(inequality: Inequality, exact: bool) -> Formula | None:
    """None where English has no plain way to say it."""
    ordered = sorted(inequality.weights.items(), key=lambda entry: -entry[1])
    relation: Relation = "=" if exact else ">" if inequality.strict else ">="
    match ordered:
        case [(Standard(), _)]:
            return None
        case [(quantity, weight)]:
            limit = -inequality.constant / weight
            return compare(quantity, relation, limit) if weight > 0 or exact else compare(limit, relation, quantity)
        case [(Degree() as larger, up), (Degree() as smaller, down)] if up > 0 > down and larger.scale == smaller.scale:
            margin, factor = -inequality.constant / up, -down / up
            if factor == 1:
                return compare(larger, relation, Sum((smaller, margin), (_ONE, _ONE)) if margin else smaller)
            return None if margin else compare(larger, relation, Sum((smaller,), (factor,)))
        case [(Degree(scale, term), _), (Standard(_, high, among), _)] | [
            (Standard(_, high, among), _),
            (Degree(scale, term), _),
        ]:
            plain = graded(scale, high, term, among)
            return next((said for said in (plain, negate(plain)) if _inequality(said) == inequality), None)
    return None


def _scale(inequality: Inequality) -> str:
    return next((quantity.scale for quantity in inequality.weights if isinstance(quantity, Degree)), "")


def _added(parts: Sequence[tuple[Inequality, Fraction]], total: Inequality) -> Arithmetic | None:
    """How the number in a sum comes from the numbers in its parts."""
    unit = abs(next(iter(total.weights.values()))) * (-1 if total.constant < 0 else 1)
    addends = [(part.constant * times / unit, abs(times / unit)) for part, times in parts if part.constant]
    tokens: list[Fraction | str] = []
    for value, factor in sorted(addends, key=lambda addend: addend[0] < 0):
        scaling = [] if factor == 1 else [f"÷ {1 / factor}" if factor.numerator == 1 else f"× {float(factor):g}"]
        tokens += ["+" if value > 0 else "−", abs(value) / factor, *scaling]
    return Arithmetic((*tokens[1:], "=", total.constant / unit), _scale(total)) if len(tokens) > 2 else None


def _compared(parts: Sequence[Inequality], goal: Inequality) -> Arithmetic | None:
    limits = [limit for part in (*parts, goal) if (limit := part.limit) is not None]
    if len(limits) != 2 or len(parts) > 2 or limits[0] == limits[1] or (goal.limit is None and goal.constant):
        return None
    return Arithmetic((limits[0], ">" if limits[0] > limits[1] else "<", limits[1]), _scale(parts[0]))
