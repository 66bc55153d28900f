"""Satisfiability: the inclusion graph first, then classes, then grounding, then the full first-order problem."""

from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import count, pairwise

import networkx as nx

from reasoner.logic.formulas import TRUE, And, Atom, Every, Exceeds, Formula, Predicate, Share, Some, cached_on_node
from reasoner.logic.independence import entangled
from reasoner.logic.links import Links, independent_groups, joins_all_topics
from reasoner.logic.solve import inclusion, monadic
from reasoner.logic.solve.claims import Claim as Claim
from reasoner.logic.solve.claims import FactBase, base_of, hoisted, is_fact, spelled_out
from reasoner.logic.solve.ground.relations import Unsupported
from reasoner.logic.solve.populations import FiniteModelSearch
from reasoner.logic.solve.prover import Prover
from reasoner.logic.solve.purity import without_pure_literals
from reasoner.logic.solve.regions import Core
from reasoner.logic.solve.strengthening import without_shares
from reasoner.logic.structure import counts_individuals, hoist, is_categorical, is_plain, leaves, symbols, units, walk
from reasoner.session import Session, kept_in_session

MANY_FACTS = 60  # past this, facts that relations or measures tie together are kept in a fact base
_MANY_PLAIN_FACTS = 2000
_MANY_SENTENCES = 200  # past this, grounding is quicker than the decider for classes
_LARGE_GRAPH = 500  # classes; a smaller one costs less to keep whole than to prune


class Knowledge:
    """Stated claims. Those of the form "every A is a B" are held in a graph, which is pruned for each question."""

    def __init__(self, stated: Iterable[tuple[Formula, int]]) -> None:
        self._graph = nx.DiGraph()
        self._inhabited: dict[Formula, int] = {}
        self._stated: list[Claim] = []
        self._base: FactBase | None = None
        edges = []
        for formula, source in stated:
            match formula:
                case Every(Atom(_, (0,)) as child, Atom(_, (0,)) as parent):
                    edges.append((child, parent, {"source": source}))
                case Some(Atom(_, (0,)) as unit):
                    self._inhabited.setdefault(unit, source)
                case And(()):  # a stated chance proves nothing
                    pass
                case _:
                    self._stated.append(Claim(formula, (source,)))
        self._graph.add_edges_from(edges)
        self._graph.add_nodes_from(self._inhabited)

    @cached_property
    def _others(self) -> list[Claim]:
        if self._base:
            return [self._base.claim, *(claim for claim in self._stated if not is_fact(claim.formula))]
        return hoisted(self._stated)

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
        if self._base and len(self._graph) < _LARGE_GRAPH:
            return dict.fromkeys(self._graph)
        return dict.fromkeys(
            self._classes_in(claim.formula for claim in (self._stated if self._base else self._others))
        )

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

    def refute(self, session: Session, *, expect_consistent: bool = False) -> set[int] | None:
        """The sources of claims that cannot hold together; None if all can.

        With `expect_consistent` a quicker yes-or-no check comes first, which is wasted if there is a conflict.
        """
        with suppress(Unsupported):
            if self._base or self._open_base():
                return self._refute_base(session)
        for group in topics(self.focus()):
            if expect_consistent and len(group) <= _MANY_SENTENCES and not rules_out(group, [], session):
                continue
            if (sources := refute(group, [], session)) is not None:
                return sources
        return None

    def _open_base(self) -> bool:
        """Moves the facts into a fact base if there are enough to gain by it, and says whether it did."""
        facts = [claim for claim in self._stated if is_fact(claim.formula)]
        if (len(facts) < MANY_FACTS and len(self._stated) < _MANY_SENTENCES) or (
            len(facts) < _MANY_PLAIN_FACTS and is_monadic([claim.formula for claim in self._others])
        ):
            return False
        self._use(FactBase((), facts))  # so that the focus leaves them out
        self._use(FactBase(self.focus()[1:], facts))
        return True

    def _refute_base(self, session: Session) -> set[int] | None:
        assert self._base is not None
        try:
            return self._base.refute((), (), session)
        except Unsupported:
            self._use(None)
            raise

    def _use(self, base: FactBase | None) -> None:
        self._base = base
        for derived in ("_others", "_core"):
            vars(self).pop(derived, None)


