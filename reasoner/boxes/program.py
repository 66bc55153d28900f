"""Lays a circuit and its constraints out in the arrays that the kernel runs."""

from array import array
from collections import defaultdict
from collections.abc import Collection, Sequence
from itertools import accumulate, chain, pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from reasoner.boxes.circuit import Circuit, Operation, Prior, Value, Variable
from reasoner.boxes.conditions import ALWAYS, Before, Condition, violation
from reasoner.logic.bits import members

MARGIN = 0.01  # the least half-width under the beta prior
_MOVE = 30  # instructions that a move costs beside the circuit

# Plain numbers, which Numba freezes into the compiled code.
SUBTRACT, MAXIMUM, MINIMUM, MULTIPLY, ADD, DIVIDE, ROOT, _ = map(int, Operation)
BETA, UNIFORM, POINT = map(int, Prior)


class Program(NamedTuple):
    """Registers hold constants, then coordinates, then results; a proposal lives `mirror` rows further on.

    A *stage* imposes one constraint or weight, and the last computes the questions. Every table's rows start with
    their stage and are sorted by it, so that the kernel can leave out what is not imposed yet.
    """

    constants: NDArray[np.float64]
    coordinates: int
    mirror: int
    is_polytope: bool  # every constraint is linear, so the region is in one piece
    orders: NDArray[np.int64]  # lower and upper coordinate, if uniform ones in some order are all there is to meet
    code: NDArray[np.int64]  # stage, operation, result, operand, operand
    stages: NDArray[np.int64]  # range of code, register, is a weight, range of touched
    questions: NDArray[np.int64]  # register
    touched: NDArray[np.int64]  # variable
    variables: NDArray[np.int64]  # prior, low, high, frame's low and width, ranges of code, checks, commits, limits
    checks: NDArray[np.int64]  # stage, is a weight, register
    commits: NDArray[np.int64]  # stage, register
    limits: NDArray[np.int64]  # stage, the other bound's register, limits the high face, limits it from above
    tallies: NDArray[
        np.float64
    ]  # for each variable: how often a fresh draw passes, of how many tries, in how many moves

    def work(self) -> tuple[float, float]:
        """In instructions for each world: of all the moves so far, and of one sweep."""
        costs = _MOVE + (self.variables[:, 6] - self.variables[:, 5])
        return float(self.tallies[:, 2] @ costs), float(costs.sum())


def assemble(
    circuit: Circuit, conditions: Sequence[Condition], weights: Sequence[Value], questions: Sequence[Value]
) -> Program:
    conditions = conditions or [ALWAYS]
    roots = [*(violation(condition, circuit) for condition in conditions), *weights, questions[0]]
    is_weight = [len(conditions) <= stage < len(roots) - 1 for stage in range(len(roots))]
    scheduled = _schedule(circuit, [*([root] for root in roots[:-1]), questions])
    stage_of = {value: stage for stage, own in enumerate(scheduled) for value in own}
    depends, in_use = circuit.depends, 0
    for root in (*roots, *questions):
        in_use |= depends[root]
    moving = {index: circuit.variables[index] for index in members(in_use)}
    coordinates = list(dict.fromkeys(end for variable in moving.values() for end in variable.raw))
    register = {value: at for at, value in enumerate([*circuit.constants.values(), *coordinates, *stage_of])}
    mirror = len(register)

    # A result is stored after a move only if something reads it without working it out again.
    stored = {
        *roots,
        *questions,
        *(value for variable in moving.values() for value in (*variable.ends, *variable.frame, variable.frame_width)),
    }
    steps = [(value, step) for value in stage_of if (step := circuit.steps[value]) is not None]
    for value, (_, a, b) in steps:
        for operand in (a, b):
            if depends[operand] != depends[value] or stage_of.get(operand) != stage_of[value]:
                stored.add(operand)
    limits = _limits(circuit, conditions)
    stored.update(other for rows in limits.values() for _, other, _, _ in rows)

    whole_code = []
    listed: dict[int, list[int]] = {}

    def moved_by(value: Value) -> list[int]:
        if (mask := depends[value]) not in listed:
            listed[mask] = list(members(mask))
        return listed[mask]

    code, checks, commits = defaultdict(list), defaultdict(list), defaultdict(list)
    for index, variable in moving.items():
        commits[index] = [(-1, register[end]) for end in dict.fromkeys(variable.raw)]
    for value, (operation, a, b) in steps:
        stage, result = stage_of[value], register[value]
        if not result % 1024:
            circuit.session.check()
        whole_code.append((stage, operation, result, register[a], register[b]))
        for index in moved_by(value) if stage < len(roots) - 1 else ():
            moved_a, moved_b = depends[a] >> index & 1, depends[b] >> index & 1
            code[index].append(
                (stage, operation, result + mirror, register[a] + mirror * moved_a, register[b] + mirror * moved_b)
            )
            if value in stored:
                commits[index].append((stage, result))
    position = {index: at for at, index in enumerate(moving)}
    touched = [[position[index] for index in moved_by(root)] for root in roots]
    for stage, root in enumerate(roots[:-1]):
        for index in moved_by(root):
            checks[index].append((stage, is_weight[stage], register[root]))

    chords = [[(stage, register[other], high, above) for stage, other, high, above in limits[at]] for at in moving]
    tables = [[table[index] for index in moving] for table in (code, checks, commits)]
    ranges = zip(_ranges(tables[0], len(whole_code)), *map(_ranges, tables[1:]), _ranges(chords), strict=True)
    variables = [
        sum(spans, (prior, register[low], register[high], register.get(frame[0], 0), register.get(width, 0)))
        for (prior, (low, high), _, frame, width), spans in zip(moving.values(), ranges, strict=True)
    ]
    stages = [
        (start, end, register[root], weighs, first, last)
        for (start, end), root, weighs, (first, last) in zip(
            _ranges(scheduled), roots, is_weight, _ranges(touched), strict=True
        )
    ]
    return Program(
        constants=np.array(list(circuit.constants), dtype=np.float64),
        coordinates=len(coordinates),
        mirror=mirror,
        is_polytope=all(type(condition) is Before or condition == ALWAYS for condition in conditions),
        orders=_table([_orders(moving.values(), conditions, {end: at for at, end in enumerate(coordinates)})], 2),
        code=_table([whole_code, *tables[0]], 5),
        stages=_table([stages], 6),
        questions=np.array([register[question] for question in questions], np.int64),
        touched=np.fromiter(chain(*touched), np.int64),
        variables=_table([variables], 13),
        checks=_table(tables[1], 3),
        commits=_table(tables[2], 2),
        limits=_table(chords, 4),
        tallies=np.zeros((len(moving), 3)),
    )


