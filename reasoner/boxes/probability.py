"""The probability of an open question: a closed form, or sampling, with more leeway until the boxes fit."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from typing import TYPE_CHECKING, Literal, NamedTuple, TypeVar

from reasoner.boxes.algebra import MOST_TERMS, TooIntricate
from reasoner.boxes.circuit import Prior
from reasoner.boxes.closed import closed_form
from reasoner.boxes.conditions import NEVER, Condition
from reasoner.boxes.layout import Layout, Leeway
from reasoner.boxes.model import BoxModel, build, without_counts
from reasoner.boxes.problem import Problem, Requirement, pose
from reasoner.boxes.room import Room
from reasoner.boxes.scales import grading, soften_superlative
from reasoner.deadline import Deadline, off_the_clock
from reasoner.errors import Undecided
from reasoner.logic import lemmas
from reasoner.logic.formulas import Count, Exceeds, Formula, Predicate, Some, negate
from reasoner.logic.independence import entangled
from reasoner.logic.structure import existential, hoist, leaves, map_leaves, symbols, units
from reasoner.settings import Settings

if TYPE_CHECKING:
    from reasoner.boxes.estimate import Estimate

T = TypeVar("T")

_QUICK_CLASSES = 40  # past this, exact polynomials cost more than sampling
_MOST_CLASSES = 300
_MOST_PIECES = 3
_NO_LEEWAY = Leeway()


@dataclass(frozen=True)
class Chance:
    value: float | None
    error: float = 0.0
    method: Literal["proof", "exact", "sample"] = "sample"
    exact: Fraction | None = None
    interval: tuple[float, float] | None = None
    notes: tuple[str, ...] = ()


class _Crowded(Exception):
    """There is no room for these requirements."""

    def __init__(self, requirements: Iterable[Requirement]) -> None:
        self.units = [unit for requirement in requirements for unit in requirement.about]


class Query(NamedTuple):
    """With `as_share`, the question is a `Share` and the result is the mean of its ratio."""

    sentences: Sequence[Formula]
    question: Formula
    as_share: bool = False


def chances(queries: Sequence[Query], settings: Settings, deadline: Deadline) -> list[Chance]:
    """Questions whose worlds have the same distribution are answered from one sample."""
    found: dict[int, Chance] = {}
    groups: dict[Hashable, dict[int, tuple[Query, BoxModel]]] = defaultdict(dict)
    for position, query in enumerate(queries):
        outcome = _guarded(partial(_without_sampling, query, settings, deadline))
        if isinstance(outcome, Chance):
            found[position] = outcome
        else:
            groups[outcome[1].distribution(), query.as_share][position] = outcome
    for group in groups.values():
        shared = _together(list(group.values()), settings, deadline) if len(group) > 1 else [None]
        for (position, (query, model)), result in zip(group.items(), shared, strict=True):
            found[position] = result or _guarded(partial(_make_room, model, query, settings, deadline))
    return [found[position] for position in range(len(queries))]


def _guarded(step: Callable[[], T]) -> T | Chance:
    try:
        return step()
    except TooIntricate:
        return _none(f"a region here is a sum of more than {MOST_TERMS} boxes")
    except Undecided:
        return _none("time ran out before the sampler had an estimate")


def _without_sampling(query: Query, settings: Settings, deadline: Deadline) -> Chance | tuple[Query, BoxModel]:
    sentences, question = query.sentences, map_leaves(query.question, _a_few_as_some)
    if without_counts(question) != question:
        return _none("boxes have volumes, not head counts")
    deadline.check()
    mentioned = (unit for one in (*sentences, question) for unit in units(hoist(one)))
    if tied := [unit for unit in entangled(mentioned) if not grading(soften_superlative(unit))]:
        sentences = [*sentences, *lemmas.between(tied, sentences, units(question), deadline)]
    model = build(sentences, question, settings.nested, deadline)
    if settings.method != "sample":
        quick = settings.method == "auto" and bool(model.clauses)
        exact = closed_form(model, settings.prior, settings.dimensions, _QUICK_CLASSES if quick else _MOST_CLASSES)
        if exact is not None:
            return Chance(float(exact), method="exact", exact=exact)
    if settings.method == "exact":
        return replace(_none('this question has no closed form here; use the method "auto"'), method="exact")
    return Query(sentences, question, query.as_share), model


def pose_together(
    models: Sequence[BoxModel],
    settings: Settings,
    deadline: Deadline,
    leeway: Leeway = _NO_LEEWAY,
    as_share: bool = False,
) -> Problem:
    every_box = {unit: parents for model in models for unit, parents in model.parents.items()}
    layout = Layout(
        replace(models[0], parents=every_box), settings.dimensions, Prior[settings.prior.upper()], leeway, deadline
    )
    return pose(layout, [model.question for model in models], as_share=as_share)


def _together(group: Sequence[tuple[Query, BoxModel]], settings: Settings, deadline: Deadline) -> list[Chance | None]:
    """None for each question that needs room made for it alone."""
    as_share = group[0][0].as_share
    try:
        problem = pose_together([model for _, model in group], settings, deadline, as_share=as_share)
        estimates = _sample(problem, settings, deadline)
    except (_Crowded, TooIntricate, Undecided):
        return [None] * len(group)
    room = Room(problem.circuit, problem.requirements, deadline)
    return [
        _report(one, _NO_LEEWAY, settings, as_share) if as_share or _missing_side(one, sides, room) is None else None
        for one, sides in zip(estimates, problem.sides, strict=True)
    ]


def _missing_side(estimate: "Estimate", sides: tuple[Condition, Condition], room: Room) -> list[Requirement] | None:
    """If every world agreed because Z3 finds no room for the other side, the requirements in its way."""
    if 1e-9 < estimate.mean < 1 - 1e-9:
        return None
    with suppress(Undecided):
        return room.crowded(sides[estimate.mean > 0.5])
    return None


def _a_few_as_some(statement: Formula) -> Formula:
    """A region with any volume has room for a few."""
    match statement:
        case Exceeds(Count(body), Fraction() as limit) if limit <= 2:
            return Some(body)
    return statement


def _none(reason: str) -> Chance:
    return Chance(None, notes=(f"no probability: {reason}",))


def _make_room(model: BoxModel, query: Query, settings: Settings, deadline: Deadline) -> Chance:
    leeway = _NO_LEEWAY
    one_sided: Chance | None = None  # stands if no leeway makes room for the other side
    while True:
        problem = pose_together([model], settings, deadline, leeway, query.as_share)
        if NEVER in problem.sides[0] and any(map(_about_existence, leaves(model.question))):
            return _none("every class has a box, so the boxes cannot say whether a class exists at all")
        try:
            (estimate,) = _sample(problem, settings, deadline)
            result = _report(estimate, leeway, settings, query.as_share)
            room = Room(problem.circuit, problem.requirements, deadline)
            in_the_way = None if query.as_share else _missing_side(estimate, problem.sides[0], room)
            if in_the_way is None or any(map(model.scales.is_scaled, units(model.question))):  # a scale stays one box
                return result
            one_sided, involved = one_sided or result, [*_Crowded(in_the_way).units, *units(model.question)]
        except _Crowded as crowded:
            involved = crowded.units
            if not leeway.ties:
                leeway = replace(leeway, ties=True)
                stated = [*query.sentences, *lemmas.forced(query.sentences, deadline)]
                sharper = build(stated, query.question, settings.nested, deadline)
                if sharper != model or model.scales.rising:
                    model = sharper
                    continue
        wider = _widen(leeway, involved, model)
        if wider is None:
            return one_sided or _none(f"the premises leave no room for boxes, even with {_MOST_PIECES} to a predicate")
        leeway = wider


def _about_existence(statement: Formula) -> bool:
    return any(existential(side) is not None and len(units(side)) <= 1 for side in (statement, negate(statement)))


def _widen(leeway: Leeway, involved: list[Formula], model: BoxModel) -> Leeway | None:
    # Rules such as "A and B make C" can force two intersections to be equal, which more boxes would not help.
    rules = (clause for clause in model.clauses if len(clause.given) > 1 and clause.then)
    if not leeway.on_space and any(set(leaves(rule.held)) <= set(involved) for rule in rules):
        return replace(leeway, on_space=True)
    for candidates in (involved, model.parents):
        if fresh := [unit for unit in candidates if unit in model.parents and unit not in leeway.pieces]:
            return replace(leeway, pieces={**leeway.pieces, **dict.fromkeys(fresh, 2)})
    if model.clauses and not leeway.on_space:
        return replace(leeway, on_space=True)
    if max(leeway.pieces.values(), default=_MOST_PIECES) < _MOST_PIECES:
        return replace(leeway, pieces=dict.fromkeys(leeway.pieces, _MOST_PIECES))
    return None


def _sample(problem: Problem, settings: Settings, deadline: Deadline) -> "list[Estimate]":
    """Worlds that meet the constraints show that there is room, so Z3 is asked only when none turn up."""
    with off_the_clock():
        from reasoner.boxes.compiling import ensure_compiled  # Numba takes half a second to load

        ensure_compiled()
    from reasoner.boxes.estimate import estimate
    from reasoner.boxes.program import assemble
    from reasoner.boxes.worlds import NoRoom

    def run(requirements: list[Requirement], patience: int) -> "list[Estimate]":
        program = assemble(problem.circuit, [one.condition for one in requirements], problem.weights, problem.values)
        try:
            return estimate(program, settings.precision, settings.seed, deadline, patience)
        except NoRoom as stalled:
            raise _Crowded(one for stage, one in enumerate(requirements) if stage in stalled.stages) from None

    try:
        return run(problem.requirements, 1)
    except _Crowded:
        room = Room(problem.circuit, problem.requirements, deadline)
        if (core := room.crowded()) is not None:
            raise _Crowded(core) from None
        return run(room.pruned(), 4)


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
