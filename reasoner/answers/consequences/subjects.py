"""The names and classes that a consequence can be about, and what can be said of each."""

from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

import networkx as nx

from reasoner.answers.consequences.triviality import AlreadySaid
from reasoner.english.writing.writer import Writer
from reasoner.logic.analysis.consistency import Accepted
from reasoner.logic.formulas import TRUE, Atom, Every, Formula, Name, Of, Share, Some, conjoin
from reasoner.logic.links import distances
from reasoner.logic.premises import Premise
from reasoner.logic.solve.claims import spelled_out
from reasoner.logic.solve.decide import Claim, bearing_on
from reasoner.logic.structure import Symbol, conjuncts, leaves, symbols, units
from reasoner.session import Session

Subject = Name | Formula

NEARBY = 60  # past this many premises, a subject meets only the classes above it and the claims nearest to it


class Surroundings(NamedTuple):
    claims: list[Claim]  # that bear on a subject
    properties: list[Formula]  # that they speak of and that there are words for, the nearest first


class Subjects:
    """Premises are looked at only when a subject needs them, since a large theory has too many."""

    def __init__(self, accepted: Accepted, writer: Writer, about: Subject | None, session: Session) -> None:
        self._accepted, self._writer, self._about, self._session = accepted, writer, about, session
        self._stated = [premise for premise in accepted.premises if not premise.background]
        self._seen: set[int] = set()
        self._surroundings: dict[Subject, Surroundings] = {}
        self.said = AlreadySaid(accepted.premises, session)
        self.is_exhaustive = len(self._stated) <= NEARBY

    @cached_property
    def _statements(self) -> list[Formula]:
        return [leaf for premise in self._stated for leaf in leaves(premise.formula)]

    @cached_property
    def names(self) -> list[Name]:
        if self._about is not None:
            return [self._about] if isinstance(self._about, Name) else []
        return list(dict.fromkeys(leaf.name for leaf in self._statements if isinstance(leaf, Of)))

    @cached_property
    def classes(self) -> list[Formula]:
        """What the premises quantify over, and the other nouns and adjectives that they use."""
        if self._about is not None:
            return [] if isinstance(self._about, Name) else [self._about]
        found = [leaf.subject for leaf in self._statements if isinstance(leaf, Every | Share)]
        if self.is_exhaustive:
            found += [unit for leaf in self._statements for unit in units(leaf) if _is_class(unit)]
        return [held for held in dict.fromkeys(found) if held != TRUE]

    @cached_property
    def reference_classes(self) -> list[Formula]:
        """For each individual, those of whom all the same is known. Such a class is worth only its shares."""
        known: dict[Name, list[Formula]] = {name: [] for name in self.names}
        for premise in self._stated if known else ():
            for part in conjuncts(premise.formula):
                if isinstance(part, Of) and part.name in known:
                    known[part.name].append(part.body)
        return [held for held in dict.fromkeys(map(conjoin, known.values())) if len(conjuncts(held)) > 1]

    def around(self, subject: Subject) -> Surroundings:
        if subject not in self._surroundings:
            topic = Of(subject, TRUE) if isinstance(subject, Name) else Some(subject)
            focus = self._accepted.knowledge.focus([topic], whole_graph=self.is_exhaustive)
            claims = bearing_on(topic, spelled_out(focus), self._session)
            distance = distances(symbols(topic), [claim.formula for claim in claims])
            claims = claims if self.is_exhaustive else _nearest(claims, distance)
            sources = sorted({source for claim in claims for source in claim.sources})
            self._look_at(self._accepted.premises[source] for source in sources)
            others = {unit for claim in claims for unit in units(claim.formula)}
            others -= set() if isinstance(subject, Name) else set(leaves(subject))
            # Nobody means to ask whether Chen supervises Chen.
            sayable = (held for held in self._writer.phrases if subject not in symbols(held))
            properties = [held for held in sayable if others.issuperset(leaves(held))]
            self._surroundings[subject] = Surroundings(
                claims, sorted(properties, key=lambda one: _reach(one, distance))
            )
        return self._surroundings[subject]

    def _look_at(self, premises: Iterable[Premise]) -> None:
        for premise in premises:
            if id(premise) not in self._seen and not premise.background:
                self._session.check()
                self._seen.add(id(premise))
                self._writer.learn([premise])
                self.said.add(premise.formula, *(presupposition.formula for presupposition in premise.presuppositions))
                for taken in premise.presuppositions:
                    if isinstance(taken.formula, Of):  # that the appeal is an appeal
                        self.said.add(taken.formula)


def _reach(formula: Formula, distance: dict[Symbol, int]) -> int:
    return max((distance.get(symbol, len(distance)) for symbol in symbols(formula)), default=0)


def _nearest(claims: list[Claim], distance: dict[Symbol, int]) -> list[Claim]:
    """The nearest claims, and every link on the way up from their classes."""
    ranked = sorted(claims, key=lambda claim: _reach(claim.formula, distance))
    kept = ranked[: NEARBY // 2]
    links = nx.DiGraph(
        (link.subject, link.body, {"claim": claim})
        for claim in ranked[len(kept) :]
        if isinstance(link := claim.formula, Every) and isinstance(link.body, Atom)
    )
    reached = dict.fromkeys(unit for claim in kept for unit in units(claim.formula) if unit in links)
    return kept + [links.edges[edge]["claim"] for edge in nx.edge_bfs(links, list(reached))]


def _is_class(held: Formula) -> bool:
    return isinstance(held, Atom) and held.terms == (0,) and held.predicate.kind == "class"
