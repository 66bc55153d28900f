"""The sampler's compiled loops.

A *world* is one column of a register file, and a population of worlds moves in step: each instruction of the
model's circuit runs over a whole row, which the compiler vectorises. The kernel knows nothing of boxes beyond
their prior. All compiled code lives in this file, because Numba's cache misses edits to other modules.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.extending import intrinsic
from numpy.typing import NDArray

from reasoner.boxes.cache import cache_folder, compiled_into
from reasoner.boxes.program import (
    ADD,
    BETA,
    DIVIDE,
    MARGIN,
    MAXIMUM,
    MINIMUM,
    MULTIPLY,
    POINT,
    ROOT,
    SUBTRACT,
    UNIFORM,
    Program,
)

Reals = NDArray[np.float64]
Whole = NDArray[np.int64]
Function = TypeVar("Function", bound=Callable[..., Any])

# Rows of scratch space.
_HEIGHT, _NEAR, _FAR, _STEP, _PASSED, _RANDOM, _FIRST, _SECOND, _WEIGHT = range(9)
SCRATCH_ROWS = 9

_MOST_LEVELS = 60  # each keeps about a quarter of the worlds
_MOST_SHRINKS = 48
_RANDOM_EVERY = 4.0  # moves of a variable in a flat polytope; the others are reflections
_FAR_OFF = 9.0  # beyond any chord

_NUMBERS = {name: value for name, value in globals().items() if isinstance(value, int | float)}  # imported ones too
_CACHE = cache_folder((_NUMBERS, Program._fields))


def _compiled(function: Function) -> Function:
    # Nothing here allocates, and reference counts on array rows would cost more than the arithmetic.
    options: dict[str, Any] = {
        "_nrt": False,
        "no_cfunc_wrapper": True,
        "no_cpython_wrapper": function.__name__.startswith("_"),
    }
    options |= {"nogil": True, "error_model": "numpy", "fastmath": {"nnan", "nsz"}}
    return cast(Function, compiled_into(_CACHE, function, **options))


@intrinsic  # type: ignore[untyped-decorator]
def _pick(_: Any, condition: Any, yes: Any, no: Any) -> Any:
    """`yes if condition else no` with no branch, which would keep a loop from being vectorised."""
    signature = numba.float64(numba.boolean, numba.float64, numba.float64)
    return signature, lambda context, builder, _, arguments: builder.select(*arguments)


@_compiled
def _uniform(row: Reals, state: NDArray[np.uint64]) -> None:
    """SplitMix64, which needs no state but a counter."""
    step, start = np.uint64(0x9E3779B97F4A7C15), state[0]
    for i in range(row.size):
        bits = start + step * np.uint64(i)
        bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
        bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
        row[i] = (np.int64((bits ^ (bits >> np.uint64(31))) >> np.uint64(12)) + 0.5) * 2.0**-52
    state[0] = start + step * np.uint64(row.size)


@_compiled
def _run(code: Whole, start: int, end: int, stage: int, worlds: Reals) -> None:
    for at in range(start, end):
        if code[at, 0] > stage:
            break
        operation, out, a, b = code[at, 1], worlds[code[at, 2]], worlds[code[at, 3]], worlds[code[at, 4]]
        if operation == SUBTRACT:
            for i in range(out.size):
                out[i] = a[i] - b[i]
        elif operation == MAXIMUM:
            for i in range(out.size):
                out[i] = _pick(a[i] > b[i], a[i], b[i])
        elif operation == MINIMUM:
            for i in range(out.size):
                out[i] = _pick(a[i] < b[i], a[i], b[i])
        elif operation == MULTIPLY:
            for i in range(out.size):
                out[i] = a[i] * b[i]
        elif operation == ADD:
            for i in range(out.size):
                out[i] = a[i] + b[i]
        elif operation == DIVIDE:
            for i in range(out.size):
                out[i] = _pick(b[i] > 0.0, a[i] / b[i], 0.0)
        elif operation == ROOT:
            for i in range(out.size):
                out[i] = np.sqrt(max(a[i], 0.0))
        else:
            for i in range(out.size):
                out[i] = _pick(a[i] <= b[i], 1.0, 0.0)


@_compiled
def _draw(prior: int, low: Reals, high: Reals, scratch: Reals, state: NDArray[np.uint64]) -> None:
    first, second = scratch[_FIRST], scratch[_SECOND]
    _uniform(low, state)
    if prior == POINT:
        return
    _uniform(high, state)
    if prior == BETA:
        _uniform(first, state)
        _uniform(second, state)
        for i in range(low.size):
            # Beta(2, 8) is one minus the largest of eight uniforms times the largest of nine.
            eight = np.sqrt(np.sqrt(np.sqrt(np.float32(first[i]))))
            nine = max(np.float64(np.sqrt(np.sqrt(np.sqrt(np.float32(second[i]))))), high[i])
            half = MARGIN + 1.0 - eight * nine
            low[i], high[i] = low[i] - half, low[i] + half
    else:
        for i in range(low.size):
            low[i], high[i] = min(low[i], high[i]), max(low[i], high[i])


@_compiled
def _density(low: float, high: float) -> float:
    spread = 0.5 * (high - low) - MARGIN
    rest = 1.0 - spread
    return spread * rest * (rest * rest) ** 3


@_compiled
def _judge(program: Program, variable: int, stage: int, level: float, worlds: Reals, scratch: Reals) -> None:
    """Leave in the passed row 1 for each proposal that lies in its slice, and otherwise 0."""
    spec, passed, height = program.variables[variable], scratch[_PASSED], scratch[_HEIGHT]
    _run(program.code, spec[5], spec[6], stage, worlds)
    for at in range(spec[7], spec[8]):
        check = program.checks[at]
        if check[0] > stage:
            break
        new, old = worlds[check[2] + program.mirror], worlds[check[2]]
        if check[1]:
            for i in range(new.size):
                passed[i] *= new[i] / old[i]
        else:
            limit = level if check[0] == stage else 0.0
            for i in range(new.size):
                passed[i] *= _pick(new[i] <= limit, 1.0, 0.0)
    for i in range(passed.size):
        passed[i] = _pick(passed[i] > height[i], 1.0, 0.0)


@_compiled
def _commit(program: Program, variable: int, stage: int, worlds: Reals, passed: Reals) -> None:
    spec = program.variables[variable]
    for at in range(spec[9], spec[10]):
        if program.commits[at, 0] > stage:
            break
        old, new = worlds[program.commits[at, 1]], worlds[program.commits[at, 1] + program.mirror]
        for i in range(old.size):
            old[i] = passed[i] * new[i] + (1.0 - passed[i]) * old[i]  # exact, and quicker than a masked store


@_compiled
def _count(passed: Reals) -> int:
    total = 0
    for i in range(passed.size):
        total += passed[i] > 0.0
    return total


@_compiled
def _chord(
    program: Program, variable: int, lows: float, highs: float, settled: int, worlds: Reals, scratch: Reals
) -> None:
    """How far the moving faces can go: to the prior's edge or the nearest face of the polytope."""
    spec, near, far = program.variables[variable], scratch[_NEAR], scratch[_FAR]
    low, high = worlds[spec[1]], worlds[spec[2]]
    if spec[0] == BETA:
        rate = 1.0 / (lows + highs)
        for i in range(low.size):
            near[i], far[i] = -(low[i] + high[i]) * rate, (2.0 - low[i] - high[i]) * rate
        if lows != highs:
            for i in range(low.size):
                least = (high[i] - low[i] - 2.0 * MARGIN) * (lows - highs) - 2.0 * lows
                near[i], far[i] = max(near[i], least), min(far[i], least + 2.0)
    else:
        for i in range(low.size):
            near[i] = _pick(lows > 0.0, -low[i], low[i] - high[i])
            far[i] = _pick(highs > 0.0, 1.0 - high[i], high[i] - low[i])
    origin, width = worlds[spec[3]], worlds[spec[4]]
    for at in range(spec[11], spec[12]):
        limit = program.limits[at]
        if limit[0] > settled:
            break
        if not (highs if limit[2] else lows):
            continue
        other, face = worlds[limit[1]], high if limit[2] else low
        # A limit at or beyond the frame's wall is no limit, because the face is clipped there.
        if limit[3]:
            for i in range(low.size):
                place = (other[i] - origin[i]) / width[i]
                far[i] = min(far[i], _pick(place < 1.0 - 1e-9, place - face[i], _FAR_OFF))
        else:
            for i in range(low.size):
                place = (other[i] - origin[i]) / width[i]
                near[i] = max(near[i], _pick(place > 1e-9, place - face[i], -_FAR_OFF))


