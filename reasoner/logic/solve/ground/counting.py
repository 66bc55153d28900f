"""Limits on how many members a relation has, and lists of who they can be.

Each constraint applies where its `guard` holds of some arguments. Its `members` have those and one more.
"""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import combinations, islice
from typing import NamedTuple

from reasoner.logic.solve.ground.individuals import Individuals
from reasoner.logic.solve.ground.joins import Join
from reasoner.logic.solve.ground.relations import DEFINITION, Args, Clause, Literal, Relation, Unsupported, picker
from reasoner.logic.solve.ground.search import Search

_DEEPEST = 6  # witnesses of witnesses
_MOST_TRIED = 2  # individuals of each kind, before a new witness
_FIRST_STRANGERS = 20


class _Limit:
    def __init__(self, guard: Relation, members: Relation, limit: int, people: Individuals, search: Search) -> None:
        self._guard, self._members, self._limit, self._people, self._search = guard, members, limit, people, search
        self._groups = members.index(tuple(range(guard.arity)))
        search.subscribe(guard, True, self._on_guard)

    def broken(self, args: Args) -> Clause | None:
        raise NotImplementedError

    def _on_guard(self, changed: list[Args]) -> None:
        self._search.look_at(self, changed)

    def _on_member(self, changed: list[Args]) -> None:
        self._search.look_at(self, (args[:-1] for args in changed))

    def _on_equality(self, pairs: list[Args]) -> None:
        memberships = self._members.index((self._guard.arity,))
        self._on_member([args for pair in pairs for args in memberships.get(pair[:1], ())])

    def _distinct(self, args: Args) -> Iterator[int]:
        values, is_duplicate = self._members.values, self._people.is_duplicate
        return (atom[-1] for atom in self._groups.get(args, ()) if values[atom] and not is_duplicate(atom[-1]))


