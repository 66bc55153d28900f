"""Who there is: the named, the witnesses that existential rules call for, and which of them may be the same."""

from collections.abc import Collection, Hashable, Iterable
from fractions import Fraction
from functools import partial
from typing import TypeVar

from reasoner.logic.formulas import Name
from reasoner.logic.solve.ground.relations import (
    DEFINITION,
    Args,
    Clause,
    Comparison,
    Identity,
    Literal,
    Number,
    Relation,
    Rule,
    Scale,
    plain,
)
from reasoner.logic.solve.ground.search import Search

R = TypeVar("R", bound=Relation)


class Individuals:
    """Numbers names and witnesses. A witness exists only while `domain` holds of it, so spare ones do no harm."""

    def __init__(self, search: Search) -> None:
        self._search = search
        self.names: dict[Name, int] = {}
        self.proper: dict[int, Name] = {}
        self.depths: list[int] = []  # how many witnesses lead up to each
        self._apart: dict[int, Collection[int] | None] = {}  # None: from all who have a proper name so far
        self._relations: list[Relation] = []
        self._comparisons: dict[Hashable, Comparison] = {}
        self._merging = [False]
        self._axiom = Clause(())
        self.has_lists = False
        self.probed: dict[int, list[dict[int, None]]] | None = None  # in a probe, the lists that each is found to be on
        self.same = self.register(Identity(2))
        self.domain = self.register(Relation(1))
        search.may_equal = self.may_equal
        search.subscribe(self.same, True, self._begin_merging)

    def named(self, name: Name) -> int:
        if (found := self.names.get(name)) is None:
            found = self.names[name] = self.witness(0)
            self._search.on_scope_exit(partial(self.names.pop, name))
            if name.proper:
                self.proper[found] = name
                self._search.on_scope_exit(partial(self.proper.pop, found))
            self._search.add_fact((self.domain, (found,), True), self._axiom)
        return found

    def witness(self, depth: int, apart: Collection[int] | None = ()) -> int:
        self.depths.append(depth)
        if apart is None or apart:
            self._apart[len(self.depths) - 1] = apart
        return len(self.depths) - 1

    def may_equal(self, pair: Args) -> bool:
        earlier, later = pair if pair[0] < pair[1] else pair[::-1]
        apart = self._apart.get(later, ())
        if earlier in self.proper and (apart is None or later in self.proper):
            return False
        return apart is None or earlier not in apart

    def is_apart(self, witness: int, names: Collection[int]) -> bool:
        """Whether the witness was created as different from exactly these names, or from all proper names."""
        apart = self._apart.get(witness, ())
        return apart is names or (apart is None and witness > max(names, default=-1))

    @property
    def is_merging(self) -> bool:
        return self._merging[-1]

    def is_duplicate(self, individual: int) -> bool:
        """Whether it equals another individual that is counted instead: a proper name, or else an earlier one."""
        if not self.same.size or individual in self.proper:
            return False
        pairs = self.same.index((0,)).get((individual,), ())
        return any(self.same.values[pair] and (pair[1] < individual or pair[1] in self.proper) for pair in pairs)

    def register(self, relation: R) -> R:
        self._relations.append(relation)
        self._search.on_scope_exit(self._relations.pop)
        if self.is_merging:
            self._add_congruence(relation)
        return relation

    def exceeds(self, weighted: Iterable[tuple[Scale, Fraction]], limit: Fraction) -> Comparison:
        key: tuple[tuple[tuple[Scale, Number], ...], Number]
        key = tuple((scale, plain(weight)) for scale, weight in weighted), plain(limit)
        if key not in self._comparisons:
            self._comparisons[key] = Comparison(*key)
            self._search.on_scope_exit(partial(self._comparisons.pop, key))
        return self._comparisons[key]

    def _begin_merging(self, _: list[Args]) -> None:
        """Adds the laws of equality when two individuals are first equated. Before that they would only cost time."""
        if self.is_merging:
            return
        self._merging.append(True)
        self._search.on_scope_exit(self._merging.pop)
        self._search.add_rule(Rule([(self.same, (-1, -2), False), (self.same, (-2, -1), True)], DEFINITION))
        for relation in self._relations:
            self._add_congruence(relation)

    def _add_congruence(self, relation: Relation) -> None:
        terms, other = tuple(range(-1, -1 - relation.arity, -1)), -1 - relation.arity
        for at, term in enumerate(terms):
            changed = (*terms[:at], other, *terms[at + 1 :])
            carried: list[Literal] = [(relation, terms, False), (relation, changed, True)]
            if isinstance(relation, Scale):
                difference = self.exceeds([(relation, Fraction(1)), (relation, Fraction(-1))], Fraction(0))
                carried = [(difference, (term, other), False)]
            self._search.add_rule(Rule([(self.same, (term, other), False), *carried], DEFINITION))
