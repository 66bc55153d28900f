"""A small population that makes sentences true: found by Z3, then trimmed and checked without it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from itertools import chain, count, product

from reasoner.logic.analysis.expectations import expectations
from reasoner.logic.formulas import (
    Atom,
    Degree,
    Formula,
    Name,
    Predicate,
    Same,
    Standard,
)
from reasoner.logic.solve import smt
from reasoner.logic.solve.ground.decider import Decider
from reasoner.logic.solve.ground.relations import Unsupported
from reasoner.logic.solve.populations import FiniteModelSearch
from reasoner.logic.structure import Symbol, hoist, symbols, walk
from reasoner.logic.truth import FiniteModel
from reasoner.session import Session

_EFFORT = 300_000


def example(sentences: Sequence[Formula], session: Session) -> FiniteModel:
    """The sentences must be satisfiable."""
    size, reader = next(_populations(sentences, chain(range(4), (4 << step for step in count())), session))
    natural = (
        found
        for more, defaults in expectations(sentences, session)
        for _, found in _populations([*sentences, *defaults], (size + more, 2 * size + more + 4), session)
    )
    census = _trimmed(next(natural, reader).fewest_individuals(), sentences, session)
    compares_individuals = any(isinstance(node, Same) for sentence in sentences for node in walk(sentence))
    checked = _one_by_one(census) if compares_individuals else census
    assert checked.is_sound(), "the solver's population is malformed"
    assert all(map(checked.holds, sentences)), "the solver's population does not make the sentences true"
    return census


def quick_example(sentences: Sequence[Formula], session: Session) -> FiniteModel:
    """For many rules, where the smallest population takes long to find: the one that grounding comes to, if it can."""
    with suppress(Unsupported):
        census = _model_of(Decider([*map(hoist, sentences)], session), sentences)
        if census.is_sound() and all(map(census.holds, sentences)):
            return _trimmed(census, sentences, session)
    return example(sentences, session)


def _model_of(decider: Decider, sentences: Sequence[Formula]) -> FiniteModel:
    people, known = decider.people, decider.compiler.vocabulary
    members = [member for (member,) in people.domain.values if people.domain.holds((member,))]
    kept = dict.fromkeys((member for member in members if not people.is_duplicate(member)), 1)
    nodes = [node for sentence in sentences for node in walk(sentence)]
    used = {(node.predicate, len(node.terms)) for node in nodes if isinstance(node, Atom)}
    scales = {node.scale for node in nodes if isinstance(node, Degree)}

    def value(scale: str | Standard, *of: int) -> Fraction:
        return Fraction(known[scale].values.get(of, 0) if scale in known else 0)

    def bearer(name: Name) -> int:
        own = people.names.get(name, next(iter(kept)))
        return next((member for member in kept if people.same.holds((own, member))), own)

    facts = ((key[0], args) for key in used if key in known for args in known[key].values if known[key].holds(args))
    return FiniteModel(
        kept,
        {name: bearer(name) for sentence in sentences for name in symbols(sentence) if isinstance(name, Name)},
        frozenset(fact for fact in facts if kept.keys() >= set(fact[1])),
        {(scale, member): value(scale, member) for scale in sorted(scales) for member in kept},
        {node: value(node) for node in nodes if isinstance(node, Standard)},
    )


def _populations(
    sentences: Sequence[Formula], sizes: Iterable[int], session: Session
) -> Iterator[tuple[int, "_Reader"]]:
    for size in sizes:
        population = FiniteModelSearch(sentences, size, session)
        reader = _Reader(population, sentences)
        if population.solver.attempt(effort=_EFFORT * (1 + size) * (2 + len(sentences) // 25)):
            yield size, reader


class _Reader:
    """Gives everything that is to be read from Z3's model a constant of its own."""

    def __init__(self, population: FiniteModelSearch, sentences: Sequence[Formula]) -> None:
        self._population, self._probes = population, count()
        members = list(enumerate(population.copies))
        mentioned = dict.fromkeys(symbol for sentence in sentences for symbol in symbols(sentence))
        marks = dict.fromkeys(node for sentence in sentences for node in walk(sentence) if isinstance(node, Standard))
        self._copies = [self._probe(copies, "Int") for copies in population.copies.values()]
        self._names = {
            (name, member): self._probe(f"(= {population.term(name)} {argument})", "Bool")
            for name in population.names
            for member, argument in members
        }
        self._facts = {
            (predicate, tuple(member for member, _ in chosen)): self._probe(
                population.apply(predicate, "Bool", [argument for _, argument in chosen]), "Bool"
            )
            for predicate in mentioned
            if isinstance(predicate, Predicate)
            for chosen in product(members, repeat=len(predicate.slots))
        }
        self._degrees = {
            (scale, member): self._probe(population.apply(scale, "Real", [argument]), "Real")
            for scale in population.scales
            for member, argument in members
        }
        self._standards = {mark: self._probe(population.apply(mark, "Real"), "Real") for mark in marks}

    def _probe(self, term: str, sort: str) -> str:
        self._population.session.check()
        name = self._population.solver.declare(f"p{next(self._probes)}", sort)
        self._population.solver.add(f"(= {name} {term})")
        return name

    def fewest_individuals(self) -> FiniteModel:
        solver, best, too_few = self._population.solver, self._census(), 0
        while (size := sum(best.copies.values())) - too_few > 1:
            tried = min((size + too_few) // 2, 4 * too_few + 4 * len(self._copies))
            solver.add(f"(<= {smt.total(self._copies)} {tried})", f"s{tried}")
            if (fits := solver.attempt([f"s{tried}"], _EFFORT)) is None:
                break  # small is enough; the smallest is not worth a long search
            best, too_few = (self._census(), too_few) if fits else (best, tried)
        return best

    def _census(self) -> FiniteModel:
        model = defaultdict(Fraction, self._population.solver.model("p"))
        copies = {member: int(model[probe]) for member, probe in enumerate(self._copies) if model[probe]}
        return FiniteModel(
            copies,
            {name: member for (name, member), probe in self._names.items() if model[probe]},
            frozenset(fact for fact, probe in self._facts.items() if model[probe] and copies.keys() >= set(fact[1])),
            {key: model[probe] for key, probe in self._degrees.items()},
            {mark: model[probe] for mark, probe in self._standards.items()},
        )


def _trimmed(census: FiniteModel, sentences: Sequence[Formula], session: Session) -> FiniteModel:
    """Without the facts and members that no sentence needs."""
    speaking_of: dict[Symbol, list[Formula]] = defaultdict(list)
    for sentence in sentences:
        for symbol in symbols(sentence):
            speaking_of[symbol].append(sentence)
    before = None
    while before != census.facts:
        before = census.facts
        for fact in sorted(before):
            session.check()
            smaller = replace(census, facts=census.facts - {fact})
            census = smaller if all(map(smaller.holds, speaking_of[fact[0]])) else census
    for member in [member for member in census.copies if member not in census.names.values()]:
        session.check()
        rest = {other: copies for other, copies in census.copies.items() if other != member}
        smaller = replace(census, copies=rest, facts=frozenset(fact for fact in census.facts if member not in fact[1]))
        census = smaller if rest and all(map(smaller.holds, sentences)) else census
    return census


def _with_twin(census: FiniteModel, member: int, copies: int) -> FiniteModel:
    twin = max(census.copies) + 1
    facts = frozenset(
        (predicate, chosen)
        for predicate, members in census.facts
        for chosen in product(*([argument, twin] if argument == member else [argument] for argument in members))
    )
    degrees = {(scale, twin): value for (scale, argument), value in census.degrees.items() if argument == member}
    return replace(census, copies={**census.copies, twin: copies}, facts=facts, degrees={**census.degrees, **degrees})


def _one_by_one(census: FiniteModel) -> FiniteModel:
    """Copies of one member are different individuals, which matters to a sentence that says "other" or "same"."""
    for member, copies in [entry for entry in census.copies.items() if entry[1] > 1]:
        census = _with_twin(replace(census, copies={**census.copies, member: 1}), member, copies - 1)
    return census
