"""A closed form for comparisons between names: all orders that fit the premises are equally likely."""

from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import product
from typing import TypeAlias

import networkx as nx

from reasoner.boxes.discrete.propositions import as_literal, given, propositional
from reasoner.logic.formulas import TRUE, Degree, Exceeds, Formula
from reasoner.logic.structure import conjuncts, leaves, symbols
from reasoner.session import Session

Edge: TypeAlias = tuple[Degree, Degree]  # the higher first

_MOST_ASKED = 4  # comparisons in a question
_MOST_STATES = 50_000


def comparison(proposition: Formula, holds: bool = True) -> Edge | None:
    """Ties have no probability, so "not taller" is shorter."""
    match proposition:
        case Exceeds(Degree() as left, Degree() as right) if left.scale == right.scale:
            return (left, right) if holds else (right, left)
    return None


def by_orders(sentences: Sequence[Formula], question: Formula, session: Session) -> Fraction | None:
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
    return chance_of_order(stated, question, session)


def chance_of_order(stated: Iterable[Edge], question: Formula, session: Session) -> Fraction | None:
    asked = {leaf: edge for leaf in leaves(question) if (edge := comparison(leaf))}
    graph = nx.Graph(edges := list(stated))
    graph.add_edges_from(asked.values())
    linked = {node for edge in asked.values() for node in nx.node_connected_component(graph, edge[0])}
    edges = [edge for edge in edges if edge[0] in linked]
    totals: Counter[bool] = Counter()
    for truths in product((True, False), repeat=len(asked)) if len(asked) <= _MOST_ASKED else ():
        supposed = [edge if holds else edge[::-1] for edge, holds in zip(asked.values(), truths, strict=True)]
        if (orders := _linear_extensions(nx.DiGraph([*edges, *supposed]), session)) is None:
            return None
        totals[given(question, dict(zip(asked, truths, strict=True))) == TRUE] += orders
    return Fraction(totals[True], totals.total()) if totals[True] and totals[False] else None


def _linear_extensions(graph: nx.DiGraph, session: Session) -> int | None:
    """By the sets that an order can begin with; None if there are too many."""
    bit = {node: 1 << at for at, node in enumerate(graph)}
    above = {bit[node]: sum(bit[higher] for higher in graph.pred[node]) for node in graph}
    ways, states = Counter({0: 1}), 0
    for _ in graph:
        session.check()
        longer: Counter[int] = Counter()
        for placed, count in ways.items():
            for node, higher in above.items():
                if not placed & node and placed & higher == higher:
                    longer[placed | node] += count
        ways, states = longer, states + len(longer)
        if states > _MOST_STATES:
            return None
    return ways.total()
