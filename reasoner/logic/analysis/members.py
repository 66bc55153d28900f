"""Who has a property: each name that is proved to, proved not to, or left open; and so how many have it."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import product
from typing import NamedTuple

from reasoner.logic.analysis.conditions import consistent_sets
from reasoner.logic.analysis.questions import Verdict
from reasoner.logic.formulas import Formula, Name, Of, Same, Some, both, conjoin, negate
from reasoner.logic.premises import Assumption
from reasoner.logic.solve.claims import Claim, spelled_out
from reasoner.logic.solve.decide import base_for, rules_out
from reasoner.logic.solve.ground.relations import Unsupported
from reasoner.logic.structure import hoist, map_terms, symbols
from reasoner.session import Session


def possible(held: Formula, names: Sequence[Name | None], claims: Sequence[Claim], session: Session) -> list[bool]:
    """Whether each could have the property. None stands for someone with no proper name."""
    base = base_for(claims, session)
    with suppress(Unsupported), base.decider(session) as decider:
        return decider.possible([claim.formula for claim in base.beyond(claims)], held, names, session)
    others = [negate(Same(0, name)) for name in names_in(claims, held) if name.proper] if None in names else []
    cases = (Of(name, held) if name else Some(both(held, *others)) for name in names)
    return [not rules_out(claims, [case], session) for case in cases]


def names_in(claims: Sequence[Claim], *formulas: Formula) -> list[Name]:
    said = (*(claim.formula for claim in spelled_out(claims)), *formulas)
    return list(dict.fromkeys(name for formula in said for name in symbols(formula) if isinstance(name, Name)))


def proved(held: Formula, arity: int, claims: Sequence[Claim], session: Session) -> list[tuple[Name, ...]]:
    """The names that must have the property; for a relation, rows of them with variable 0 first."""
    base = base_for(claims, session)
    with suppress(Unsupported), base.decider(session) as decider:
        return decider.proved([claim.formula for claim in base.beyond(claims)], held, arity, session)
    rows = product(names_in(claims, held), repeat=arity)
    cases = ((row, Of(row[0], negate(map_terms(held, dict(enumerate(row[1:], 1)))))) for row in rows)
    return [row for row, case in cases if rules_out(claims, [case], session)]


def verdicts(held: Formula, names: Sequence[Name], claims: Sequence[Claim], session: Session) -> dict[Name, Verdict]:
    """Whether each name has the property. A name that can neither have it nor lack it gets no verdict."""
    could, could_not = (possible(side, names, claims, session) for side in (held, negate(held)))
    return _verdicts(names, could, could_not)


def _verdicts(names: Sequence[Name], could: Sequence[bool], could_not: Sequence[bool]) -> dict[Name, Verdict]:
    return {
        name: Verdict.OPEN if yes and no else Verdict.ENTAILED if yes else Verdict.CONTRADICTED
        for name, yes, no in zip(names, could, could_not, strict=True)
        if yes or no
    }


def assuming(
    held: Formula,
    names: Sequence[Name],
    offered: Sequence[Assumption],
    someone: Name,
    claims: list[Claim],
    session: Session,
) -> dict[Name, Verdict]:
    """Each name's verdict under the assumptions, where all consistent sets of them that give one agree.

    An assumption about `someone` is applied to each name in turn.
    """
    own = [assumption.formula for assumption in offered if someone in symbols(assumption.formula)]
    general = [assumption for assumption in offered if someone not in symbols(assumption.formula)]
    found: dict[Name, set[Verdict]] = {name: set() for name in names}
    for assumed in consistent_sets(claims, general, session):
        given = [*claims, *(Claim(hoist(assumption.formula)) for assumption in assumed)]
        taken: dict[Name, tuple[Formula, ...]] = dict.fromkeys(names, ())
        for further in (map_terms(formula, {someone: 0}) for formula in own):
            for earlier, group in _groups(taken).items():  # a name takes it only if the text allows
                fits = possible(both(*earlier, further), group, given, session)
                taken |= {name: (*earlier, further) for name, fit in zip(group, fits, strict=True) if fit}
        for earlier, group in _groups(taken).items():
            sides = (possible(conjoin([*earlier, side]), group, given, session) for side in (held, negate(held)))
            for name, verdict in _verdicts(group, *sides).items():
                found[name] |= {verdict} - {Verdict.OPEN}
    return {name: verdicts.pop() for name, verdicts in found.items() if len(verdicts) == 1}


def _groups(taken: dict[Name, tuple[Formula, ...]]) -> dict[tuple[Formula, ...], list[Name]]:
    groups: dict[tuple[Formula, ...], list[Name]] = {}
    for name, formulas in taken.items():
        groups.setdefault(formulas, []).append(name)
    return groups


class HeadCount(NamedTuple):
    """Proved bounds. `most` is None where others than the named could have the property."""

    fewest: int
    most: int | None


def head_count(held: Formula, names: Sequence[Name], claims: Sequence[Claim], session: Session) -> HeadCount:
    """`names` must hold every proper name of the claims and the property."""
    another, *could = possible(held, [None, *names], claims, session)
    members = [name for name, fits in zip(names, could, strict=True) if fits]
    return HeadCount(possible(negate(held), members, claims, session).count(False), None if another else len(members))
