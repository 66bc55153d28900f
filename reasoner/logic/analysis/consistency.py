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
    if len(premises) > _LARGE and (kinds := _one_of_each_kind(premises)):
        stated = list(statements(kinds, soft=False))
        with suppress(Unsupported):
            if core := Decider([formula for formula, _ in stated], session).core:
                return minimal_conflict([kinds[owner] for owner in sorted({stated[at][1] for at in core})], session)
    outcome = accept(premises, session, hopeful=True)
    if isinstance(outcome, Accepted):
        return outcome
    return minimal_conflict(outcome, session)


def _one_of_each_kind(premises: Sequence[Premise]) -> list[Premise] | None:
    """The rules, and the classes of one name for each combination of them; None unless that is far less to check.

    Where someone is in classes that exclude each other, this shows it without the work on all the relations.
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
    return Conflict(tuple(premise for premise in conflict if not premise.background), _grounds(conflict, session))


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
    """The position that it left out first, and those without any one of which the rest, and `also`, are consistent."""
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
            firm = Knowledge(statements(premises, soft=False))
            if (firm_clash := firm.refute(session)) is not None:
                return firm_clash
            if base_of(firm.focus()):  # each round would take as long as the first, so all are looked at now
                doubtful = [p for p, premise in enumerate(premises) if _may_be_idle(premise, firm, session)]
        examined |= {*clash, *doubtful}
        dropped = len(idle)
        for position in doubtful:
            premise = premises[position]
            soft = (taken for taken in premise.presuppositions if taken.soft)
            void = [taken for taken in soft if _ruled_out(taken, position, premises, firm, session)]
            idle += [(premise, one) for one in void]
            premises[position] = _without(premise, void)
        if len(idle) == dropped:
            return clash


def _may_be_idle(premise: Premise, firm: Knowledge, session: Session) -> bool:
    cases = (taken.formula for taken in premise.presuppositions if taken.soft)
    return any(rules_out(firm.focus([case]), [case], session) for case in cases)


def _ruled_out(
    presupposition: Presupposition, owner: int, premises: Sequence[Premise], firm: Knowledge, session: Session
) -> bool:
    """By the premises other than its owner."""
    if base_of(claims := firm.focus([presupposition.formula])):
        used = refute(claims, [presupposition.formula], session)
        if used is None or owner not in used:
            return used is not None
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

    relied_on = (clash(granted) or []) if len(granted) > LONG_CONFLICT else granted
    notes = [f"{premise.place} presupposes that {one}" for premise, one in shrink(relied_on, clash)]
    notes += [assumption for premise in conflict for assumption in premise.assumptions]
    notes += [premise.text for premise in conflict if premise.background]
    return tuple(dict.fromkeys(notes))
