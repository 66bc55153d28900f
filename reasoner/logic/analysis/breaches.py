"""Every row of a table that breaks a rule, from one search that goes on past each conflict."""

from collections.abc import Sequence
from typing import NamedTuple

from reasoner.logic.analysis.consistency import statements
from reasoner.logic.premises import Premise
from reasoner.logic.solve.ground.decider import Decider
from reasoner.session import Session


class Breach(NamedTuple):
    """Each of `cases` holds facts from rows that cannot all be true, given the rule and some of the `others`.

    The `rule` is None where facts contradict each other.
    """

    rule: Premise | None
    cases: list[tuple[Premise, ...]]
    others: list[Premise]


def conflicts_with_rows(premises: Sequence[Premise], session: Session) -> list[list[Premise]]:
    """Each conflict that involves a row of a table. The premise that failed is first in its conflict."""
    stated = list(statements(premises, soft=False))
    cores = Decider([formula for formula, _ in stated], session, past_conflicts=True).breaches()
    distinct = {frozenset(owners): owners for core in cores if (owners := [stated[at][1] for at in core])}
    found = ([premises[owner] for owner in dict.fromkeys(owners)] for owners in distinct.values())
    return [conflict for conflict in found if any(premise.columns for premise in conflict)]


def by_rule(conflicts: Sequence[Sequence[Premise]]) -> list[Breach]:
    groups: dict[Premise | None, tuple[dict[tuple[Premise, ...], None], dict[Premise, None]]] = {}
    for conflict in conflicts:
        rules = [premise for premise in conflict if not (premise.columns or premise.background)]
        cases, leading = groups.setdefault(rules[0] if rules else None, ({}, {}))
        cases[tuple(sorted((premise for premise in conflict if premise.columns), key=_place))] = None
        leading |= dict.fromkeys(rules[1:])
    return [
        Breach(rule, sorted(cases, key=lambda facts: [*map(_place, facts)]), sorted(others, key=_place))
        for rule, (cases, others) in sorted(groups.items(), key=lambda group: _place(group[0]))
    ]


def _place(premise: Premise | None) -> tuple[str, int]:
    return (premise.source or "", premise.line or 0) if premise else ("", 0)
