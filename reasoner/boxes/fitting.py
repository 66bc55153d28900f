"""Samples a box model, with more leeway until the boxes fit."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, TypeVar

from reasoner.boxes.budget import Budget
from reasoner.boxes.circuit import Prior
from reasoner.boxes.layout import Layout, Leeway
from reasoner.boxes.model import BoxModel, build
from reasoner.boxes.problem import Problem, Requirement, pose
from reasoner.boxes.room import Room
from reasoner.boxes.scales import grading, soften_superlative
from reasoner.logic.analysis import lemmas
from reasoner.logic.formulas import Formula, Predicate
from reasoner.logic.independence import entangled
from reasoner.logic.structure import hoist, is_plain, leaves, symbols, units
from reasoner.session import Session
from reasoner.settings import Settings

if TYPE_CHECKING:
    from reasoner.boxes.estimate import Estimate

T = TypeVar("T")

_MOST_PIECES = 3
NO_ROOM = f"the premises leave no room for boxes, even with {_MOST_PIECES} to a predicate"


class Crowded(Exception):
    """There is no room for these requirements; or, where units are `asked` of, none for one side of the question."""

    def __init__(self, requirements: Iterable[Requirement], asked: Sequence[Formula] | None = None) -> None:
        self.units = [*(unit for requirement in requirements for unit in requirement.about), *(asked or ())]
        self.one_sided = asked is not None


def with_lemmas(sentences: Sequence[Formula], question: Formula, session: Session) -> Sequence[Formula]:
    """The sentences, and what their relations imply of boxes that would otherwise know nothing of each other."""
    session.check()
    if all(map(is_plain, (question, *sentences))):
        return sentences
    mentioned = (unit for sentence in (*sentences, question) for unit in units(hoist(sentence)))
    tied = [unit for unit in entangled(mentioned) if not grading(soften_superlative(unit))]
    return [*sentences, *lemmas.between(tied, sentences, units(question), session)] if tied else sentences


def lay_out(models: Sequence[BoxModel], settings: Settings, session: Session, leeway: Leeway) -> Layout:
    every_box = {unit: parents for model in models for unit, parents in model.parents.items()}
    prior = Prior[settings.prior.upper()]
    return Layout(replace(models[0], parents=every_box), settings.dimensions, prior, leeway, session)


def pose_together(
    models: Sequence[BoxModel],
    settings: Settings,
    session: Session,
    leeway: Leeway | None = None,
    as_share: bool = False,
) -> Problem:
    layout = lay_out(models, settings, session, leeway or Leeway())
    return pose(layout, [model.question for model in models], as_share=as_share)


def with_leeway(
    attempt: Callable[[BoxModel, Leeway], T],
    model: BoxModel,
    sentences: Sequence[Formula],
    question: Formula,
    settings: Settings,
    session: Session,
) -> T | None:
    """The first attempt that is not `Crowded`. The model is that of the sentences and the question."""
    leeway: Leeway | None = Leeway()
    while leeway is not None:
        try:
            return attempt(model, leeway)
        except Crowded as crowded:
            if not leeway.ties and not crowded.one_sided:
                leeway = replace(leeway, ties=True)
                sharper = build([*sentences, *lemmas.forced(sentences, session)], question, settings.nested, session)
                if sharper != model or model.scales.rising:
                    model = sharper
                    continue
            leeway = _widen(leeway, crowded.units, model)
    return None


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


def leeway_notes(leeway: Leeway) -> list[str]:
    notes = []
    if leeway.pieces:
        words = dict.fromkeys(
            symbol.word if isinstance(symbol, Predicate) else str(symbol)
            for unit in leeway.pieces
            for symbol in symbols(unit)[:1]
        )
        boxes = max(leeway.pieces.values())
        notes.append(f"single boxes leave no room, so each of these is a union of {boxes}: {', '.join(words)}")
    if leeway.on_space:
        notes.append("the universal premises are imposed on the space, not on the boxes")
    return notes


def sample(
    problem: Problem, settings: Settings, session: Session, unjudged: int = 0, budget: Budget | None = None
) -> "list[Estimate]":
    """Worlds that meet the constraints show that there is room, so Z3 is asked only when none turn up."""
    with session.clock.stopped():
        from reasoner.boxes.compiling import ensure_compiled  # Numba takes half a second to load

        ensure_compiled()
    from reasoner.boxes.estimate import estimate
    from reasoner.boxes.populations import NoRoom
    from reasoner.boxes.program import assemble

    def run(requirements: list[Requirement], patience: int) -> "list[Estimate]":
        program = assemble(
            problem.circuit, [requirement.condition for requirement in requirements], problem.weights, problem.values
        )
        try:
            return estimate(program, settings.precision, settings.seed, session, patience, unjudged, budget)
        except NoRoom as stalled:
            raise Crowded(
                requirement for stage, requirement in enumerate(requirements) if stage in stalled.stages
            ) from None

    try:
        return run(problem.requirements, 1)
    except Crowded:
        room = Room(problem.circuit, problem.requirements, session)
        if (core := room.crowded()) is not None:
            raise Crowded(core) from None
        return run(room.pruned(), 4)
