"""A small population that makes sentences true: found by Z3, then trimmed and checked without it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import count, product

from reasoner.deadline import Deadline
from reasoner.logic import smt
from reasoner.logic.formulas import Atom, Every, Formula, Name, Of, Predicate, Same, Some, Standard, negate
from reasoner.logic.populations import Population
from reasoner.logic.structure import Symbol, conjuncts, free_variables, symbols, units, walk
from reasoner.logic.truth import Census, Fact

_EFFORT = 300_000


def example(sentences: Sequence[Formula], deadline: Deadline) -> Census:
    """The sentences must be satisfiable."""
    step, reader = next(_populations(sentences, count(), deadline))
    if manners := list(_good_manners(sentences)):
        _, reader = next(_populations([*sentences, *manners], range(step, step + 3), deadline), (step, reader))
    census = _trimmed(reader.fewest_individuals(), sentences, deadline)
    compares_individuals = any(isinstance(node, Same) for sentence in sentences for node in walk(sentence))
    checked = _one_by_one(census) if compares_individuals else census
    assert checked.is_sound(), "the solver's population is malformed"
    assert all(map(checked.holds, sentences)), "the solver's population does not make the sentences true"
    return census


def _populations(
    sentences: Sequence[Formula], steps: Iterable[int], deadline: Deadline
) -> Iterator[tuple[int, "_Reader"]]:
    for step in steps:
        population = Population(sentences, step if step < 4 else 1 << step - 2, deadline)
        reader = _Reader(population, sentences)
        if population.solver.attempt(effort=_EFFORT * 2**step * (1 + len(sentences) // 50)):
            yield step, reader


def _good_manners(sentences: Sequence[Formula]) -> Iterator[Formula]:
    """What a reader expects unless told otherwise: that Bo, who owns a donkey, is not that donkey."""
    mentioned = dict.fromkeys(symbol for sentence in sentences for symbol in symbols(sentence))
    names = [symbol for symbol in mentioned if isinstance(symbol, Name)]
    for unit in dict.fromkeys(unit for sentence in sentences for unit in units(sentence)):
        if isinstance(unit, Some) and free_variables(unit) == {0}:
            for part in conjuncts(unit.body):
                if isinstance(part, Atom) and part.terms == (0,):
                    yield Every(part, negate(unit))
                    yield from (Of(name, negate(part)) for name in names if Of(name, part) not in sentences)


class _Reader:
    """Gives everything that is to be read from Z3's model a constant of its own."""

    def __init__(self, population: Population, sentences: Sequence[Formula]) -> None:
        self._population, self._probes = population, count()
        members = list(enumerate(population.copies))
        mentioned = dict.fromkeys(symbol for sentence in sentences for symbol in symbols(sentence))
        marks = dict.fromkeys(node for one in sentences for node in walk(one) if isinstance(node, Standard))
        self._copies = [self._probe(copies, "Int") for copies in population.copies.values()]
        self._names = {
            (name, member): self._probe(f"(= {population.term(name)} {one})", "Bool")
            for name in population.names
            for member, one in members
        }
        self._facts = {
            (predicate, tuple(member for member, _ in chosen)): self._probe(
                population.apply(predicate, "Bool", [one for _, one in chosen]), "Bool"
            )
            for predicate in mentioned
            if isinstance(predicate, Predicate)
            for chosen in product(members, repeat=len(predicate.slots))
        }
        self._degrees = {
            (scale, member): self._probe(population.apply(scale, "Real", [one]), "Real")
            for scale in population.scales
            for member, one in members
        }
        self._standards = {mark: self._probe(population.apply(mark, "Real"), "Real") for mark in marks}

    def _probe(self, term: str, sort: str) -> str:
        self._population.deadline.check()
        name = self._population.solver.declare(f"p{next(self._probes)}", sort)
        self._population.solver.add(f"(= {name} {term})")
        return name

    def fewest_individuals(self) -> Census:
        solver, best, too_few = self._population.solver, self._census(), 0
        while (size := sum(best.copies.values())) - too_few > 1:
            tried = min((size + too_few) // 2, 4 * too_few + 4 * len(self._copies))
            solver.add(f"(<= {smt.total(self._copies)} {tried})", f"s{tried}")
            if solver.attempt([f"s{tried}"], _EFFORT):
                best = self._census()
            else:
                too_few = tried
        return best

    def _census(self) -> Census:
        model = defaultdict(Fraction, self._population.solver.model("p"))
        copies = {member: int(model[probe]) for member, probe in enumerate(self._copies) if model[probe]}
        return Census(
            copies,
            {name: member for (name, member), probe in self._names.items() if model[probe]},
            frozenset(fact for fact, probe in self._facts.items() if model[probe] and copies.keys() >= set(fact[1])),
            {key: model[probe] for key, probe in self._degrees.items()},
            {mark: model[probe] for mark, probe in self._standards.items()},
        )


def _trimmed(census: Census, sentences: Sequence[Formula], deadline: Deadline) -> Census:
    """Without the members and facts that no sentence needs."""
    speaking_of: dict[Symbol, list[Formula]] = defaultdict(list)
    for sentence in sentences:
        for symbol in symbols(sentence):
            speaking_of[symbol].append(sentence)
    for member in [member for member in census.copies if member not in census.names.values()]:
        deadline.check()
        rest = {other: copies for other, copies in census.copies.items() if other != member}
        smaller = replace(census, copies=rest, facts=frozenset(one for one in census.facts if member not in one[1]))
        census = smaller if rest and all(map(smaller.holds, sentences)) else census
    before: frozenset[Fact] | None = None
    while before != census.facts:
        before = census.facts
        for fact in sorted(before):
            deadline.check()
            smaller = replace(census, facts=census.facts - {fact})
            census = smaller if all(map(smaller.holds, speaking_of[fact[0]])) else census
    return census


def _one_by_one(census: Census) -> Census:
    """Copies of one member are different individuals, which matters to a sentence that says "other" or "same"."""
    twins = {member: [member] for member in census.copies}
    fresh = count(max(census.copies) + 1)
    copies = dict(census.copies)
    for member in [member for member in twins if copies[member] > 1]:
        twins[member].append(next(fresh))
        copies[twins[member][1]], copies[member] = copies[member] - 1, 1
    facts = frozenset(
        (name, chosen) for name, members in census.facts for chosen in product(*map(twins.__getitem__, members))
    )
    degrees = {
        (scale, twin): value for (scale, member), value in census.degrees.items() for twin in twins.get(member, ())
    }
    return replace(census, copies=copies, facts=facts, degrees=degrees)