def _schedule(circuit: Circuit, roots: Sequence[Sequence[Value]]) -> list[list[Value]]:
    """For each stage, the steps that its roots are the first to need, in an order that can be run."""
    scheduled, seen = [], set()
    for stage, root in enumerate(roots):
        if not stage % 64:
            circuit.session.check()
        fresh, stack = [], list(root)
        while stack:
            value = stack.pop()
            if value not in seen and (step := circuit.steps[value]) is not None:
                seen.add(value)
                fresh.append(value)
                stack += step[1:]
        scheduled.append(sorted(fresh))
    return scheduled


def _limits(circuit: Circuit, conditions: Sequence[Condition]) -> dict[int, list[tuple[int, Value, bool, bool]]]:
    """The faces of the polytope that end each variable's chords: its own bound against one that stays put."""
    owners = {
        end: (index, bool(side))
        for index, variable in enumerate(circuit.variables)
        for side, end in enumerate(variable.ends)
    }
    limits = defaultdict(list)
    for stage, condition in enumerate(conditions):
        if isinstance(condition, Before):
            for own, other, above in (
                (condition.lower, condition.upper, True),
                (condition.upper, condition.lower, False),
            ):
                if own in owners and not circuit.depends[other] >> owners[own][0] & 1:
                    limits[owners[own][0]].append((stage, other, owners[own][1], above))
    return limits


def _orders(
    variables: Collection[Variable], conditions: Sequence[Condition], place: dict[Value, int]
) -> list[tuple[int, int]]:
    if any(variable.prior == BETA or variable.raw != variable.ends for variable in variables):
        return []
    pairs = [variable.raw for variable in variables if variable.prior != POINT]
    for condition in conditions:
        if type(condition) is not Before or condition.lower not in place or condition.upper not in place:
            return []
        pairs.append((condition.lower, condition.upper))
    return [(place[lower], place[upper]) for lower, upper in pairs]


def _ranges(groups: Sequence[Sequence[object]], start: int = 0) -> list[tuple[int, int]]:
    return list(pairwise(accumulate(map(len, groups), initial=start)))


def _table(groups: Sequence[Sequence[Sequence[int]]], width: int) -> NDArray[np.int64]:
    flat: list[int] = []
    for group in groups:
        for row in group:
            flat += row
    return np.ndarray((len(flat) // width, width), np.int64, array("q", flat))  # several times quicker than np.array