def topics(claims: Sequence[Claim]) -> list[list[Claim]]:
    """Groups that share no word or name, and so are satisfiable together if each is."""
    if base_of(claims):
        return [list(claims)]
    groups = independent_groups([claim.formula for claim in claims])
    return [[claims[position] for position in group] for group in groups]


@kept_in_session
def _links(_: Session, formulas: tuple[Formula, ...]) -> Links:
    return Links(formulas)


def bearing_on(question: Formula, claims: Sequence[Claim], session: Session) -> list[Claim]:
    """Of claims known to be satisfiable, those that can bear on a question."""
    formulas = tuple([claim.formula for claim in claims])
    if base_of(claims) or joins_all_topics((question, *formulas)):
        return list(claims)
    return [claims[position] for position in _links(session, formulas).linked_to(question)]


def refute(claims: Sequence[Claim], supposed: Sequence[Formula], session: Session) -> set[int] | None:
    """The sources of claims that rule out what is supposed; None if a population satisfies them all."""
    if base := base_of(claims):
        with suppress(Unsupported):
            return base.refute(claims, supposed, session)
        claims = spelled_out(claims)
    sentences = [*(claim.formula for claim in claims), *map(hoist, supposed)]
    has_shares, has_counts = (any(map(test, sentences)) for test in (_has_share, counts_individuals))
    is_hard = (has_shares or has_counts or len(sentences) > _MANY_SENTENCES) and not base and not is_monadic(sentences)
    if is_hard and (reduced := without_pure_literals(sentences)) != sentences:
        sources = (*(claim.sources for claim in claims), *[()] * len(supposed))
        left = [Claim(*pair) for pair in zip(reduced, sources, strict=True) if pair[0] != TRUE]
        cores = (refute(group, [], session) for group in topics(left))
        return next((core for core in cores if core is not None), None)
    grounds_first = not (base or has_shares) and (
        has_counts or sum(not is_categorical(sentence) for sentence in sentences) > _MANY_SENTENCES
    )
    if grounds_first:
        with suppress(Unsupported):
            return base_for(claims, session).refute((), supposed, session)
    core = monadic.refute(sentences, session)
    if core is None and not is_monadic(sentences):
        # Grounding meets a share one individual at a time, which pays only where there are many of them.
        if not (base or grounds_first) and (not has_shares or has_counts or len(sentences) > MANY_FACTS):
            with suppress(Unsupported):
                return base_for(claims, session).refute((), supposed, session)
        if has_shares and _has_model_without_shares(sentences, session):
            return None
        core = _refute_first_order(sentences, session)
    if core is None:
        return None
    return {source for owner in core.owners if 0 <= owner < len(claims) for source in claims[owner].sources}


def _has_model_without_shares(sentences: list[Formula], session: Session) -> bool:
    """Whether grounding finds a model with each share strengthened to "all" or "none". False proves nothing."""
    stronger = list(map(without_shares, sentences))
    with suppress(Unsupported):
        return stronger != sentences and FactBase([*map(Claim, stronger)], ()).refute((), (), session) is None
    return False


@kept_in_session
def _own_base(_: Session, claims: tuple[Claim, ...]) -> FactBase:
    return FactBase(claims, ())


def base_for(claims: Sequence[Claim], session: Session) -> FactBase:
    return base_of(claims) or _own_base(session, tuple(claims))


@cached_on_node
def _has_share(sentence: Formula) -> bool:
    return any(isinstance(node, Share) for node in walk(sentence))


def rules_out(claims: Sequence[Claim], supposed: Sequence[Formula], session: Session) -> bool:
    return refute(claims, supposed, session.for_yes_or_no) is not None


def is_monadic(sentences: Sequence[Formula]) -> bool:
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
        if not is_early and FiniteModelSearch(sentences, 2 << step, session).solver.attempt(effort=10 * effort):
            break
        outcome = prover.attempt(effort * (10 if prover.complete and step else 1))
        if isinstance(outcome, Core):
            return outcome
        if outcome:
            break
    return None
