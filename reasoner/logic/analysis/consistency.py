"""Whether premises can all be true, and if not, a minimal set that clashes."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import TypeVar

from reasoner.logic.analysis.taxonomy import link_of
from reasoner.logic.formulas import Atom, Formula, Name, Of
from reasoner.logic.premises import Premise, Presupposition
from reasoner.logic.solve.claims import base_of, is_fact
from reasoner.logic.solve.decide import Knowledge, bearing_on, refute, rules_out
from reasoner.logic.solve.ground import rotation
from reasoner.logic.solve.ground.decider import Decider
from reasoner.logic.solve.ground.relations import Unsupported
from reasoner.session import Session

T = TypeVar("T")
_LARGE = 1000  # premises
LONG_CONFLICT = 24  # parts; past this, to test each on its own takes too long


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
    def closing(self) -> set[int]:
        """The positions of the premises that say that there are no others."""
        return {position for position, premise in enumerate(self.premises) if premise.closes}

    @cached_property
    def has_rows(self) -> bool:
        return any(premise.columns for premise in self.premises)

    @cached_property
    def hedged(self) -> list[Premise]:
        return [premise for premise in self.premises if premise.evidence or premise.chances]


@dataclass(frozen=True)
class Conflict:
    premises: tuple[Premise, ...]
    notes: tuple[str, ...]


def check(premises: Sequence[Premise], session: Session) -> Accepted | Conflict:
    if len(premises) > _LARGE and (kinds := _representatives(premises)):
        stated = list(statements(kinds, soft=False))
        with suppress(Unsupported):
            if core := Decider([formula for formula, _ in stated], session).core:
                return minimal_conflict([kinds[owner] for owner in sorted({stated[at][1] for at in core})], session)
    outcome = accept(premises, session, expect_consistent=True)
    if isinstance(outcome, Accepted):
        return outcome
    return minimal_conflict(outcome, session)


def _representatives(premises: Sequence[Premise]) -> list[Premise] | None:
    """The rules, with the class facts of one name for each combination of classes; None if that saves little.

    A member of two classes that exclude each other is found in these, without the work on all the relations.
    """
    rules: list[Premise] = []
    facts: dict[Name, list[Premise]] = defaultdict(list)
    kinds: dict[Name, tuple[Formula, ...]] = {}
    for premise in premises:
        if type(fact := premise.formula) is not Of:
            rules += [] if premise.closes or premise.rounded else [premise]
        elif type(body := fact.body) is Atom and body.terms == (0,):
            facts[fact.name].append(premise)
            kinds[fact.name] = (*kinds.get(fact.name, ()), body)
    kept = [*rules, *(fact for name in {kind: name for name, kind in kinds.items()}.values() for fact in facts[name])]
    return kept if 10 * len(kept) < len(premises) and len(rules) < len(facts) else None


def minimal_conflict(clashing: list[Premise], session: Session) -> Conflict:
    def clash(subset: Sequence[Premise]) -> list[Premise] | None:
        outcome = accept(subset, session)
        return None if isinstance(outcome, Accepted) else outcome

    conflict = shrink(clashing, clash, partial(needed_among, session=session))
    return Conflict(
        tuple(premise for premise in conflict if not premise.background), _conflict_notes(conflict, session)
    )


def part_of(accepted: Accepted, premises: Sequence[Premise]) -> Accepted:
    """Some of the accepted premises, which need no new check."""
    return replace(accepted, premises=tuple(premises), knowledge=Knowledge(statements(premises)))


def shrink(
    items: list[T],
    failing_part: Callable[[list[T]], list[T] | None],
    also_needed: Callable[[list[T], list[int]], tuple[int, set[int]]] | None = None,
) -> list[T]:
    """Drop items until each is needed. `failing_part` gives a part of its argument that fails, or None.

    `also_needed` is given the positions not yet tried. It tries one, and may find many that are needed.
    """
    needed: set[int] = set()
    while untried := [at for at, item in enumerate(items) if id(item) not in needed]:
        tried = untried[-1]
        if also_needed and len(untried) > LONG_CONFLICT:
            tried, found = also_needed(items, untried)
            needed.update(id(items[at]) for at in found)
        if id(items[tried]) in needed:
            continue
        smaller = failing_part([item for item in items if item is not items[tried]])
        if smaller is None:
            needed.add(id(items[tried]))
        else:
            items = smaller
    return items


def needed_among(
    premises: Sequence[Premise], untried: list[int], session: Session, also: Sequence[Formula] = ()
) -> tuple[int, set[int]]:
    """Finds premises that a conflict needs, by model rotation. `also` holds formulas that are part of it too.

    Gives the position that it left out first, and each position without which the rest are consistent.
    """
    # Rotation runs up a chain of inclusions but not down it, since each class must keep a member.
    links = {at: link for at in untried if (link := link_of(premises[at]))}
    parents = {parent for _, parent in links.values()}
    lowest = [at for at, (child, _) in links.items() if child not in parents]
    starts = [at for at in untried if is_fact(premises[at].formula)] or lowest or untried
    start = starts[len(starts) // 2]
    parts = [[formula for formula, _ in statements([premise])] for premise in premises]
    return start, rotation.needed([*parts, also], start, session) - {len(parts)}


def statements(premises: Sequence[Premise], *, soft: bool = True) -> Iterator[tuple[Formula, int]]:
    for position, premise in enumerate(premises):
        yield premise.formula, position
        for presupposition in premise.presuppositions:
            if soft or not presupposition.soft:
                yield presupposition.formula, position


def accept(
    premises: Sequence[Premise], session: Session, *, expect_consistent: bool = False
) -> Accepted | list[Premise]:
    """The premises made consistent, by rounding figures or dropping soft presuppositions; or else some that clash."""
    outcome = _accept_figures(premises, False, session, expect_consistent)
    if isinstance(outcome, set) and any(premises[position].rounded is not None for position in outcome):
        loose = [p if p.rounded is None else replace(p, formula=p.rounded) for p in premises]
        outcome = _accept_figures(loose, True, session, expect_consistent)
    return outcome if isinstance(outcome, Accepted) else [premises[position] for position in sorted(outcome)]


def _accept_figures(
    given: Sequence[Premise], rounded: bool, session: Session, expect_consistent: bool
) -> Accepted | set[int]:
    premises = list(given)
    idle: list[tuple[Premise, Presupposition]] = []
    examined: set[int] = set()
    hard_checked = False
    while True:
        knowledge = Knowledge(statements(premises))
        clash = knowledge.refute(session, expect_consistent=expect_consistent)
        if clash is None:
            return Accepted(tuple(premises), knowledge, rounded, tuple(idle))
        doubtful = [p for p in sorted(clash - examined) if any(taken.soft for taken in premises[p].presuppositions)]
        if doubtful and not hard_checked:
            hard_checked = True
            hard = Knowledge(statements(premises, soft=False))
            if (hard_clash := hard.refute(session)) is not None:
                return hard_clash
            if base_of(hard.focus()):  # with many facts each round is slow, so examine every premise in this one
                doubtful = [p for p, premise in enumerate(premises) if _may_be_idle(premise, hard, session)]
        examined |= {*clash, *doubtful}
        dropped = len(idle)
        for position in doubtful:
            premise = premises[position]
            soft = (taken for taken in premise.presuppositions if taken.soft)
            void = [taken for taken in soft if _ruled_out(taken, position, premises, hard, session)]
            idle += [(premise, taken) for taken in void]
            premises[position] = _without(premise, void)
        if len(idle) == dropped:
            return clash


def _may_be_idle(premise: Premise, hard: Knowledge, session: Session) -> bool:
    cases = (taken.formula for taken in premise.presuppositions if taken.soft)
    return any(rules_out(hard.focus([case]), [case], session) for case in cases)


def _ruled_out(
    presupposition: Presupposition, owner: int, premises: Sequence[Premise], hard: Knowledge, session: Session
) -> bool:
    """Whether the other premises contradict a presupposition of the premise at `owner`."""
    if base_of(claims := hard.focus([presupposition.formula])):
        used = refute(claims, [presupposition.formula], session)
        if used is None or owner not in used:
            return used is not None
    others = Knowledge(stated for stated in statements(premises, soft=False) if stated[1] != owner)
    claims = bearing_on(presupposition.formula, others.focus([presupposition.formula]), session)
    return refute(claims, [presupposition.formula], session) is not None


def _without(premise: Premise, dropped: Collection[Presupposition]) -> Premise:
    return replace(premise, presuppositions=tuple(taken for taken in premise.presuppositions if taken not in dropped))


def _conflict_notes(conflict: Sequence[Premise], session: Session) -> tuple[str, ...]:
    """What a conflict rests on besides its sentences."""
    said = [premise.formula for premise in conflict]
    granted = [(premise, taken) for premise in conflict for taken in premise.presuppositions]

    def clash(subset: list[tuple[Premise, Presupposition]]) -> list[tuple[Premise, Presupposition]] | None:
        stated = [*((formula, -1) for formula in said), *((taken.formula, at) for at, (_, taken) in enumerate(subset))]
        sources = Knowledge(stated).refute(session)
        return None if sources is None else [subset[source] for source in sorted(sources - {-1})]

    relied_on = (clash(granted) or []) if len(granted) > LONG_CONFLICT else granted
    notes = [f"{premise.place} presupposes that {taken}" for premise, taken in shrink(relied_on, clash)]
    notes += [assumption for premise in conflict for assumption in premise.assumptions]
    notes += [premise.text for premise in conflict if premise.background]
    return tuple(dict.fromkeys(notes))
