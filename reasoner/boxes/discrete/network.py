"""Recognises chances that fill out a Bayesian network, and answers from it exactly."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import lcm
from typing import NamedTuple

import networkx as nx
import numpy as np

from reasoner.boxes.discrete.direction import background, directed
from reasoner.boxes.discrete.factors import Factor, TooWide, marginal, truth_table
from reasoner.boxes.discrete.grounding import Grounded
from reasoner.boxes.discrete.propositions import as_literal, given, reached_from
from reasoner.logic.formulas import FALSE, TRUE, And, Formula
from reasoner.logic.premises import StatedChance
from reasoner.logic.structure import leaves
from reasoner.session import Session

WIDEST = 18  # variables in one table
_GAP = -1
_CERTAIN = Fraction(1)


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
    question, supposed = given(grounded.question, facts), given(grounded.supposed, facts)
    topic = And((question, supposed))
    parents = {event: {leaf: None for row in own for leaf in leaves(row.condition)} for event, own in rows.items()}
    families = {event: [*[event] * (event not in facts), *own] for event, own in parents.items()}
    linked = reached_from(topic, families.values())
    number = {proposition: at for at, proposition in enumerate(linked)}
    events = [event for event, family in families.items() if family and family[0] in linked]
    graph = nx.DiGraph()
    graph.add_edges_from((event, parent) for event in events for parent in parents[event])
    if not nx.is_directed_acyclic_graph(graph):
        return None
    tables = {event: _table(event, rows[event], families[event], facts, number) for event in events}
    # An event with nothing observed or asked below it sums to one, whatever its table.
    needed = list(dict.fromkeys([*leaves(topic), *(event for event in events if event in facts)]))
    for event in needed:
        needed += [parent for parent in parents.get(event, ()) if parent not in needed]
    factors = [factor for event in needed if (factor := tables.get(event)) is not None]
    if len(factors) < len(needed) or not factors:
        return None
    joint = marginal(factors, {number[leaf] for leaf in leaves(topic)}, WIDEST, session)
    part, whole = (joint.total(case, number) for case in (topic, supposed))
    return Posterior(Fraction(part, whole), len(needed)) if 0 < part < whole else None


def _rows(grounded: Grounded) -> dict[Formula, list[_Row]]:
    """A rule fills in a row with certainty."""
    rows: dict[Formula, list[_Row]] = defaultdict(list)
    certain = [StatedChance(result, condition, _CERTAIN, _CERTAIN) for condition, result in directed(grounded)]
    known = background(grounded) if certain else {}
    for event, condition, low, high in (*grounded.chances, *certain):
        if (condition := given(condition, grounded.facts)) == FALSE:
            continue
        if (literal := as_literal(event)) is None:
            raise _NoNetwork
        is_idle = literal[0] in grounded.facts and (literal[0] in known or (condition == TRUE and low == _CERTAIN))
        if not is_idle:
            rows[literal[0]].append(_Row(condition, None if low < high else low if literal[1] else 1 - low))
    return rows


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
