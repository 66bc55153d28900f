"""A closed form for comparisons between names: all orders that fit the premises are equally likely.

Where *tall* begins is one more place in the order. It has as many names above it as a fresh box holds.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import pairwise, product
from math import comb, lcm
from typing import TypeAlias

import networkx as nx

from reasoner.boxes.closed import width_moment
from reasoner.boxes.discrete.propositions import as_literal, given, propositional
from reasoner.logic.formulas import TRUE, Degree, Exceeds, Formula, Standard
from reasoner.logic.structure import conjuncts, leaves, symbols
from reasoner.session import Session
from reasoner.settings import Settings

Place: TypeAlias = Degree | Standard
Edge: TypeAlias = tuple[Place, Place]  # the higher first

_MOST_ASKED = 4  # comparisons in a question
_MOST_STATES = 50_000


def comparison(proposition: Formula, holds: bool = True) -> Edge | None:
    """Ties have no probability, so "not taller" is shorter."""
    match proposition:
        case Exceeds(Degree() | Standard() as left, Degree() | Standard() as right) if left.scale == right.scale:
            if all(isinstance(side, Degree) or side.among == TRUE for side in (left, right)):
                return (left, right) if holds else (right, left)
    return None


def by_orders(sentences: Sequence[Formula], question: Formula, settings: Settings, session: Session) -> Fraction | None:
    """None unless the question and all that is said of its scale are comparisons between names."""
    question = propositional(question)
    asked = [edge for leaf in dict.fromkeys(leaves(question)) if (edge := comparison(leaf))]
    scales = {higher.scale for higher, _ in asked}
    if len(scales) != 1 or len(asked) != len(set(leaves(question))):
        return None
    stated = []
    for part in (part for sentence in sentences for part in conjuncts(propositional(sentence))):
        literal = as_literal(part)
        edge = literal and comparison(*literal)
        if not edge or scales.isdisjoint(symbols(part)):
            return None
        stated.append(edge)
    return chance_of_order(stated, question, settings, session)


def chance_of_order(stated: Iterable[Edge], question: Formula, settings: Settings, session: Session) -> Fraction | None:
    asked = {leaf: edge for leaf in leaves(question) if (edge := comparison(leaf))}
    graph = nx.Graph(edges := list(stated))
    graph.add_edges_from(asked.values())
    linked = {node for edge in asked.values() for node in nx.node_connected_component(graph, edge[0])}
    edges = [edge for edge in edges if edge[0] in linked]
    standards = [node for node in linked if isinstance(node, Standard)]
    if len(asked) > _MOST_ASKED or len(standards) > 1:
        return None
    weights: dict[Place, Sequence[int]] = {
        standard: _inside(len(linked) - 1, settings)[:: 1 if standard.high else -1] for standard in standards
    }
    totals: Counter[bool] = Counter()
    for truths in product((True, False), repeat=len(asked)):
        supposed = [edge if holds else edge[::-1] for edge, holds in zip(asked.values(), truths, strict=True)]
        if (orders := _linear_extensions(nx.DiGraph([*edges, *supposed]), weights, session)) is None:
            return None
        totals[given(question, dict(zip(asked, truths, strict=True))) == TRUE] += orders
    return Fraction(totals[True], totals.total()) if totals[True] and totals[False] else None


def _inside(names: int, settings: Settings) -> list[int]:
    """In proportion to the chances that a fresh box holds none of the names, one of them, and so on."""
    moments = [width_moment(settings.prior, power) ** settings.dimensions for power in range(names + 1)]
    whole = lcm(*(moment.denominator for moment in moments))
    differences, found = [int(moment * whole) for moment in moments], []
    while differences:  # each round has one more name outside the box
        found.append(comb(names, len(differences) - 1) * differences[-1])
        differences = [fewer - more for fewer, more in pairwise(differences)]
    return found[::-1]


def _linear_extensions(graph: nx.DiGraph, weights: Mapping[Place, Sequence[int]], session: Session) -> int | None:
    """By the sets that an order can begin with; None if there are too many. A node has a weight for each position."""
    bit = {node: 1 << at for at, node in enumerate(graph)}
    nodes = [(bit[node], sum(bit[higher] for higher in graph.pred[node]), weights.get(node)) for node in graph]
    ways, states = Counter({0: 1}), 0
    for position in range(len(graph)):
        session.check()
        longer: Counter[int] = Counter()
        for placed, count in ways.items():
            for node, higher, weight in nodes:
                if not placed & node and placed & higher == higher:
                    longer[placed | node] += count * weight[position] if weight else count
        ways, states = longer, states + len(longer)
        if states > _MOST_STATES:
            return None
    return ways.total()