@_compiled
def _move(
    program: Program, variable: int, stage: int, level: float, worlds: Reals, scratch: Reals, state: NDArray[np.uint64]
) -> None:
    spec, tally = program.variables[variable], program.tallies[variable]
    low, high = worlds[spec[1]], worlds[spec[2]]
    new_low, new_high = worlds[spec[1] + program.mirror], worlds[spec[2] + program.mirror]
    height, passed, random = scratch[_HEIGHT], scratch[_PASSED], scratch[_RANDOM]
    near, far, step = scratch[_NEAR], scratch[_FAR], scratch[_STEP]
    size = low.size
    ease = tally[0] if tally[1] > 2.0 else 0.1
    tally[2] += 1.0

    # A fresh draw from the prior can jump between the pieces that "no" and "or" cut the region into.
    if ease > 0.03 or tally[2] % 8.0 == 0.0:
        _draw(spec[0], new_low, new_high, scratch, state)
        _uniform(height, state)
        passed[:] = 1.0
        _judge(program, variable, stage, level, worlds, scratch)
        _commit(program, variable, stage, worlds, passed)
        tally[1] += 1.0
        tally[0] += (_count(passed) / size - tally[0]) / tally[1]
    if ease > 0.3:
        return

    # Hit-and-run along each direction: the whole box, then each face. A flat density needs only the faces.
    flat = spec[0] != BETA and program.is_polytope
    # Mirrored in its chord, a face carries slack down a chain of boxes, where random steps would only diffuse it.
    reflects = flat and (tally[2] + variable) % _RANDOM_EVERY != 0.0
    for direction in range(spec[0] == UNIFORM and flat, 1 if spec[0] == POINT else 3):
        lows, highs = 0.0 if direction == 2 else 1.0, 0.0 if direction == 1 else 1.0
        curved = spec[0] == BETA and direction > 0
        _chord(program, variable, lows, highs, stage - 1 if level > 0.0 else stage, worlds, scratch)
        _uniform(height, state)
        if curved:
            for i in range(size):
                height[i] *= _density(low[i], high[i])
        passed[:] = 0.0
        for _ in range(1 if reflects else _MOST_SHRINKS):
            if reflects:
                for i in range(size):
                    step[i] = near[i] + far[i]
            else:
                _uniform(random, state)
                for i in range(size):
                    step[i] = passed[i] * step[i] + (1.0 - passed[i]) * (near[i] + random[i] * (far[i] - near[i]))
            for i in range(size):
                new_low[i] = low[i] + lows * step[i]
            for i in range(size):
                new_high[i] = high[i] + highs * step[i]
            if curved:
                for i in range(size):
                    passed[i] = _density(new_low[i], new_high[i])
            else:
                passed[:] = 1.0
            _judge(program, variable, stage, level, worlds, scratch)
            # The rule for stopping reads the same backwards, so the worlds still waiting may stay where they are.
            if 2 * _count(passed) >= size:
                break
            for i in range(size):
                near[i] = max(near[i], _pick(step[i] < 0.0, step[i], -_FAR_OFF))
            for i in range(size):
                far[i] = min(far[i], _pick(step[i] >= 0.0, step[i], _FAR_OFF))
        _commit(program, variable, stage, worlds, passed)


