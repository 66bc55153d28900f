"""Satisfiability: the inclusion graph first, then classes, then the full first-order problem."""

from collections.abc import Collection, Iterable, Sequence
from functools import cached_property
from itertools import count, pairwise
from typing import NamedTuple

import networkx as nx

from reasoner.logic.formulas import Atom, Every, Exceeds, Formula, Predicate, Some
from reasoner.logic.independence import entangled
from reasoner.logic.links import Links, connected
from reasoner.logic.solve import inclusion, monadic
from reasoner.logic.solve.populations import Population
from reasoner.logic.solve.prover import Prover
from reasoner.logic.solve.regions import Core
from reasoner.logic.structure import counts_individuals, hoist, is_plain, leaves, symbols, units
from reasoner.session import Session, kept_in_session


class Claim(NamedTuple):
    formula: Formula
    sources: tuple[int, ...] = ()  # the stated claims that it follows from


class Knowledge:
    """Stated claims, with the plain every-relations held in a graph so that a question meets few of them."""

    def __init__(self, stated: Iterable[tuple[Formula, int]]) -> None:
        self._graph = nx.DiGraph()
        self._inhabited: dict[Formula, int] = {}
        self._others: list[Claim] = []
        edges = []
        for formula, source in stated:
            match formula:
                case Every(Atom(_, (0,)) as child, Atom(_, (0,)) as parent):
                    edges.append((child, parent, {"source": source}))
                case Some(Atom(_, (0,)) as unit):
                    self._inhabited.setdefault(unit, source)
                case _:
                    self._others.append(Claim(hoist(formula), (source,)))
        self._graph.add_edges_from(edges)
        self._graph.add_nodes_from(self._inhabited)

    @cached_property
    def _below(self) -> dict[Formula, list[Formula]]:
        return inclusion.relevant_children(self._graph, self._inhabited)

    def focus(self, questions: Iterable[Formula] = (), *, whole_graph: bool = False) -> list[Claim]:
        """Claims that say as much as the stated ones about the words of the questions."""
        if whole_graph:
            return self._claims_on(self._graph)
        further = [unit for unit in self._classes_in(questions) if unit not in self._mentioned]
        return self._claims_on([*self._mentioned, *further]) if further else list(self._core)

    def _classes_in(self, formulas: Iterable[Formula]) -> list[Formula]:
        named = (Atom(symbol) for formula in formulas for symbol in symbols(formula) if isinstance(symbol, Predicate))
        return [unit for unit in named if unit in self._graph]

    @cached_property
    def _mentioned(self) -> dict[Formula, None]:
        return dict.fromkeys(self._classes_in(claim.formula for claim in self._others))

    @cached_property
    def _core(self) -> list[Claim]:
        return self._claims_on(self._mentioned)

    def _claims_on(self, wanted: Collection[Formula]) -> list[Claim]:
        kept, overlaps = inclusion.prune(self._graph, wanted, self._inhabited, self._below if wanted else {})
        claims = list(self._others)
        for child in kept:
            claims += [Claim(Every(child, parent), (edge["source"],)) for parent, edge in self._graph[child].items()]
        for witness, tops in overlaps.items():
            for top in tops:
                path = pairwise(nx.shortest_path(self._graph, witness, top))
                claims.append(Claim(Every(witness, top), tuple(self._graph.edges[edge]["source"] for edge in path)))
        claims += [
            Claim(Some(unit), (self._inhabited[unit],)) for unit in (*kept, *overlaps) if unit in self._inhabited
        ]
        return claims

    def refute(self, session: Session, *, hopeful: bool = False) -> set[int] | None:
        """The sources of claims that cannot hold together; None if all can, which is quicker found if `hopeful`."""
        for group in topics(self.focus()):
            if hopeful and not rules_out(group, [], session):
                continue
            if (sources := refute(group, [], session)) is not None:
                return sources
        return None


def topics(claims: Sequence[Claim]) -> list[list[Claim]]:
    """Groups that share no word or name, and so are satisfiable together if each is."""
    if any(counts_individuals(claim.formula) for claim in claims):
        return [list(claims)]  # a count can limit the population that all topics share
    return [[claims[position] for position in group] for group in connected([claim.formula for claim in claims])]


@kept_in_session
def _links(_: Session, formulas: tuple[Formula, ...]) -> Links:
    return Links(formulas)


def bearing_on(question: Formula, claims: Sequence[Claim], session: Session) -> list[Claim]:
    """Of claims known to be satisfiable, those that can bear on a question."""
    formulas = tuple([claim.formula for claim in claims])
    if any(map(counts_individuals, (question, *formulas))):
        return list(claims)
    return [claims[position] for position in _links(session, formulas).linked_to(question)]


def refute(claims: Sequence[Claim], supposed: Sequence[Formula], session: Session) -> set[int] | None:
    """The sources of claims that rule out what is supposed; None if a population satisfies them all."""
    sentences = [*(claim.formula for claim in claims), *map(hoist, supposed)]
    core = monadic.refute(sentences, session)
    if core is None and not about_classes_alone(sentences):
        core = _refute_first_order(sentences, session)
    if core is None:
        return None
    return {source for owner in core.owners if 0 <= owner < len(claims) for source in claims[owner].sources}


def rules_out(claims: Sequence[Claim], supposed: Sequence[Formula], session: Session) -> bool:
    return refute(claims, supposed, session.for_yes_or_no) is not None


def about_classes_alone(sentences: Sequence[Formula]) -> bool:
    """Whether the sentences can be decided with each unit taken as a class of its own."""
    if all(map(is_plain, sentences)):
        return True
    if any(counts_individuals(sentence) for sentence in sentences):
        return False
    if any(isinstance(leaf, Exceeds | Atom) for sentence in sentences for leaf in leaves(sentence)):
        return False
    return not entangled(unit for sentence in sentences for unit in units(sentence))


def _refute_first_order(sentences: Sequence[Formula], session: Session) -> Core | None:
    """Search for a proof and for a population in turn, harder each time. Neither search is sure to end."""
    prover = Prover(sentences, session)
    for step in count():
        effort = 30_000 * 3**step
        # Without counts and shares Z3's own model is a population, and for a few sentences it comes at once.
        is_early = prover.complete and not step
        if not is_early and Population(sentences, 2 << step, session).solver.attempt(effort=10 * effort):
            break
        outcome = prover.attempt(effort * (10 if prover.complete and step else 1))
        if isinstance(outcome, Core):
            return outcome
        if outcome:
            break
    return None
