"""The probability of an open question: a closed form, or a sample."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from typing import TYPE_CHECKING, Literal, NamedTuple, TypeVar

from reasoner.boxes.algebra import MOST_TERMS, TooIntricate
from reasoner.boxes.closed import closed_form
from reasoner.boxes.conditions import NEVER, Condition
from reasoner.boxes.fitting import NO_ROOM, Crowded, leeway_notes, pose_together, sample, with_leeway, with_lemmas
from reasoner.boxes.layout import Leeway
from reasoner.boxes.model import BoxModel, build, without_counts
from reasoner.boxes.problem import Requirement
from reasoner.boxes.room import Room
from reasoner.errors import Undecided
from reasoner.logic.formulas import Count, Exceeds, Formula, Some, negate
from reasoner.logic.structure import existential, leaves, map_leaves, units
from reasoner.session import Session
from reasoner.settings import Settings

if TYPE_CHECKING:
    from reasoner.boxes.estimate import Estimate

T = TypeVar("T")

_QUICK_CLASSES = 40  # past this, exact polynomials cost more than sampling
_MOST_CLASSES = 300


@dataclass(frozen=True)
class Chance:
    value: float | None
    error: float = 0.0
    method: Literal["proof", "exact", "sample"] = "sample"
    exact: Fraction | None = None
    interval: tuple[float, float] | None = None
    notes: tuple[str, ...] = ()
    histogram: tuple[float, ...] = ()


class Query(NamedTuple):
    """With `as_share`, the question is a `Share` and the result is the mean of its ratio."""

    sentences: Sequence[Formula]
    question: Formula
    as_share: bool = False


def chances(queries: Sequence[Query], settings: Settings, session: Session) -> list[Chance]:
    """Questions whose worlds have the same distribution are answered from one sample."""
    found: dict[int, Chance] = {}
    groups: dict[Hashable, dict[int, tuple[Query, BoxModel]]] = defaultdict(dict)
    for position, query in enumerate(queries):
        outcome = _guarded(partial(_without_sampling, query, settings, session))
        if isinstance(outcome, Chance):
            found[position] = outcome
        else:
            groups[outcome[1].distribution(), query.as_share][position] = outcome
    for group in groups.values():
        shared = _together(list(group.values()), settings, session) if len(group) > 1 else [None]
        for (position, (query, model)), result in zip(group.items(), shared, strict=True):
            found[position] = result or _guarded(partial(_make_room, model, query, settings, session))
    return [found[position] for position in range(len(queries))]


def _guarded(step: Callable[[], T]) -> T | Chance:
    try:
        return step()
    except TooIntricate:
        return _none(f"a region here is a sum of more than {MOST_TERMS} boxes")
    except Undecided:
        return _none("time ran out before the sampler had an estimate")


def _without_sampling(query: Query, settings: Settings, session: Session) -> Chance | tuple[Query, BoxModel]:
    sentences, question = query.sentences, map_leaves(query.question, _a_few_as_some)
    if without_counts(question) != question:
        return _none("boxes have volumes, not head counts")
    sentences = with_lemmas(sentences, question, session)
    model = build(sentences, question, settings.nested, session)
    if settings.method != "sample":
        quick = settings.method == "auto" and bool(model.clauses)
        exact = closed_form(model, settings.prior, settings.dimensions, _QUICK_CLASSES if quick else _MOST_CLASSES)
        if exact is not None:
            return Chance(float(exact), method="exact", exact=exact)
    if settings.method == "exact":
        return replace(_none('this question has no closed form here; use the method "auto"'), method="exact")
    return Query(sentences, question, query.as_share), model


def _together(group: Sequence[tuple[Query, BoxModel]], settings: Settings, session: Session) -> list[Chance | None]:
    """None for each question that needs room made for it alone."""
    as_share = group[0][0].as_share
    try:
        problem = pose_together([model for _, model in group], settings, session, as_share=as_share)
        estimates = sample(problem, settings, session)
    except (Crowded, TooIntricate, Undecided):
        return [None] * len(group)
    room = Room(problem.circuit, problem.requirements, session)
    return [
        _report(one, Leeway(), settings, as_share) if as_share or _missing_side(one, sides, room) is None else None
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


def _make_room(model: BoxModel, query: Query, settings: Settings, session: Session) -> Chance:
    one_sided: list[Chance] = []  # the first stands if no leeway makes room for the other side

    def attempt(model: BoxModel, leeway: Leeway) -> Chance:
        problem = pose_together([model], settings, session, leeway, query.as_share)
        if NEVER in problem.sides[0] and any(map(_about_existence, leaves(model.question))):
            return _none("every class has a box, so the boxes cannot say whether a class exists at all")
        (estimate,) = sample(problem, settings, session)
        result = _report(estimate, leeway, settings, query.as_share)
        room = Room(problem.circuit, problem.requirements, session)
        in_the_way = None if query.as_share else _missing_side(estimate, problem.sides[0], room)
        if in_the_way is None or any(map(model.scales.is_scaled, units(model.question))):  # a scale stays one box
            return result
        one_sided.append(result)
        raise Crowded(in_the_way, units(model.question))

    found = with_leeway(attempt, model, query.sentences, query.question, settings, session)
    return found or next(iter(one_sided), _none(NO_ROOM))


def _about_existence(statement: Formula) -> bool:
    return any(existential(side) is not None and len(units(side)) <= 1 for side in (statement, negate(statement)))


def _report(estimate: "Estimate", leeway: Leeway, settings: Settings, as_share: bool) -> Chance:
    notes = leeway_notes(leeway)
    mean, error = min(max(estimate.mean, 0.0), 1.0), estimate.error
    if not estimate.mixed:
        return Chance(None, notes=(*notes, "no probability: the sampler had not mixed when time ran out"))
    if error > settings.precision:
        notes.append(f"time ran out at a standard error of {error:.2g}, short of the precision {settings.precision:g}")
    if as_share:
        low, high = estimate.quantiles(0.025, 0.975)
        return Chance(mean, error, interval=(low, high), notes=tuple(notes), histogram=estimate.histogram())
    # Worlds that all agree show only that the other side is rare.
    rare = 1 / float(estimate.worlds)
    if estimate.all_or_none or not 1e-12 < mean < 1 - 1e-12:
        mean, error = min(max(mean, rare / 2), 1 - rare / 2), max(error, min(rare, settings.precision))
    return Chance(mean, max(error, 1e-12), notes=tuple(notes))