@_compiled
def _survivors(weight: Reals) -> float:
    """The effective share of the worlds."""
    total = squares = 0.0
    for i in range(weight.size):
        total += weight[i]
        squares += weight[i] * weight[i]
    return total * total / (squares * weight.size) if squares > 0.0 else 0.0


@_compiled
def _inherit(row: Reals, ancestor: Reals, copy: Reals) -> None:
    for i in range(row.size):
        copy[i] = row[np.uint64(ancestor[i])]
    for i in range(row.size):
        row[i] = copy[i]


@_compiled
def _catch_up(program: Program, register: int, ages: Whole, worlds: Reals, scratch: Reals) -> None:
    """Apply to a register the resamplings that it has missed. The last of `ages` is how many there have been."""
    if program.constants.size <= register < program.mirror and ages[register] < ages[-1]:
        _inherit(worlds[register], scratch[SCRATCH_ROWS + ages[register]], scratch[_FIRST])
        ages[register] = ages[-1]


@_compiled
def _prepare(program: Program, start: int, end: int, stage: int, ages: Whole, worlds: Reals, scratch: Reals) -> None:
    """Bring up to date what a range of code reads. What it writes will be."""
    for at in range(start, end):
        if program.code[at, 0] > stage:
            break
        for column in range(3, 5):
            _catch_up(program, program.code[at, column], ages, worlds, scratch)
        if program.code[at, 2] < program.mirror:
            ages[program.code[at, 2]] = ages[-1]