class AtMost(_Limit):
    def watch(self) -> None:
        self._search.subscribe(self._members, True, self._on_member)
        self._search.subscribe(self._people.same, False, self._on_equality)

    def broken(self, args: Args) -> Clause | None:
        if len(self._groups.get(args, ())) <= self._limit or not self._guard.holds(args):
            return None
        if len(members := list(self._distinct(args))) <= self._limit:
            return None
        proper, assigned = self._people.proper, self._members.assigned
        members.sort(key=lambda member: ((*args, member) not in assigned, member not in proper))
        is_sure = all(member in proper and assigned.get((*args, member), (1,))[0] == 0 for member in members)
        # A list of breaches names all the members, and a proof only as many as it takes.
        chosen = members if is_sure and self._search.waived is not None else members[: self._limit + 1]
        unnamed = [member for member in chosen if member not in proper]
        pairs = [*((first, second) for first in unnamed for second in chosen if second in proper)]
        body: list[Literal] = [(self._members, (*args, member), False) for member in reversed(chosen)]
        body += [(self._people.same, pair, True) for pair in (*pairs, *combinations(unnamed, 2))]
        self._search.spend(len(body) // 16)
        return Clause([*body, (self._guard, args, False)])


class AtLeast(_Limit):
    """Skolemisation, one witness at a time, and only where no member is at hand (the restricted chase)."""

    def watch(self, candidates: Join | None) -> None:
        """`candidates` finds individuals that look like members already."""
        self._candidates = candidates
        self._witnesses: dict[tuple[Args, frozenset[int]], int] = {}
        self._search.subscribe(self._members, False, self._on_member)
        if self._limit > 1:
            self._search.subscribe(self._people.same, True, self._on_equality)

    def broken(self, args: Args) -> Clause | None:
        if not self._guard.holds(args):
            return None
        if len(members := frozenset(islice(self._distinct(args), self._limit))) == self._limit:
            return None
        people = self._people
        depth = 1 + max((people.depths[individual] for individual in args), default=0)
        if depth > _DEEPEST:
            raise Unsupported
        if (args, members) not in self._witnesses:
            self._search.spend(1 + len(members) // 16)
            self._witnesses[args, members] = people.witness(depth, members)
        # Further options only weaken the clause. They keep the model small, and finite where the chase is endless.
        tried = self._new(args, (row[0] for row in self._candidates([args]))) if self._candidates else []
        if depth > 1 or people.is_merging:
            tried += self._new(args, self._witnesses.values())
            tried += self._new(args, reversed(self._witnesses.values()), 2 * depth)
        options = dict.fromkeys([*tried, self._witnesses[args, members]])
        body: list[Literal] = [(self._members, (*args, option), True) for option in options]
        return Clause([*body, (self._guard, args, False)])

    def _new(self, args: Args, individuals: Iterable[int], most: int = _MOST_TRIED) -> list[int]:
        values = self._members.values
        return list(islice((found for found in islice(individuals, 8 * most) if not values.get((*args, found))), most))


class Listed:
    """Each true atom of `relation` is one of the rows."""

    def __init__(self, relation: Relation, rows: Sequence[Args], people: Individuals, search: Search) -> None:
        self._relation, self._people, self._search = relation, people, search
        self._handled = dict.fromkeys(rows)
        self._loose = [row for row in rows if not all(individual in people.proper for individual in row)]
        self._firm = Relation(relation.arity)
        self._firm.values = {row: True for row in rows if all(individual in people.proper for individual in row)}
        search.subscribe(relation, True, self._on_change)

    def _on_change(self, changed: list[Args]) -> None:
        for args in changed:
            if args not in self._handled:
                self._handled[args] = None
                self._search.on_leaving(self._handled.popitem)
                self._search.add_clause([(self._relation, args, False), *self._options(args)], DEFINITION)

    def _options(self, args: Args) -> Iterator[Literal]:
        people, is_row = self._people, Relation(len(args))
        known = tuple(at for at, individual in enumerate(args) if individual in people.proper)
        for row in (*self._firm.index(known).get(picker(known)(args), ()), *self._loose):
            pairs = [pair for pair in zip(args, row, strict=True) if pair[0] != pair[1]]
            if not all(map(people.may_equal, pairs)):
                continue
            if len(pairs) == 1:
                yield people.same, pairs[0], True
                continue
            for pair in pairs:
                self._search.add_clause([(is_row, row, False), (people.same, pair, True)], DEFINITION)
            yield is_row, row, True


class Balance(NamedTuple):
    """A weighted sum of the sizes of classes is above `limit`, or if not `strict`, at least that. Shares are such."""

    guard: Relation
    classes: Sequence[tuple[Relation, Fraction]]
    limit: Fraction
    strict: bool

    def allows(self, total: Fraction | int) -> bool:
        return total > self.limit if self.strict else total >= self.limit

    def is_broken(self, people: Individuals) -> bool:
        if not self.guard.holds(()):
            return False
        merged = {pair[0] for pair, value in people.same.values.items() if value} if people.same.size else ()
        extra = [(individual,) for individual in merged if people.is_duplicate(individual)]
        return not self.allows(sum(weight * (of.size - sum(map(of.holds, extra))) for of, weight in self.classes))

    def repair(self, people: Individuals, search: Search) -> None:
        """Moves individuals the right way until it holds. If none can move, the guard may be proved false."""
        wanted = [members for members, weight in self.classes if weight > 0]
        closed: dict[Relation, Literal] = {}

        def with_strangers(most: int) -> Iterator[Literal]:
            for members in (members for _ in range(most) for members in wanted):
                if len(closed) == len(wanted):
                    return
                if members not in closed:
                    yield (literal := (members, (people.witness(1, None),), True))
                    closed.update({} if members.holds(literal[1]) else {members: literal})

        def moves() -> Iterator[Literal]:
            yield from with_strangers(_FIRST_STRANGERS)
            for members, weight in self.classes:
                everyone = [(named,) for named in people.proper] if weight > 0 else list(members.values)
                yield from ((members, args, weight > 0) for args in everyone if members.holds(args) != (weight > 0))
            yield from with_strangers(search.effort)

        for literal in moves():
            search.attempt(literal)
            if not self.is_broken(people):
                return
        settled, best = list(closed.values()), Fraction(0)
        for members, weight in self.classes:
            fixed = [args for args in members.assigned if args[0] in people.proper]
            against = [args for args in fixed if members.holds(args) != (weight > 0)]
            settled += [(members, args, weight > 0) for args in against]
            best += weight * (len(people.proper) - len(against) if weight > 0 else len(against))
        if len(closed) < len(wanted) or self.allows(best):
            raise Unsupported
        search.add_fact((self.guard, (), False), Clause((), settled=settled))
