"""Recognises the questions with a closed form: one individual, in a forest of classes."""

from __future__ import annotations

from collections.abc import Mapping
from fractions import Fraction
from typing import TYPE_CHECKING

import networkx as nx

from reasoner.boxes.algebra import EVERYTHING, Sum, restrict, within_any
from reasoner.boxes.model import BoxModel
from reasoner.logic.formulas import Formula, Of, both, conjoin
from reasoner.logic.structure import existential

if TYPE_CHECKING:
    from reasoner.boxes.integrals import Tree


def closed_form(model: BoxModel, prior: str, dimensions: int, most_classes: int) -> Fraction | None:
    question = model.question
    if not isinstance(question, Of) or model.covers or model.scales.rising:
        return None
    known = [one.body for one in model.conditions if isinstance(one, Of) and one.name == question.name]
    if len(known) + sum(existential(one) in model.parents for one in model.conditions) < len(model.conditions):
        return None
    parent = _forest(model, prior)
    if parent is None or len(parent) > most_classes:
        return None

    terms: dict[Formula | None, int] = {None: 0}
    children: dict[Formula | None, list[Formula]] = {unit: [] for unit in (None, *parent)}
    for position, (unit, above) in enumerate(parent.items()):
        terms[unit] = terms[above] | 1 << position
        children[above].append(unit)

    def expected(held: Formula) -> Fraction | None:
        def within(region: Sum, unit: Formula) -> Sum:
            return within_any(region, [terms[unit]])

        total = Fraction(0)
        for term, sign in restrict(EVERYTHING, held, within).items():
            trees: dict[Formula | None, Tree] = {}
            for unit in reversed(children):
                inside = [(terms[child] & term == terms[child], trees[child]) for child in children[unit]]
                # Nested boxes that the individual is not in have no bearing on it; conditioned ones do.
                trees[unit] = tuple(sorted(child for child in inside if child[0] or model.clauses))
            on_one_axis = _on_one_axis(trees[None], prior, nested=not model.clauses)
            if on_one_axis is None:
                return None
            total += sign * on_one_axis**dimensions
        return total

    part, whole = expected(both(*known, question.body)), expected(conjoin(known))
    return None if part is None or not whole or part in (0, whole) else part / whole


def mean_width(prior: str) -> Fraction:
    """Of a fresh interval, clipped: the chance that it holds a uniform point."""
    if prior == "uniform":
        return Fraction(1, 3)
    # It misses with chance (1 - h)^2 for half-width h; y = 1.01 - h has density 72 y^7 (1 - y).
    margin = Fraction(1, 100)
    missing = {7: margin**2, 8: -2 * margin - margin**2, 9: 1 + 2 * margin, 10: Fraction(-1)}
    return Fraction(1) - 72 * sum(
        factor * (1 - margin ** (power + 1)) / (power + 1) for power, factor in missing.items()
    )


def _on_one_axis(tree: Tree, prior: str, *, nested: bool) -> Fraction | None:
    stem = 0
    while nested and len(tree) == 1:  # in an only child the point is uniform again
        stem, tree = stem + 1, tree[0][1]
    rest: Fraction | None = Fraction(1)
    if tree:
        from reasoner.boxes import integrals  # SymPy takes a third of a second to load

        rest = integrals.nested(tree, prior) if nested else integrals.conditioned(tree)
    return None if rest is None else mean_width(prior) ** stem * rest


def _forest(model: BoxModel, prior: str) -> Mapping[Formula, Formula | None] | None:
    """Each class's one parent, parents first, if all inclusions are nested or all are conditions."""
    graph = nx.DiGraph((above, unit) for unit, parents in model.parents.items() for above in parents)
    if model.clauses and (prior != "uniform" or graph or not all(clause.is_inclusion for clause in model.clauses)):
        return None
    graph.add_edges_from((*clause.then, *clause.given) for clause in model.clauses)
    graph.add_nodes_from(model.parents)
    if any(degree > 1 for _, degree in graph.in_degree):
        graph = nx.transitive_reduction(graph)
    if any(degree > 1 for _, degree in graph.in_degree):
        return None
    order = nx.topological_sort(graph)
    return {unit: next(graph.predecessors(unit), None) for unit in order}
