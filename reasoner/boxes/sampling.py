"""Chances from the sampler, with leeway made where the boxes need it."""

from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from reasoner.boxes.algebra import TooIntricate
from reasoner.boxes.budget import Budget
from reasoner.boxes.chance import Chance, Query, exactly, no_chance
from reasoner.boxes.conditions import NEVER, Condition
from reasoner.boxes.fitting import NO_ROOM, Crowded, leeway_notes, pose_together, sample, with_leeway
from reasoner.boxes.layout import Leeway
from reasoner.boxes.model import BoxModel, without_counts
from reasoner.boxes.problem import Problem, Requirement
from reasoner.boxes.relevance import NEAR_ONLY, neighbourhood
from reasoner.boxes.room import Room
from reasoner.errors import Undecided
from reasoner.logic.analysis.questions import share_bounds
from reasoner.logic.formulas import Formula, Of, Share, conjoin, negate
from reasoner.logic.solve.decide import Claim
from reasoner.logic.structure import existential, leaves, units
from reasoner.session import Session
from reasoner.settings import Settings

if TYPE_CHECKING:
    from reasoner.boxes.estimate import Estimate

NO_EXISTENCE = no_chance("every class has a box, so the boxes cannot say whether a class exists at all")
_BAND = 0.011  # the most that an exact share varies by


def together(group: Sequence[tuple[Query, BoxModel]], settings: Settings, session: Session) -> list[Chance | None]:
    """None for each question that needs room made for it alone."""
    as_share, models = group[0][0].as_share, [model for _, model in group]
    near = neighbourhood(models) if settings.nested else None
    try:
        problem = pose_together(near or models, settings, session, as_share=as_share)
        estimates = sample(problem, settings, session, budget=_budget(settings))
    except (Crowded, TooIntricate, Undecided):
        return [None] * len(group)
    room = Room(problem.circuit, problem.requirements, session)
    return [
        _pinned(estimate, model, query, problem, session) or _report(estimate, Leeway(), settings, as_share, bool(near))
        if estimate.mixed and (as_share or _missing_side(estimate, sides, room) is None)
        else None
        for estimate, sides, (query, model) in zip(estimates, problem.sides, group, strict=True)
    ]


def may_factor(settings: Settings) -> bool:
    """The factored model nests its classes, and is no sample."""
    return settings.method == "auto" and settings.nested


def _budget(settings: Settings) -> Budget | None:
    return Budget() if may_factor(settings) else None


def _pinned(estimate: "Estimate", model: BoxModel, query: Query, problem: Problem, session: Session) -> Chance | None:
    """Where every world gives an individual nearly the same chance, the shares may prove what it is."""
    asked, draws = model.question, estimate.draws
    if not isinstance(asked, Of) or asked.name in problem.placed or not 0 < draws.max() - draws.min() < _BAND:
        return None
    if not any(isinstance(leaf, Share) for condition in model.conditions for leaf in leaves(condition)):
        return None
    claims = [Claim(without_counts(sentence)) for sentence in query.sentences]
    with suppress(Undecided), session.hurried(2):
        low, high = share_bounds(conjoin(problem.known[asked.name]), asked.body, claims, session)
        return exactly(low) if 0 < low == high < 1 else None
    return None


def _missing_side(estimate: "Estimate", sides: tuple[Condition, Condition], room: Room) -> list[Requirement] | None:
    """If every world agreed because Z3 finds no room for the other side, the requirements in its way."""
    if 1e-9 < estimate.mean < 1 - 1e-9:
        return None
    with suppress(Undecided):
        return room.crowded(sides[estimate.mean > 0.5])
    return None


def alone(model: BoxModel, query: Query, settings: Settings, session: Session) -> Chance:
    one_sided: list[Chance] = []  # the first stands if no leeway makes room for the other side
    budget = _budget(settings)

    def attempt(model: BoxModel, leeway: Leeway) -> Chance:
        near = neighbourhood([model]) if settings.nested else None
        problem = pose_together(near or [model], settings, session, leeway, query.as_share)
        if NEVER in problem.sides[0] and any(map(is_about_existence, leaves(model.question))):
            return NO_EXISTENCE
        (estimate,) = sample(problem, settings, session, budget=budget)
        if pinned := _pinned(estimate, model, query, problem, session):
            return pinned
        result = _report(estimate, leeway, settings, query.as_share, bool(near))
        room = Room(problem.circuit, problem.requirements, session)
        in_the_way = None if query.as_share else _missing_side(estimate, problem.sides[0], room)
        if in_the_way is None or any(map(model.scales.is_scaled, units(model.question))):  # a scale stays one box
            return result
        one_sided.append(result)
        raise Crowded(in_the_way, units(model.question))

    found = with_leeway(attempt, model, query.sentences, query.question, settings, session)
    return found or next(iter(one_sided), no_chance(NO_ROOM))


def is_about_existence(statement: Formula) -> bool:
    return any(existential(side) is not None and len(units(side)) <= 1 for side in (statement, negate(statement)))


def _report(estimate: "Estimate", leeway: Leeway, settings: Settings, as_share: bool, is_near: bool) -> Chance:
    notes = [*leeway_notes(leeway), *[NEAR_ONLY] * is_near]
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