@_compiled
def _prepare_move(program: Program, variable: int, stage: int, ages: Whole, worlds: Reals, scratch: Reals) -> None:
    spec = program.variables[variable]
    _prepare(program, spec[5], spec[6], stage, ages, worlds, scratch)
    for column in range(3, 5):
        _catch_up(program, spec[column], ages, worlds, scratch)
    for at in range(spec[9], spec[10]):
        if program.commits[at, 0] <= stage:
            _catch_up(program, program.commits[at, 1], ages, worlds, scratch)
    for at in range(spec[11], spec[12]):
        if program.limits[at, 0] <= stage:
            _catch_up(program, program.limits[at, 1], ages, worlds, scratch)


@_compiled
def _renew(
    program: Program,
    stage: int,
    level: float,
    stale: Whole,
    ages: Whole,
    worlds: Reals,
    scratch: Reals,
    state: NDArray[np.uint64],
) -> float:
    """Resample by weight, and move what the recent constraints touch. Returns the log of the mean weight.

    Copying every register each time would be quadratic, so each is copied only when it is next read. For that, each
    row of scratch space past the named ones holds the worlds' ancestors at one earlier age.
    """
    weight, ancestor = scratch[_WEIGHT], scratch[SCRATCH_ROWS + ages[-1]]
    size = weight.size
    mean = 0.0
    for i in range(size):
        mean += weight[i] / size
    _uniform(scratch[_RANDOM], state)
    source, reached = 0, weight[0]
    for i in range(size):
        while reached <= (i + scratch[_RANDOM, 0]) * mean * (1.0 - 1e-12) and source < size - 1:
            source += 1
            reached += weight[source]
        ancestor[i] = source
    for age in range(ages[-1]):
        _inherit(scratch[SCRATCH_ROWS + age], ancestor, scratch[_FIRST])
    ages[-1] += 1
    weight[:] = 1.0
    if SCRATCH_ROWS + ages[-1] == scratch.shape[0] or (stage == program.stages.shape[0] - 2 and level == 0.0):
        for register in range(program.constants.size, program.constants.size + program.coordinates):
            _catch_up(program, register, ages, worlds, scratch)
        ages[:] = 0
        _run(program.code, program.stages[0, 0], program.stages[-1, 1], stage, worlds)
    for variable in range(stale.size):
        if stale[variable]:
            stale[variable] = 0
            if ages[-1]:
                _prepare_move(program, variable, stage, ages, worlds, scratch)
            _move(program, variable, stage, level, worlds, scratch, state)
    return float(np.log(mean))


@_compiled
def _quartile(values: Reals, row: Reals) -> float:
    """The smallest value that has a quarter of them below it, or failing that, any; -1 if all are equal."""
    least = below = above = values[0]
    for i in range(values.size):
        least, above = min(least, values[i]), max(above, values[i])
    below = least
    while True:
        # Bisect on the values themselves: `below` has too few under it, `above` has enough or is the largest.
        pivot = above
        for i in range(values.size):
            if below < values[i] < above:
                pivot = values[i]
                break
        if pivot == above:
            return above if above > least else -1.0
        for i in range(values.size):
            row[i] = pivot - values[i]
        if 4 * _count(row) >= values.size:
            above = pivot
        else:
            below = pivot


@_compiled
def _touch(program: Program, stage: int, stale: Whole) -> None:
    for at in range(program.stages[stage, 4], program.stages[stage, 5]):
        stale[program.touched[at]] = 1


