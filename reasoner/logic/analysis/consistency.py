"""Whether premises can all be true, and if not, a minimal set that clashes."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TypeVar

from reasoner.logic.formulas import Formula
from reasoner.logic.premises import Premise, Presupposition
from reasoner.logic.solve.decide import Knowledge, bearing_on, refute
from reasoner.session import Session

T = TypeVar("T")


@dataclass(frozen=True)
class Accepted:
    """Consistent premises, as they had to be taken. The sources in `knowledge` are positions in `premises`."""

    premises: tuple[Premise, ...]
    knowledge: Knowledge
    rounded: bool
    idle: tuple[tuple[Premise, Presupposition], ...]  # rules whose subject the others make empty

    @property
    def notes(self) -> list[str]:
        return ["the exact percentages conflict, so they are taken as rounded"] if self.rounded else []

    @cached_property
    def hedged(self) -> list[Premise]:
        return [premise for premise in self.premises if premise.evidence]


@dataclass(frozen=True)
class Conflict:
    premises: tuple[Premise, ...]
    notes: tuple[str, ...]


def check(premises: Sequence[Premise], session: Session) -> Accepted | Conflict:
    outcome = accept(premises, session, hopeful=True)
    if isinstance(outcome, Accepted):
        return outcome

    def clash(subset: Sequence[Premise]) -> list[Premise] | None:
        outcome = accept(subset, session)
        return None if isinstance(outcome, Accepted) else outcome

    conflict = shrink(outcome, clash)
    return Conflict(tuple(premise for premise in conflict if not premise.background), _grounds(conflict, session))


def part_of(accepted: Accepted, premises: Sequence[Premise]) -> Accepted:
    """Some of the accepted premises, which need no new check."""
    return replace(accepted, premises=tuple(premises), knowledge=Knowledge(statements(premises)))


def shrink(items: list[T], failing_part: Callable[[list[T]], list[T] | None]) -> list[T]:
    """Drop items until each is needed. `failing_part` gives a part of its argument that fails, or None."""
    needed: set[int] = set()
    while untried := [item for item in items if id(item) not in needed]:
        smaller = failing_part([item for item in items if item is not untried[-1]])
        if smaller is None:
            needed.add(id(untried[-1]))
        else:
            items = smaller
    return items


def statements(premises: Sequence[Premise], *, soft: bool = True) -> Iterator[tuple[Formula, int]]:
    for position, premise in enumerate(premises):
        yield premise.formula, position
        for presupposition in premise.presuppositions:
            if soft or not presupposition.soft:
                yield presupposition.formula, position


def accept(premises: Sequence[Premise], session: Session, *, hopeful: bool = False) -> Accepted | list[Premise]:
    """The premises as they can be taken, or some that clash however they are taken."""
    outcome = _accept_figures(premises, False, session, hopeful)
    if isinstance(outcome, set) and any(premises[position].rounded is not None for position in outcome):
        loose = [p if p.rounded is None else replace(p, formula=p.rounded) for p in premises]
        outcome = _accept_figures(loose, True, session, hopeful)
    return outcome if isinstance(outcome, Accepted) else [premises[position] for position in sorted(outcome)]


def _accept_figures(given: Sequence[Premise], rounded: bool, session: Session, hopeful: bool) -> Accepted | set[int]:
    premises = list(given)
    idle: list[tuple[Premise, Presupposition]] = []
    examined: set[int] = set()
    firm_checked = False
    while True:
        knowledge = Knowledge(statements(premises))
        clash = knowledge.refute(session, hopeful=hopeful)
        if clash is None:
            return Accepted(tuple(premises), knowledge, rounded, tuple(idle))
        doubtful = [p for p in sorted(clash - examined) if any(one.soft for one in premises[p].presuppositions)]
        if doubtful and not firm_checked:
            firm_checked = True
            if (firm_clash := Knowledge(statements(premises, soft=False)).refute(session)) is not None:
                return firm_clash
        examined |= clash
        dropped = len(idle)
        for position in doubtful:
            premise = premises[position]
            void = [one for one in premise.presuppositions if one.soft and _ruled_out(one, position, premises, session)]
            idle += [(premise, one) for one in void]
            premises[position] = _without(premise, void)
        if len(idle) == dropped:
            return clash


def _ruled_out(presupposition: Presupposition, owner: int, premises: Sequence[Premise], session: Session) -> bool:
    others = Knowledge(stated for stated in statements(premises, soft=False) if stated[1] != owner)
    claims = bearing_on(presupposition.formula, others.focus([presupposition.formula]), session)
    return refute(claims, [presupposition.formula], session) is not None


def _without(premise: Premise, dropped: Collection[Presupposition]) -> Premise:
    return replace(premise, presuppositions=tuple(one for one in premise.presuppositions if one not in dropped))


def _grounds(conflict: Sequence[Premise], session: Session) -> tuple[str, ...]:
    """What a conflict rests on besides its sentences."""
    said = [premise.formula for premise in conflict]
    granted = [(premise, one) for premise in conflict for one in premise.presuppositions]

    def clash(subset: list[tuple[Premise, Presupposition]]) -> list[tuple[Premise, Presupposition]] | None:
        stated = [*((formula, -1) for formula in said), *((one.formula, at) for at, (_, one) in enumerate(subset))]
        sources = Knowledge(stated).refute(session)
        return None if sources is None else [subset[source] for source in sorted(sources - {-1})]

    notes = [f"{premise.place} presupposes that {one}" for premise, one in shrink(granted, clash)]
    notes += [assumption for premise in conflict for assumption in premise.assumptions]
    notes += [premise.text for premise in conflict if premise.background]
    return tuple(dict.fromkeys(notes))
