"""Limits on how many members a relation has, and lists of who they can be.

Each constraint applies where its `guard` holds of some arguments. Its `members` have those and one more.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import combinations, islice
from typing import NamedTuple

from reasoner.logic.solve.ground.individuals import Individuals
from reasoner.logic.solve.ground.joins import Join
from reasoner.logic.solve.ground.relations import DEFINITION, Args, Clause, Literal, Relation, Rule, Unsupported, picker
from reasoner.logic.solve.ground.search import Search

_DEEPEST = 6  # witnesses of witnesses
_MOST_TRIED = 2  # individuals of each kind, before a new witness
_FIRST_WITNESSES = 20


class _Limit:
    def __init__(self, guard: Relation, members: Relation, limit: int, people: Individuals, search: Search) -> None:
        self._guard, self._members, self._limit, self._people, self._search = guard, members, limit, people, search
        self._groups = members.index(tuple(range(guard.arity)))
        search.subscribe(guard, True, self._on_guard)

    def broken(self, args: Args) -> Clause | None:
        raise NotImplementedError

    def _on_guard(self, changed: list[Args]) -> None:
        self._search.schedule(self, changed)

    def _on_member(self, changed: list[Args]) -> None:
        self._search.schedule(self, (args[:-1] for args in changed))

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
        # A report of breaches names all the members; a proof needs only one more than the limit.
        chosen = members if is_sure and self._search.skipped_conflicts is not None else members[: self._limit + 1]
        unnamed = [member for member in chosen if member not in proper]
        pairs = [*((first, second) for first in unnamed for second in chosen if second in proper)]
        body: list[Literal] = [(self._members, (*args, member), False) for member in reversed(chosen)]
        body += [(self._people.same, pair, True) for pair in (*pairs, *combinations(unnamed, 2))]
        self._search.spend(len(body) // 16)
        return Clause([*body, (self._guard, args, False)])


class AtLeast(_Limit):
    """Skolemisation, one witness at a time, and only where no member is at hand (the restricted chase)."""

    def watch(self, candidates: Join | None, atoms: Rule) -> None:
        """`candidates` finds individuals that look like members already. `atoms` are true of any member.

        The terms of `atoms` are the guard's arguments, the member, and then whoever else it calls for.
        """
        self._candidates, self._atoms = candidates, atoms
        self._witnesses: dict[tuple[Args, frozenset[int]], int] = {}
        self._lists: dict[int, tuple[Args, frozenset[int], Collection[int]]] = {}  # by witness
        self._on_list = Relation(1)
        self._search.subscribe(self._on_list, True, self._add_list_clauses)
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
        if (witness := self._witnesses.get((args, members))) is None:
            self._search.spend(1 + len(members) // 16)
            listed = self._list_for(args, depth) if people.has_lists else {}
            apart = {*listed, *members} if listed and members else listed or members
            witness = self._witnesses[args, members] = people.witness(depth, apart)
            self._lists.update({witness: (args, members, listed)} if listed else {})
        # Further options only weaken the clause. They keep the model small, and finite where the chase is endless.
        tried = self._non_members(args, (row[0] for row in self._candidates([args]))) if self._candidates else []
        if witness in self._lists:
            tried += self._non_members(args, self._lists[witness][2])
        elif depth > 1 or (people.is_merging and self._limit == 1):
            tried += self._non_members(args, self._witnesses.values())
            tried += self._non_members(args, reversed(self._witnesses.values()), 2 * depth)
        body: list[Literal] = [(self._members, (*args, option), True) for option in dict.fromkeys([*tried, witness])]
        body += [(self._on_list, (witness,), True)] * (witness in self._lists)
        return Clause([*body, (self._guard, args, False)])

    def _list_for(self, args: Args, depth: int) -> Collection[int]:
        """The shortest list of names that a member would have to be on.

        The member is then either one of those names or a witness that differs from them all. That is far less work
        than to try equating a witness with each name.
        """
        people, known = self._people, len(args)
        terms = self._atoms.terms
        values = [*args, *(term if term >= 0 else people.witness(depth) for term in terms[known:])]
        people.probed = {values[known]: []}
        try:
            self._search.probe(self._atoms.literals(tuple(values)))
            return min(people.probed[values[known]], key=len, default=())
        finally:
            people.probed = None

    def _add_list_clauses(self, changed: list[Args]) -> None:
        for key in (key for key in changed if not self._on_list.watchers.get(key)):
            args, members, listed = self._lists[key[0]]
            options = [(self._members, (*args, option), True) for option in listed if option not in members]
            self._search.add_clause([(self._on_list, key, False), *options], DEFINITION)

    def _non_members(self, args: Args, individuals: Iterable[int], most: int = _MOST_TRIED) -> list[int]:
        values = self._members.values
        return list(islice((found for found in islice(individuals, 8 * most) if not values.get((*args, found))), most))


class AllowedTuples:
    """Each true atom of `relation` is one of the rows."""

    def __init__(self, relation: Relation, rows: Sequence[Args], people: Individuals, search: Search) -> None:
        self._relation, self._people, self._search = relation, people, search
        self._handled = dict.fromkeys(rows)
        self._other_rows = [row for row in rows if not all(individual in people.proper for individual in row)]
        self._proper_rows = Relation(relation.arity)
        self._proper_rows.values = {row: True for row in rows if all(individual in people.proper for individual in row)}
        self._columns: dict[tuple[int, Args, Args], dict[int, None]] = {}
        search.subscribe(relation, True, self._on_change)
        people.has_lists = True

    def _on_change(self, changed: list[Args]) -> None:
        probed = self._people.probed
        for args in changed:
            if probed is not None:
                for at in (at for at, individual in enumerate(args) if individual in probed):
                    probed[args[at]].append(self._column(args, at))
            elif args not in self._handled:
                self._handled[args] = None
                self._search.on_scope_exit(self._handled.popitem)
                self._search.add_clause([(self._relation, args, False), *self._options(args)], DEFINITION)

    def _known(self, args: Args) -> tuple[Args, Args]:
        """The positions that hold a proper name, and those names."""
        known = tuple(at for at, individual in enumerate(args) if individual in self._people.proper)
        return known, picker(known)(args)

    def _column(self, args: Args, at: int) -> dict[int, None]:
        known, names = self._known(args)
        if (at, known, names) not in self._columns:
            self._columns[at, known, names] = dict.fromkeys(
                row[at] for row in self._proper_rows.index(known).get(names, ())
            )
        return self._columns[at, known, names]

    def _options(self, args: Args) -> Iterator[Literal]:
        people, is_row = self._people, Relation(len(args))
        known, names = self._known(args)
        is_apart = any(people.is_apart(args[at], self._column(args, at)) for at in range(len(args)) if at not in known)
        for row in (*(() if is_apart else self._proper_rows.index(known).get(names, ())), *self._other_rows):
            pairs = [pair for pair in zip(args, row, strict=True) if pair[0] != pair[1]]
            if not all(map(people.may_equal, pairs)):
                continue
            if len(pairs) == 1:
                yield people.same, pairs[0], True
                continue
            for pair in pairs:
                self._search.add_clause([(is_row, row, False), (people.same, pair, True)], DEFINITION)
            yield is_row, row, True


class CountInequality(NamedTuple):
    """A weighted sum of the sizes of classes exceeds `limit` (or reaches it, if not `strict`). A share is one."""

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
        """Adds and removes members until the inequality holds. If that fails, it tries to prove the guard false."""
        wanted = [members for members, weight in self.classes if weight > 0]
        closed: dict[Relation, Literal] = {}

        def with_witnesses(most: int) -> Iterator[Literal]:
            for members in (members for _ in range(most) for members in wanted):
                if len(closed) == len(wanted):
                    return
                if members not in closed:
                    yield (literal := (members, (people.witness(1, None),), True))
                    closed.update({} if members.holds(literal[1]) else {members: literal})

        def moves() -> Iterator[Literal]:
            yield from with_witnesses(_FIRST_WITNESSES)
            for members, weight in self.classes:
                everyone = [(named,) for named in people.proper] if weight > 0 else list(members.values)
                yield from ((members, args, weight > 0) for args in everyone if members.holds(args) != (weight > 0))
            yield from with_witnesses(search.effort)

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
