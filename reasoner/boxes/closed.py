"""Recognises the questions with a closed form: one individual, in a forest of classes."""

from __future__ import annotations

from collections.abc import Mapping
from fractions import Fraction
from functools import cache
from math import comb
from typing import TYPE_CHECKING

import networkx as nx

from reasoner.boxes.algebra import EVERYTHING, Sum, restrict, within_any
from reasoner.boxes.model import BoxModel
from reasoner.logic.formulas import Formula, Of, both, conjoin
from reasoner.logic.structure import existential

if TYPE_CHECKING:
    from reasoner.boxes.integrals import Nesting


def closed_form(model: BoxModel, prior: str, dimensions: int, most_classes: int) -> Fraction | None:
    question = model.question
    if not isinstance(question, Of) or model.covers or model.scales.rising:
        return None
    known = [
        condition.body
        for condition in model.conditions
        if isinstance(condition, Of) and condition.name == question.name
    ]
    if len(known) + sum(existential(condition) in model.parents for condition in model.conditions) < len(
        model.conditions
    ):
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
            trees: dict[Formula | None, Nesting] = {}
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


@cache
def width_moment(prior: str, power: int = 1) -> Fraction:
    """The mean of a power of a fresh interval's clipped width: the chance that it holds so many uniform points."""
    if prior == "uniform":
        return Fraction(2, (power + 1) * (power + 2))
    # The half-width h has density 72 (h - margin) (1 + margin - h)^7. These are its coefficients.
    margin, half, one = Fraction(1, 100), Fraction(1, 2), Fraction(1)
    falling = [72 * comb(7, at) * (1 + margin) ** (7 - at) * (-1) ** at for at in range(8)]
    density = [lower - margin * own for lower, own in zip([0, *falling], [*falling, 0], strict=True)]
    clipped = Fraction(2, power + 1)
    # For each range of h, the mean over the centre, as exponents of h with their factors.
    pieces: tuple[tuple[Fraction, Fraction, list[tuple[int, Fraction | int]]], ...] = (
        (margin, half, [(power, 2**power), (power + 1, clipped * (2 ** (power + 1) - 1) - 2 ** (power + 1))]),
        (half, one, [(0, clipped - 1), (1, 2), (power + 1, -clipped)]),
        (one, 1 + margin, [(0, 1)]),
    )
    return sum(
        (
            factor * weight * (high**raised - low**raised) / raised
            for low, high, terms in pieces
            for exponent, factor in terms
            for raised, weight in enumerate(density, exponent + 1)
        ),
        Fraction(0),
    )


def _on_one_axis(tree: Nesting, prior: str, *, nested: bool) -> Fraction | None:
    stem = 0
    while nested and len(tree) == 1:  # in an only child the point is uniform again
        stem, tree = stem + 1, tree[0][1]
    rest: Fraction | None = Fraction(1)
    if tree:
        from reasoner.boxes import integrals  # SymPy takes a third of a second to load

        rest = integrals.nested(tree, prior) if nested else integrals.conditioned(tree)
    return None if rest is None else width_moment(prior) ** stem * rest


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
