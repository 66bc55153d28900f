"""The probability of an open question: a closed form, or sampling, with more leeway until the boxes fit."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import TYPE_CHECKING, Literal

from reasoner.boxes.algebra import MOST_TERMS, TooIntricate
from reasoner.boxes.circuit import Prior
from reasoner.boxes.closed import closed_form
from reasoner.boxes.conditions import NEVER
from reasoner.boxes.layout import Layout, Leeway
from reasoner.boxes.model import BoxModel, build, without_counts
from reasoner.boxes.problem import Problem, Requirement, pose
from reasoner.boxes.room import Room
from reasoner.boxes.scales import grading, soften_superlative
from reasoner.deadline import Deadline
from reasoner.errors import Undecided
from reasoner.logic import lemmas
from reasoner.logic.formulas import Count, Exceeds, Formula, Predicate, Some, negate
from reasoner.logic.independence import entangled
from reasoner.logic.structure import existential, hoist, leaves, map_leaves, symbols, units
from reasoner.settings import Settings

if TYPE_CHECKING:
    from reasoner.boxes.estimate import Estimate

_QUICK_CLASSES = 40  # past this, exact polynomials cost more than sampling
_MOST_CLASSES = 300
_MOST_PIECES = 3


@dataclass(frozen=True)
class Chance:
    value: float | None
    error: float = 0.0
    method: Literal["proof", "exact", "sample"] = "sample"
    exact: Fraction | None = None
    interval: tuple[float, float] | None = None
    notes: tuple[str, ...] = ()


class _Crowded(Exception):
    """No room for the premises or, if there is an `estimate` all the same, for one side of the question."""

    def __init__(
        self, requirements: Iterable[Requirement], also: Iterable[Formula] = (), estimate: "Estimate | None" = None
    ) -> None:
        self.estimate = estimate
        self.units = [*(unit for requirement in requirements for unit in requirement.about), *also]


def chance(
    sentences: Sequence[Formula], question: Formula, settings: Settings, deadline: Deadline, *, as_share: bool = False
) -> Chance:
    """With `as_share`, the question is a `Share` and the result is the mean of its ratio."""
    question = map_leaves(question, _a_few_as_some)
    if without_counts(question) != question:
        return _none("boxes have volumes, not head counts")
    try:
        mentioned = (unit for one in (*sentences, question) for unit in units(hoist(one)))
        tied = [unit for unit in entangled(mentioned) if not grading(soften_superlative(unit))]
        if tied:
            sentences = [*sentences, *lemmas.between(tied, sentences, units(question), deadline)]
        model = build(sentences, question, settings.nested, deadline)
        if settings.method != "sample":
            quick = settings.method == "auto" and bool(model.clauses)
            exact = closed_form(model, settings.prior, settings.dimensions, _QUICK_CLASSES if quick else _MOST_CLASSES)
            if exact is not None:
                return Chance(float(exact), method="exact", exact=exact)
        if settings.method == "exact":
            return replace(_none('this question has no closed form here; use the method "auto"'), method="exact")
        return _make_room(model, sentences, question, settings, deadline, as_share)
    except TooIntricate:
        return _none(f"a region here is a sum of more than {MOST_TERMS} boxes")
    except Undecided:
        return _none("time ran out before the sampler had an estimate")


def _a_few_as_some(statement: Formula) -> Formula:
    """A region with any volume has room for a few."""
    match statement:
        case Exceeds(Count(body), Fraction() as limit) if limit <= 2:
            return Some(body)
    return statement


def _none(reason: str) -> Chance:
    return Chance(None, notes=(f"no probability: {reason}",))


def _make_room(
    model: BoxModel,
    sentences: Sequence[Formula],
    question: Formula,
    settings: Settings,
    deadline: Deadline,
    as_share: bool,
) -> Chance:
    leeway = Leeway()
    one_sided: Chance | None = None  # stands if no leeway makes room for the other side
    while True:
        problem = pose(Layout(model, settings.dimensions, Prior[settings.prior.upper()], leeway), as_share=as_share)
        if NEVER in problem.sides and any(_about_existence(leaf) for leaf in leaves(model.question)):
            return _none("every class has a box, so the boxes cannot say whether a class exists at all")
        try:
            estimate = _sample(problem, model, settings, deadline, as_share)
            return _report(estimate, leeway, settings, as_share)
        except _Crowded as crowded:
            if crowded.estimate is not None:
                one_sided = one_sided or _report(crowded.estimate, leeway, settings, as_share)
                if any(model.scales.is_scaled(unit) for unit in units(model.question)):
                    return one_sided  # a scale stays one box
            elif not leeway.ties:
                leeway = replace(leeway, ties=True)
                forced = [one for one in lemmas.forced(sentences, deadline) if one not in sentences]
                sharper = build([*sentences, *forced], question, settings.nested, deadline) if forced else model
                if sharper != model or model.scales.rising:
                    model = sharper
                    continue
            wider = _widen(leeway, crowded.units, model)
            if wider is None:
                return one_sided or _none(
                    f"the premises leave no room for boxes, even with {_MOST_PIECES} to a predicate"
                )
            leeway = wider


def _about_existence(statement: Formula) -> bool:
    return any(existential(side) is not None and len(units(side)) <= 1 for side in (statement, negate(statement)))


def _widen(leeway: Leeway, involved: list[Formula], model: BoxModel) -> Leeway | None:
    for candidates in (involved, model.parents):
        if fresh := [unit for unit in candidates if unit in model.parents and unit not in leeway.pieces]:
            return replace(leeway, pieces={**leeway.pieces, **dict.fromkeys(fresh, 2)})
    if model.clauses and not leeway.on_space:
        return replace(leeway, on_space=True)
    if max(leeway.pieces.values(), default=_MOST_PIECES) < _MOST_PIECES:
        return replace(leeway, pieces=dict.fromkeys(leeway.pieces, _MOST_PIECES))
    return None


def _sample(problem: Problem, model: BoxModel, settings: Settings, deadline: Deadline, as_share: bool) -> "Estimate":
    """Worlds that meet the constraints show that there is room, so Z3 is asked only when none turn up."""
    from reasoner.boxes.compiling import ensure_compiled  # Numba takes half a second to load
    from reasoner.boxes.estimate import estimate
    from reasoner.boxes.program import assemble
    from reasoner.boxes.worlds import NoRoom

    ensure_compiled(deadline)

    def run(requirements: list[Requirement], patience: int) -> "Estimate":
        program = assemble(problem.circuit, [one.condition for one in requirements], problem.weights, problem.value)
        try:
            return estimate(program, settings.precision, settings.seed, deadline, patience)
        except NoRoom as stalled:
            raise _Crowded(one for stage, one in enumerate(requirements) if stage in stalled.stages) from None

    try:
        result = run(problem.requirements, 1)
    except _Crowded:
        room = Room(problem.circuit, problem.requirements, deadline)
        if (core := room.crowded()) is not None:
            raise _Crowded(core) from None
        result = run(room.pruned(), 4)
    if not as_share and not 1e-9 < result.mean < 1 - 1e-9:
        room = Room(problem.circuit, problem.requirements, deadline)
        if (core := room.crowded(problem.sides[result.mean > 0.5])) is not None:
            raise _Crowded(core, units(model.question), result)
    return result


def _report(estimate: "Estimate", leeway: Leeway, settings: Settings, as_share: bool) -> Chance:
    notes = []
    if leeway.pieces:
        words = dict.fromkeys(
            next(one.word if isinstance(one, Predicate) else str(one) for one in symbols(unit))
            for unit in leeway.pieces
        )
        boxes = max(leeway.pieces.values())
        notes.append(f"single boxes leave no room, so each of these is a union of {boxes}: {', '.join(words)}")
    if leeway.on_space:
        notes.append("the universal premises are imposed on the space, not on the boxes")
    mean, error = min(max(estimate.mean, 0.0), 1.0), estimate.error
    if not estimate.mixed:
        return Chance(None, notes=(*notes, "no probability: the sampler had not mixed when time ran out"))
    if error > settings.precision:
        notes.append(f"time ran out at a standard error of {error:.2g}, short of the precision {settings.precision:g}")
    if as_share:
        low, high = estimate.quantiles(0.025, 0.975)
        return Chance(mean, error, interval=(low, high), notes=tuple(notes))
    # Worlds that all agree show only that the other side is rare.
    rare = 1 / float(estimate.worlds)
    if estimate.all_or_none or not 1e-12 < mean < 1 - 1e-12:
        mean, error = min(max(mean, rare / 2), 1 - rare / 2), max(error, min(rare, settings.precision))
    return Chance(mean, max(error, 1e-12), notes=tuple(notes))
