"""Recognises chances that fill out a Bayesian network, and answers from it exactly."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from math import lcm
from typing import NamedTuple

import networkx as nx
import numpy as np

from reasoner.boxes.discrete.factors import Factor, TooWide, marginal, truth_table
from reasoner.boxes.discrete.grounding import Grounded
from reasoner.boxes.discrete.propositions import as_literal, given, reached_from
from reasoner.logic.formulas import FALSE, TRUE, Formula, conjoin, negate
from reasoner.logic.structure import conjuncts, disjuncts, leaves
from reasoner.session import Session

WIDEST = 18  # variables in one table
_GAP = -1


class Posterior(NamedTuple):
    probability: Fraction
    events: int  # how many it took


class _Row(NamedTuple):
    """Part of an event's table. `chance` is None where it is only bounded."""

    condition: Formula
    chance: Fraction | None


class _NoNetwork(Exception):
    pass


def posterior(grounded: Grounded, session: Session) -> Posterior | None:
    """None if a chance that the question needs is missing, or if two statements cover the same case."""
    try:
        return _posterior(grounded, session) if grounded.is_whole else None
    except (_NoNetwork, TooWide):
        return None


def _posterior(grounded: Grounded, session: Session) -> Posterior | None:
    facts, rows = grounded.facts, _rows(grounded)
    question = given(grounded.question, facts)
    parents = {event: {leaf: None for row in own for leaf in leaves(row.condition)} for event, own in rows.items()}
    families = {event: [*[event] * (event not in facts), *own] for event, own in parents.items()}
    linked = reached_from(question, families.values())
    number = {proposition: at for at, proposition in enumerate(linked)}
    events = [event for event, family in families.items() if family and family[0] in linked]
    graph = nx.DiGraph()
    graph.add_edges_from((event, parent) for event in events for parent in parents[event])
    if not nx.is_directed_acyclic_graph(graph):
        return None
    tables = {event: _table(event, rows[event], families[event], facts, number) for event in events}
    # An event with nothing observed or asked below it sums to one, whatever its table.
    needed = list(dict.fromkeys([*leaves(question), *(event for event in events if event in facts)]))
    for event in needed:
        needed += [parent for parent in parents.get(event, ()) if parent not in needed]
    factors = [factor for event in needed if (factor := tables.get(event)) is not None]
    if len(factors) < len(needed) or not factors:
        return None
    joint = marginal(factors, {number[leaf] for leaf in leaves(question)}, WIDEST, session)
    holds = np.broadcast_to(truth_table(question, joint.variables, number), joint.table.shape)
    part, whole = joint.table[holds].sum(), joint.table.sum()
    return Posterior(Fraction(part, whole), len(needed)) if 0 < part < whole else None


def _rows(grounded: Grounded) -> dict[Formula, list[_Row]]:
    rows: dict[Formula, list[_Row]] = defaultdict(list)
    cases: Counter[Formula] = Counter()
    for event, condition, low, high in (*grounded.stated, *grounded.shares):
        if (condition := given(condition, grounded.facts)) == FALSE:
            continue
        if (literal := as_literal(event)) is None:
            raise _NoNetwork
        rows[literal[0]].append(_Row(condition, None if low < high else low if literal[1] else 1 - low))
        cases[literal[0]] += 2 if condition == TRUE else 1
    for rule in grounded.rules:
        for clause in _clauses(rule):
            # A rule fills in a row of its result, unless that has its chances already and another event has not.
            options = [(option, literal) for option in clause if (literal := as_literal(option))]
            if not options:
                raise _NoNetwork
            result, (event, value) = min(reversed(options), key=lambda option: cases[option[1][0]] > 1)
            condition = given(conjoin(negate(option) for option in clause if option is not result), grounded.facts)
            if condition != FALSE and not (event in grounded.facts and condition == TRUE):
                rows[event].append(_Row(condition, Fraction(value)))
    return rows


def _clauses(rule: Formula) -> Iterator[tuple[Formula, ...]]:
    """A result of several parts makes a rule for each."""
    for part in conjuncts(rule):
        *conditions, result = disjuncts(part) or (FALSE,)
        yield from ((*conditions, *disjuncts(each)) for each in conjuncts(result))


def _table(
    event: Formula,
    rows: Sequence[_Row],
    family: Sequence[Formula],
    facts: Mapping[Formula, bool],
    number: Mapping[Formula, int],
) -> Factor | None:
    """In whole numbers over a common denominator; None if it has a gap."""
    variables = tuple(sorted(number[member] for member in family))
    if len(variables) > WIDEST:
        raise TooWide
    whole = lcm(*(row.chance.denominator for row in rows if row.chance is not None))
    values = list(dict.fromkeys(row.chance for row in rows))
    chosen = np.full([2] * len(variables), _GAP)
    for condition, chance in rows:
        where, value = truth_table(condition, variables, number), values.index(chance)
        if (where & (chosen != _GAP) & (chosen != value)).any():
            raise _NoNetwork
        chosen = np.where(where, value, chosen)
    if None in values or (chosen == _GAP).any():
        return None
    true = np.array([int(value * whole) for value in values if value is not None], object)[chosen]
    holds = truth_table(given(event, facts), variables, number)
    return Factor(variables, np.where(holds, true, whole - true))
