"""Variable elimination over Boolean variables (Zhang and Poole 1994), in floats or exactly in Python's integers."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from functools import reduce
from heapq import heapify, heappop, heappush
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from reasoner.logic.bits import members
from reasoner.logic.formulas import And, Formula, Not, Or
from reasoner.session import Session

_SMALL = 8  # variables; one table of them all is then quicker than any order


class TooWide(Exception):
    """A table would need too many variables."""


class Factor(NamedTuple):
    """The table has an axis for each variable, in rising order. Only the ratios of its entries matter."""

    variables: tuple[int, ...]
    table: NDArray[Any]

    def over(self, variables: Sequence[int]) -> NDArray[Any]:
        """The table, ready to broadcast over more variables."""
        return self.table.reshape([2 if variable in self.variables else 1 for variable in variables])

    def total(self, where: Formula, number: Mapping[Formula, int]) -> Any:
        return self.table[np.broadcast_to(truth_table(where, self.variables, number), self.table.shape)].sum()


def truth_table(formula: Formula, variables: Sequence[int], number: Mapping[Formula, int]) -> NDArray[np.bool_]:
    """Where a formula holds, ready to broadcast. `number` gives each proposition its variable."""
    match formula:
        case Not(body):
            return ~truth_table(body, variables, number)
        case And(parts) | Or(parts):
            is_and = isinstance(formula, And)
            tables = (truth_table(part, variables, number) for part in parts)
            return reduce(np.logical_and if is_and else np.logical_or, tables, np.full([1] * len(variables), is_and))
    return Factor((number[formula],), np.array([False, True])).over(variables)


def marginal(factors: Sequence[Factor], kept: Collection[int], widest: int, session: Session) -> Factor:
    """The product of the factors, summed over all but the kept variables. Raises `TooWide`."""
    if len({variable for factor in factors for variable in factor.variables}) > _SMALL and len(factors) > 1:
        factors = eliminate(factors, kept, widest, session)
    return _joined(factors, kept, widest)


def _joined(factors: Sequence[Factor], kept: Collection[int], widest: int) -> Factor:
    variables = sorted({variable for factor in factors for variable in factor.variables})
    if len(variables) > widest:
        raise TooWide
    smallest_first = sorted(factors, key=lambda factor: factor.table.size)
    table = smallest_first[0].over(variables)
    for count, factor in enumerate(smallest_first[1:], 1):
        table = table * factor.over(variables)
        table = table if count % 16 else _rescaled(np.asarray(table, factor.table.dtype))
    kind = smallest_first[0].table.dtype
    summed = np.asarray(table, kind).sum(tuple(at for at, variable in enumerate(variables) if variable not in kept))
    return Factor(tuple(variable for variable in variables if variable in kept), _rescaled(np.asarray(summed, kind)))


def _rescaled(table: NDArray[Any]) -> NDArray[Any]:
    """A long product of floats would underflow."""
    return table if table.dtype == object else np.asarray(table / (table.max() or 1.0))


def eliminate(factors: Sequence[Factor], kept: Collection[int], widest: int, session: Session) -> list[Factor]:
    """Sums out each other variable whose table stays within `widest`, those that link the fewest new pairs first."""
    left = dict(enumerate(factors))
    holders: dict[int, set[int]] = defaultdict(set)
    linked: dict[int, int] = defaultdict(int)  # a bit for the variable itself and for each neighbour
    for key, factor in left.items():
        together = sum(1 << variable for variable in factor.variables)
        for variable in factor.variables:
            holders[variable].add(key)
            linked[variable] |= together

    def cost(variable: int) -> tuple[bool, int, int, int]:
        near, size = linked[variable], linked[variable].bit_count()
        fill = 0 if size > widest else sum((near & ~linked[other]).bit_count() for other in members(near))
        return size > widest, fill, size, variable

    queue = [cost(variable) for variable in holders if variable not in kept]
    heapify(queue)
    fresh = len(left)
    while queue:
        is_too_wide, *_, variable = entry = heappop(queue)
        if variable not in holders:
            continue
        if (current := cost(variable)) > entry:
            heappush(queue, current)
            continue
        if is_too_wide and current[0]:
            continue
        session.check()
        used, near = sorted(holders.pop(variable)), linked.pop(variable) & ~(1 << variable)
        left[fresh] = _joined([left.pop(key) for key in used], set(members(near)), widest)
        for other in left[fresh].variables:
            holders[other] = holders[other].difference(used) | {fresh}
            linked[other] = (linked[other] | near) & ~(1 << variable)
        for other in left[fresh].variables:
            if other not in kept:
                heappush(queue, cost(other))
        fresh += 1
    return list(left.values())
