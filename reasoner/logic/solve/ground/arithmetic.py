"""Finds degrees that meet the assigned comparisons, moving as few of them as it can."""

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple, TypeAlias

from reasoner.logic.solve import smt
from reasoner.logic.solve.ground.relations import Args, Comparison, Literal, Number, Scale, plain
from reasoner.session import Session

Variable: TypeAlias = tuple[Scale, Args]
Moves: TypeAlias = dict[Variable, Number]


class _Bound(NamedTuple):
    value: Number
    strict: bool
    literal: Literal


def _weights(literal: Literal) -> tuple[dict[Variable, Number], Number]:
    """The comparison over its unknown degrees: their weights, and the limit with the known degrees subtracted."""
    comparison, args, _ = literal
    assert isinstance(comparison, Comparison)
    weights: dict[Variable, Number] = defaultdict(int)
    limit = comparison.limit
    for scale, weight, place in comparison.addends:
        if args[place] in scale.assigned:
            limit -= weight * scale.values[args[place]]
        else:
            weights[scale, args[place]] += weight
    return {variable: weight for variable, weight in weights.items() if weight}, limit


def move_one(literal: Literal) -> Moves | list[Literal] | None:
    """A new value for one degree that makes the literal true; or literals that clash; or None if neither is seen."""
    variables = _weights(literal)[0]
    if not variables:
        return [literal]
    for variable in variables:
        lows: list[_Bound] = []
        highs: list[_Bound] = []
        for is_low, bound in _bounds(variable):
            (lows if is_low else highs).append(bound)
        low = max(lows, key=lambda bound: (bound.value, bound.strict), default=None)
        high = min(highs, key=lambda bound: (bound.value, not bound.strict), default=None)
        if low is None or high is None:
            return {variable: low.value + low.strict if low else high.value - high.strict if high else 0}
        if low.value < high.value:
            near = low.value + low.strict
            return {variable: near if near < high.value else Fraction(low.value + high.value) / 2}
        if low.value == high.value and not (low.strict or high.strict):
            return {variable: low.value}
        if len(_weights(low.literal)[0]) == len(_weights(high.literal)[0]) == 1:
            return [low.literal, high.literal]
    return None


def _bounds(variable: Variable) -> Iterator[tuple[bool, _Bound]]:
    """The bounds on one degree while the others keep their values, each with whether it is a lower bound."""
    for literal in variable[0].bounds[variable[1]]:
        weights, limit = _weights(literal)
        if own := weights.pop(variable, 0):
            limit -= sum(weight * scale.values.get(args, 0) for (scale, args), weight in weights.items())
            value = limit * own if own in (1, -1) else plain(Fraction(limit) / own)
            yield (own > 0) == literal[2], _Bound(value, literal[2], literal)


def move_all(literal: Literal, session: Session) -> Moves | list[Literal]:
    """New degrees or a clash, like `move_one`, but by linear programming over all the linked comparisons."""
    solver = smt.Solver(session)
    names: dict[Variable, str] = {}
    linked, seen = [literal], {literal}
    for at, current in enumerate(linked):
        weights, limit = _weights(current)
        for variable in (variable for variable in weights if variable not in names):
            names[variable] = solver.declare(f"v{len(names)}", "Real")
            fresh = dict.fromkeys(other for other in variable[0].bounds[variable[1]] if other not in seen)
            seen.update(fresh)
            linked += fresh
        total = smt.total(f"(* {smt.real(weight)} {names[variable]})" for variable, weight in weights.items())
        solver.add(f"({'>' if current[2] else '<='} {total} {smt.real(limit)})", f"c{at}")
    if not solver.check([f"c{at}" for at in range(len(linked))]):
        return [linked[int(switch[1:])] for switch in solver.core()]
    model = solver.model("v")
    return {variable: plain(model.get(name, Fraction(0))) for variable, name in names.items()}