@_compiled
def advance(
    program: Program,
    first: int,
    last: int,
    stale: Whole,
    ages: Whole,
    draws: Reals,
    worlds: Reals,
    scratch: Reals,
    state: NDArray[np.uint64],
) -> float:
    """Impose the stages from `first` up to `last`, then fill `draws` by question, sweep and world.

    Returns the log of the evidence that these stages add: minus infinity if the worlds found no room.
    `state` holds the random counter and the stage reached.
    """
    weight, trial = scratch[_WEIGHT], scratch[_PASSED]
    size, final = weight.size, program.stages.shape[0] - 2
    if first <= 0:
        for register in range(program.constants.size):
            worlds[register, :] = program.constants[register]
    if first == 0:
        for variable in range(stale.size):
            spec = program.variables[variable]
            _draw(spec[0], worlds[spec[1]], worlds[spec[2]], scratch, state)
        weight[:] = 1.0
        stale[:] = 0
        ages[:] = 0
    evidence = 0.0
    for stage in range(max(first, 0), last):
        start, end, values = program.stages[stage, 0], program.stages[stage, 1], worlds[program.stages[stage, 2]]
        level, earlier, widest = np.inf, np.inf, 0.0
        state[1] = stage
        for attempt in range(_MOST_LEVELS + 1):
            if level == np.inf:
                _prepare(program, start, end, stage, ages, worlds, scratch)
                _run(program.code, start, end, stage, worlds)
            _catch_up(program, program.stages[stage, 2], ages, worlds, scratch)
            for i in range(size):
                trial[i] = weight[i] * (values[i] if program.stages[stage, 3] else values[i] <= 0.0)
            fresh, surviving = _survivors(weight) > 0.999, _survivors(trial)
            if surviving >= 0.25 or (fresh and surviving > 0.0 and program.stages[stage, 3]):
                break
            if attempt == _MOST_LEVELS:
                return -np.inf
            if not fresh:
                evidence += _renew(program, stage - 1, 0.0, stale, ages, worlds, scratch, state)
                continue
            # Too few pass: keep the quarter that comes closest.
            cut = _quartile(values, trial)
            if cut > 0.0:
                level = cut * (1.0 - 1e-15)
                for i in range(size):
                    weight[i] = values[i] <= level
                if _survivors(weight) == 0.0:
                    weight[:] = 1.0
                    level = cut
            elif surviving > 0.0 or level == np.inf:
                level = max(values[0], 1e-300)
            widest = max(widest, level)
            if 1e-200 < level < 1e-12 * widest:
                return -np.inf  # closing in on a surface, which only rounding would let pass
            if attempt % 8 == 7:
                if level > 0.98 * earlier:
                    return -np.inf
                earlier = level
            _touch(program, stage, stale)
            evidence += _renew(program, stage, level, stale, ages, worlds, scratch, state)
        for i in range(size):
            weight[i] = trial[i]
        _touch(program, stage, stale)
        if stage == final:
            stale[:] = 1
            evidence += _renew(program, stage, 0.0, stale, ages, worlds, scratch, state)
    if first < 0:
        _run(program.code, program.stages[0, 0], program.stages[-1, 1], final, worlds)
    for sweep in range(draws.shape[1]):
        for variable in range(stale.size):
            _move(program, variable, final, 0.0, worlds, scratch, state)
        _run(program.code, program.stages[-1, 0], program.stages[-1, 1], final + 1, worlds)
        for question in range(draws.shape[0]):
            for i in range(size):
                draws[question, sweep, i] = worlds[program.questions[question], i]
    return evidence


@_compiled
def untangle(orders: Whole, coordinates: Reals, state: NDArray[np.uint64]) -> bool:
    """Draw uniform coordinates, and swap pairs until each lower one is below its upper one. False for a cycle."""
    for row in range(coordinates.shape[0]):
        _uniform(coordinates[row], state)
    for turn in range(2 * coordinates.shape[0]):
        swaps = 0
        for step in range(orders.shape[0]):
            at = step if turn % 2 else orders.shape[0] - 1 - step
            lower, upper = coordinates[orders[at, 0]], coordinates[orders[at, 1]]
            for i in range(lower.size):
                a, b = lower[i], upper[i]
                swaps += a > b
                lower[i], upper[i] = min(a, b), max(a, b)
        if not swaps:
            return True
    return False


@_compiled
def _moments(values: Reals) -> tuple[float, float]:
    """The mean and the standard deviation."""
    mean = squares = 0.0
    for i in range(values.size):
        mean += values[i]
    mean /= values.size
    for i in range(values.size):
        squares += (values[i] - mean) ** 2
    return mean, np.sqrt(squares / values.size)


@_compiled
def diagnose(kept: Reals, latest: Reals, scratch: Reals) -> tuple[tuple[float, float], ...]:
    """The moments over chains of their means, of their memory of their first half, and of their drift; and of `latest`.

    `kept` is by sweep and chain. The chains' means are left in the first of three rows of `scratch`.
    """
    means, early, late = scratch[0], scratch[1], scratch[2]
    sweeps = kept.shape[0]
    first = (sweeps + 1) // 2
    early[:], late[:] = 0.0, 0.0
    for sweep in range(sweeps):
        half, length = (early, first) if sweep < first else (late, sweeps - first)
        for i in range(half.size):
            half[i] += kept[sweep, i] / length
    before, after = _moments(early)[0], _moments(late)[0]
    for i in range(means.size):
        means[i] = (first * early[i] + (sweeps - first) * late[i]) / sweeps
        early[i], late[i] = (early[i] - before) * (late[i] - after), late[i] - early[i]
    return _moments(means), _moments(early), _moments(late), _moments(latest)
