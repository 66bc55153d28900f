"""What follows from a theory that no one premise says: the strongest proved statements, and guesses at likely ones."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import islice

import networkx as nx

from reasoner.deadline import Deadline
from reasoner.english.writer import Writer
from reasoner.logic import lemmas
from reasoner.logic.consistency import Accepted, statements
from reasoner.logic.decide import Claim, bearing_on, distances, rules_out
from reasoner.logic.formulas import (
    TRUE,
    Atom,
    Every,
    Formula,
    Name,
    Not,
    Of,
    Share,
    Some,
    both,
    conjoin,
    disjoin,
    negate,
    share,
)
from reasoner.logic.independence import entangled
from reasoner.logic.premises import Premise
from reasoner.logic.questions import share_bounds
from reasoner.logic.structure import Symbol, as_classes, conjuncts, leaves, symbols, units, walk
from reasoner.logic.support import impossible

Subject = Name | Formula

NEARBY = 60  # past this many premises, a subject meets only the classes above it and the claims nearest to it
_SLIVER = Fraction(1, 10**6)  # a bound on a share that is nearer than this to 0 or 1 says no more than "some"


class Search:
    def __init__(self, accepted: Accepted, writer: Writer, about: Subject | None, deadline: Deadline) -> None:
        self._accepted, self._writer, self._deadline = accepted, writer, deadline
        stated = [premise for premise in accepted.premises if not premise.background]
        self.is_exhaustive = len(stated) <= NEARBY
        self._about = about
        self._stated = stated
        self._background = [Claim(premise.formula) for premise in accepted.premises if premise.background]
        self._known: dict[Symbol, list[list[Claim]]] = {}  # what single sentences say, by the symbols in them
        self._learned: set[int] = set()
        self._universals: set[Formula] = set()
        self._with_lemmas: dict[tuple[Formula, ...], list[Formula]] = {}
        self._contexts: dict[Subject, tuple[list[Claim], list[Formula]]] = {}

    def proved(self) -> Iterator[str]:
        """Individuals, then every and no, then shares, then some; less whatever follows from one sentence before it."""
        for find in (self._of_individual, self._universal, self._shares, self._existential):
            for subject in self._subjects(names=find == self._of_individual):
                for formula in find(subject, *self._context(subject)):  # type: ignore[arg-type]
                    if not self._is_trivial(formula, subject) and (text := self._writer.write(formula)):
                        self._remember(formula, [Claim(formula), *_presupposed(formula)])
                        yield text

    def guesses(self, count: int) -> list[tuple[str, str | None]]:
        """Sentences that may be likely, each with its denial if that is worth saying. Near properties come first."""
        subjects = list(
            islice((one for one in self._every_subject() if isinstance(one, Name) or self._is_said(one)), count)
        )
        ranked = [
            (rank if isinstance(subject, Name) else 2 * rank + 2, subject, held)
            for subject in subjects
            for rank, held in enumerate(self._context(subject)[1])
        ]
        found: list[tuple[str, str | None]] = []
        for _, subject, held in sorted(ranked, key=lambda entry: entry[0]):
            self._deadline.check()
            if len(found) == count:
                break
            said = Of(subject, held) if isinstance(subject, Name) else Share(subject, held, Fraction(1, 2))
            if not self._is_trivial(said, subject) and (text := self._writer.write(said)):
                denial = self._writer.write(Of(subject, negate(held))) if isinstance(subject, Name) else None
                found.append((text, denial))
        return found

    def _every_subject(self) -> Iterator[Subject]:
        yield from self._subjects(names=True)
        yield from self._subjects(names=False)

    def _subjects(self, *, names: bool) -> Iterator[Subject]:
        if self._about is not None:
            yield from [self._about] if isinstance(self._about, Name) == names else []
            return
        seen: set[Subject] = {TRUE}
        for subject in self._names() if names else self._classes():
            if subject not in seen:
                seen.add(subject)
                yield subject

    def _names(self) -> Iterator[Name]:
        if self._writer.reading.vocabulary.names:
            yield from (node.name for one in self._stated for node in walk(one.formula) if isinstance(node, Of))

    def _classes(self) -> Iterator[Formula]:
        """What the premises quantify over, the nouns that they use, and all that is said of each individual."""
        said_of: dict[Name, list[Formula]] = {}
        for premise in self._stated:
            for part in conjuncts(premise.formula):
                match part:
                    case Every(subject, _) | Share(subject, _, _) | Not(Share(subject, _, _)):
                        yield subject
                    case Of(name, body):
                        said_of.setdefault(name, []).append(body)
        self._learn(self._stated if self.is_exhaustive else ())
        spoken_of = {unit for premise in self._stated for unit in units(premise.formula)}
        yield from [held for held in self._writer.phrases if held in spoken_of and _is_class(held)]
        yield from map(conjoin, said_of.values())

    def _context(self, subject: Subject) -> tuple[list[Claim], list[Formula]]:
        """The claims that bear on a subject, and the properties in them from the nearest on."""
        if subject not in self._contexts:
            topic = Of(subject, TRUE) if isinstance(subject, Name) else Some(subject)
            claims = bearing_on(topic, self._accepted.knowledge.focus([topic], whole_graph=self.is_exhaustive))
            distance = distances(topic, [claim.formula for claim in claims])
            claims = claims if self.is_exhaustive else _nearest(claims, distance)
            sources = sorted({source for claim in claims for source in claim.sources})
            self._learn(self._accepted.premises[source] for source in sources)
            spoken_of = {unit for claim in claims for unit in units(claim.formula)}
            own = set() if isinstance(subject, Name) else set(leaves(subject))
            properties = [
                held
                for held in self._writer.phrases
                if own.isdisjoint(leaves(held)) and spoken_of.issuperset(leaves(held))
            ]
            properties.sort(key=lambda held: max(distance.get(symbol, len(claims)) for symbol in symbols(held)))
            self._contexts[subject] = claims, properties
        return self._contexts[subject]

    def _learn(self, premises: Iterable[Premise]) -> None:
        for premise in premises:
            if id(premise) not in self._learned and not premise.background:
                self._deadline.check()
                self._learned.add(id(premise))
                self._writer.learn([premise])
                self._remember(premise.formula, [Claim(formula) for formula, _ in statements([premise])])

    def _remember(self, formula: Formula, claims: list[Claim]) -> None:
        for symbol in symbols(formula):
            self._known.setdefault(symbol, []).append(claims)

    def _is_trivial(self, formula: Formula, subject: Subject) -> bool:
        """Whether it follows from one premise, from one consequence already found, or from the words alone."""
        mentioned = symbols(formula)
        alone = {id(claims): claims for symbol in mentioned for claims in self._known.get(symbol, ())}.values()
        needed = min(2, len(mentioned))
        near = [claims for claims in alone if len({*symbols(claims[0].formula)} & {*mentioned}) >= needed]
        background = bearing_on(formula, self._background)
        if not isinstance(subject, Name) and formula != Every(TRUE, negate(subject)):
            background.append(Claim(Some(subject)))
        return any(rules_out([*claims, *background], [negate(formula)], self._deadline) for claims in [*near, []])

    def _entailed(self, candidates: Sequence[Formula], claims: list[Claim]) -> Iterator[Formula]:
        return map(negate, impossible([negate(one) for one in candidates], claims, self._deadline))

    def _entailed_of_classes(self, candidates: Sequence[Formula], claims: list[Claim]) -> Iterator[Formula]:
        plain_claims, plain = self._as_classes(claims, candidates)
        return map(dict(zip(plain, candidates, strict=True)).__getitem__, self._entailed(plain, plain_claims))

    def _as_classes(self, claims: list[Claim], others: Sequence[Formula]) -> tuple[list[Claim], list[Formula]]:
        """Much quicker to reason with where there are relations, of which it keeps what short proofs show."""
        key = tuple(claim.formula for claim in claims)
        if key not in self._with_lemmas:
            tied = entangled(unit for sentence in key for unit in units(sentence))
            self._with_lemmas[key] = [*key, *(lemmas.between(tied, key, (), self._deadline) if tied else ())]
        plain, stated = as_classes([*self._with_lemmas[key], *others])[0], len(self._with_lemmas[key])
        return [Claim(one) for one in plain[:stated]], plain[stated:]

    def _of_individual(self, name: Name, claims: list[Claim], properties: list[Formula]) -> Iterator[Formula]:
        # What is true of it is mostly false of everything else, so each side is tried on all the properties at once.
        for side in (properties, [negate(held) for held in properties]):
            yield from self._entailed([Of(name, held) for held in side], claims)

    def _universal(self, subject: Formula, claims: list[Claim], properties: list[Formula]) -> Iterator[Formula]:
        if rules_out(claims, [Some(subject)], self._deadline):
            yield Every(TRUE, negate(subject))
        elif self._is_said(subject):
            for formula in self._entailed([Every(subject, side) for side in _both_ways(properties)], claims):
                self._universals.add(formula)
                yield formula

    def _shares(self, subject: Formula, claims: list[Claim], properties: list[Formula]) -> Iterator[Formula]:
        wholes = [leaf.subject for claim in claims for leaf in leaves(claim.formula) if isinstance(leaf, Share)]
        if not wholes:
            return
        settled = {body for body in _both_ways(properties) if Every(subject, body) in self._universals}
        properties = [held for held in properties if settled.isdisjoint([held, negate(held)])]
        # Outside what the premises' shares are of, any number of exceptions could be added.
        confined: dict[Formula, Formula] = {
            Every(subject, disjoin([side, *wholes])): side for side in _both_ways(properties)
        }
        hopeful = [confined[one] for one in self._entailed_of_classes(list(confined), claims)]
        sides = {share(subject, side, ">=", _SLIVER): side for side in hopeful}
        bounded = {sides[one] for one in self._entailed_of_classes(list(sides), claims)}
        for held in (held for held in properties if {held, negate(held)} & bounded):
            plain_claims, (plain,) = self._as_classes(claims, [Every(subject, held)])
            assert isinstance(plain, Every)
            low, high = share_bounds(plain.subject, plain.body, plain_claims, self._deadline)
            if 0 < low == high < 1:
                yield share(subject, held, "=", low)
            elif low < high:
                for side, bound in ((held, low), (negate(held), 1 - high)):
                    if bound:
                        strictly = share(subject, side, ">", bound)
                        yield next(self._entailed_of_classes([strictly], claims), share(subject, side, ">=", bound))

    def _existential(self, subject: Formula, claims: list[Claim], properties: list[Formula]) -> Iterator[Formula]:
        if self._is_said(subject):
            for side in (properties, [negate(held) for held in properties]):
                yield from self._entailed_of_classes([Some(both(subject, held)) for held in side], claims)

    def _is_said(self, subject: Formula) -> bool:
        """A class made up of all that is said of an individual is worth only its shares."""
        return (
            self._about is not None
            or len(conjuncts(subject)) == 1
            or any(subject == getattr(node, "subject", None) for one in self._stated for node in leaves(one.formula))
        )


def _nearest(claims: list[Claim], distance: dict[Symbol, int]) -> list[Claim]:
    """The nearest claims, and every link on the way up from their classes."""
    ranked = sorted(
        claims, key=lambda claim: max((distance.get(at, len(claims)) for at in symbols(claim.formula)), default=0)
    )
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


def _both_ways(properties: list[Formula]) -> list[Formula]:
    return [*properties, *map(negate, properties)]


def _presupposed(formula: Formula) -> list[Claim]:
    subjects = (leaf.subject for leaf in leaves(formula) if isinstance(leaf, Every | Share))
    return [Claim(Some(subject)) for subject in subjects]
