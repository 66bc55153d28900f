"""Conflict-driven search that repairs one model, a broken clause at a time.

Only a change of value can break a clause, so the work of a step is in proportion to what it changes. Once a repair has
broken nothing new, its values stay and its decisions are forgotten: a conflict about one individual then never undoes
the work on the others.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from heapq import heappop, heappush
from typing import Any, NamedTuple, Protocol

from reasoner.logic.solve.ground import arithmetic
from reasoner.logic.solve.ground.joins import Join
from reasoner.logic.solve.ground.relations import (
    DEFINITION,
    Args,
    Clause,
    Comparison,
    Identity,
    Instance,
    Literal,
    Number,
    Relation,
    Rule,
    Scale,
    Trigger,
    Unsupported,
    binds,
    negated,
)
from reasoner.session import Session

_LONGEST_CLAUSE = 16  # literals; a longer clause is split, since each check of it reads them all
_COST_OF_LINEAR_PROGRAM = 40  # in decisions


class Constraint(Protocol):
    """Generates its clauses lazily: `broken` gives one that the model falsifies, if there is any."""

    def broken(self, args: Args) -> Clause | None: ...


class _Level(NamedTuple):
    """Where things stood before a decision."""

    trail: int
    changes: int
    choices: int
    next_choice: int


class Scope:
    keeps = "nothing"  # or "the model", with none of it fixed; or "everything"


class Search:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.effort = 0  # decisions left
        self.may_equal: Callable[[Args], bool] = lambda _: True
        self.conflict: Instance | None = None  # false whatever is decided
        # If this is a dictionary, final conflicts are recorded in it and the search goes on.
        self.skipped_conflicts: dict[Any, Instance] | None = None
        self._trail: list[Literal] = []
        self._changes: list[tuple[Relation, Args, Any]] = []
        self._levels: list[_Level] = []
        self._changed: dict[tuple[Relation, bool], list[Args]] = {}
        self._broken: list[Instance] = []
        self._choices: list[tuple[Any, Args]] = []  # instances with several open literals, and constraints to check
        self._next_choice = 0
        self._undo: list[Callable[[], object]] = []
        self._repeated: list[tuple[Literal, Clause]] = []  # facts that were known already
        self._scopes = 0
        self._is_watching = False
        self._is_all_fixed = True  # no decision or supposition yet, so every true atom is assigned

    def tick(self) -> None:
        self.session.check()

    def spend(self, effort: int = 1) -> None:
        self.effort -= effort
        if self.effort < 0:
            raise Unsupported
        self.session.check()

    @contextmanager
    def scope(self) -> Iterator[Scope]:
        """What is added inside is taken back, unless the scope is told to keep it."""
        trail, changes, undo, scope = len(self._trail), len(self._changes), len(self._undo), Scope()
        self._scopes += 1
        self._is_all_fixed = False
        try:
            yield scope
        finally:
            self._scopes -= 1
            if scope.keeps != "everything":
                self._unassign(trail)
            if scope.keeps == "nothing":
                self._restore(changes)
                while len(self._undo) > undo:
                    self._undo.pop()()
            self._levels.clear()
            self._changed, self._broken, self._choices, self._next_choice, self.conflict = {}, [], [], 0, None

    def on_scope_exit(self, undo: Callable[[], object]) -> None:
        if self._scopes:
            self._undo.append(undo)

    def subscribe(self, relation: Relation, value: bool, trigger: Trigger) -> None:
        relation.triggers[value].append(trigger)
        self.on_scope_exit(relation.triggers[value].pop)

    def schedule(self, constraint: Constraint, changed: Iterable[Args]) -> None:
        self._choices += [(constraint, args) for args in dict.fromkeys(changed)]

    def add_rule(self, rule: Rule) -> None:
        for pattern in rule.patterns:
            relation, terms, sign = pattern
            for entry, given in dict.fromkeys(relation.depends_on(terms)):
                join = Join(rule.patterns, given, rule.terms, self.tick)
                self.subscribe(entry, entry is not relation or not sign, partial(self._note, rule, join))
        if all(pattern[0].size for pattern in rule.patterns if binds(pattern)):
            self._note(rule, Join(rule.patterns, (), rule.terms, self.tick), [()])

    def _note(self, rule: Rule, join: Join, changed: list[Args]) -> None:
        if not (self._is_all_fixed and rule.head):
            self._broken += [(rule, binding) for binding in join(changed)]
            return
        # Most of the work on a table is plain forward chaining, which need not look at a rule's body again.
        (relation, pick), trail = rule.head, self._trail
        for binding in list(join(changed)):
            if (args := pick(binding)) not in relation.assigned:
                relation.assigned[args] = 0, len(trail), (rule, binding)
                trail.append((relation, args, True))
                self.set_value(relation, args, True)
            elif not relation.values.get(args):
                self._broken.append((rule, binding))

    def add_clause(self, body: Sequence[Literal], source: int) -> None:
        if len(body) > _LONGEST_CLAUSE:
            links = Relation(1)
            for start in range(0, len(body), _LONGEST_CLAUSE - 2):
                end = start + _LONGEST_CLAUSE - 2
                before, after = [(links, (start,), False)] * bool(start), [(links, (end,), True)] * (end < len(body))
                self.add_clause([*before, *body[start:end], *after], source)
            return
        clause = Clause(body, source)
        for relation, args, _ in body:
            for entry, key in relation.depends_on(args):
                entry.watchers.setdefault(key, []).append(clause)
                self.on_scope_exit(entry.watchers[key].pop)
        self._broken.append((clause, ()))

    def add_fact(self, literal: Literal, reason: Clause) -> None:
        """Assigns a literal before any decision. It then stays assigned, so no clause need watch it."""
        relation, args, sign = literal
        if self._is_watching:
            self.add_clause([literal], reason.source)
        elif args in relation.assigned or (type(relation) is Comparison and relation.is_exact(args)):
            if relation.holds(args) != sign:
                self._refuted((Clause([literal], reason.source, [reason]), ()))
            elif not self._scopes:
                self._repeated.append((literal, reason))
        elif clash := self._assign(literal, (reason, ())):
            self._retract(clash)

    def add_value(self, scale: Scale, args: Args, value: Number, source: int) -> bool:
        """Fixes a degree at an exact value if nothing is known of it yet, and says whether it did."""
        if args in scale.assigned or scale.bounds.get(args) or self._is_watching:
            return False
        scale.assigned[args] = 0, len(self._trail), (Clause((), source), ())
        self._trail.append((scale, args, True))
        self.set_value(scale, args, value)
        return True

    def set_value(self, relation: Relation, args: Args, value: Any) -> None:
        earlier = relation.values.get(args)
        relation.values[args] = value
        if self._scopes or self._levels:
            self._changes.append((relation, args, earlier))
        if earlier is None:
            for key_of, buckets in relation.indexes.values():
                buckets.setdefault(key_of(args), []).append(args)
        relation.size += (value is True) - (earlier is True)
        self._changed.setdefault((relation, value is not False), []).append(args)

    def _restore(self, length: int) -> None:
        while len(self._changes) > length:
            relation, args, earlier = self._changes.pop()
            relation.size += (earlier is True) - (relation.values[args] is True)
            if earlier is not None:
                relation.values[args] = earlier
                continue
            del relation.values[args]
            for key_of, buckets in relation.indexes.values():
                buckets[key_of(args)].pop()

    def _assign(self, literal: Literal, reason: Instance | None) -> Instance | None:
        """Makes the literal true. If it is a comparison that no degrees can meet, gives the clause that says so."""
        relation, args, sign = literal
        relation.assigned[args] = len(self._levels), len(self._trail), reason
        self._trail.append(literal)
        if type(relation) is not Comparison:
            if relation.values.get(args, False) != sign:
                self.set_value(relation, args, sign)
            return None
        for scale, key in relation.depends_on(args):
            scale.bounds.setdefault(key, []).append(literal)
        if relation.holds(args) == sign:
            return None
        if (moves := arithmetic.move_one(literal)) is None:
            self.spend(_COST_OF_LINEAR_PROGRAM)
            moves = arithmetic.move_all(literal, self.session)
        if isinstance(moves, list):
            figures = [(*entry, False) for bound in moves for entry in bound[0].depends_on(bound[1])]
            exact: list[Literal] = [figure for figure in figures if figure[1] in figure[0].assigned]
            return Clause([*map(negated, moves)], settled=exact), ()
        for (scale, key), value in moves.items():
            if scale.values.get(key, 0) != value:
                self.set_value(scale, key, value)
        return None

    def _unassign(self, length: int) -> None:
        while len(self._trail) > length:
            relation, args, _ = self._trail.pop()
            del relation.assigned[args]
            if type(relation) is Comparison:
                for scale, key in relation.depends_on(args):
                    scale.bounds[key].pop()

    def _open_literals(self, instance: Instance) -> list[Literal] | None:
        """The literals that could still be made true; None if one is true."""
        free = []
        for literal in instance[0].literals(instance[1]):
            relation, args, sign = literal
            if type(relation) is Relation:
                if relation.values.get(args, False) == sign:
                    return None
                if args not in relation.assigned:
                    free.append(literal)
            elif relation.holds(args) == sign:
                return None
            elif args not in relation.assigned and not self._is_given(literal):
                free.append(literal)
        return free

    def _is_given(self, literal: Literal) -> bool:
        relation, args, _ = literal
        return relation.is_exact(args) if isinstance(relation, Comparison) else not self.may_equal(args)

    def find_broken(self) -> list[Instance]:
        """The instances that the changes since the last call may have made false."""
        changed, self._changed = self._changed, {}
        for (relation, value), batch in changed.items():
            for trigger in relation.triggers[value]:
                trigger(batch)
            if relation.watchers:
                self._broken += [(clause, ()) for args in batch for clause in relation.watchers.get(args, ())]
        broken, self._broken = self._broken, []
        return broken

    def _propagate(self) -> Instance | None:
        """Gives a clause that is false under the decisions."""
        while (self._changed or self._broken) and self.conflict is None:
            self.session.check()
            for instance in self.find_broken():
                if (free := self._open_literals(instance)) is None:
                    continue
                if len(free) > 1:
                    self._choices.append(instance)
                elif (clash := self._force(free, instance)) and self._levels:
                    return clash
                elif self.conflict:
                    break
        return None

    def _force(self, free: list[Literal], instance: Instance, key: Any = None) -> Instance | None:
        """Unit propagation on a clause with at most one open literal. Before any decision, a conflict is final."""
        if self.skipped_conflicts and (key or instance) in self.skipped_conflicts:
            return None
        clash = self._assign(free[0], instance) if free else instance
        if clash and not self._levels:
            self._retract(clash, key or instance) if free else self._refuted(clash, key)
        elif clash and not free and self.skipped_conflicts is not None and not self._analyse(clash)[0].body:
            self._refuted(clash, key)
            return None
        return clash

    def _retract(self, clash: Instance, key: Any = None) -> None:
        """Takes back the last literal, which no degrees can meet."""
        literal = self._trail[-1]
        reason = literal[0].assigned[literal[1]][2]
        assert reason is not None
        self._unassign(len(self._trail) - 1)
        others = [other for part in (reason, clash) for other in part[0].literals(part[1]) if other[:2] != literal[:2]]
        self._refuted((Clause(others, reason[0].source, [clash[0], reason[0]]), ()), key)

    def _refuted(self, clash: Instance, key: Any = None) -> None:
        if self.skipped_conflicts is None:
            self.conflict = self.conflict or clash
        else:
            self.skipped_conflicts.setdefault(key or clash, clash)

    def settle(self) -> bool:
        """Whether there is a model of all that has been added."""
        while self.conflict is None:
            clash = self._propagate()
            if clash is None and self.conflict is None:
                if self._next_choice < len(self._choices):
                    clash = self._choose()
                elif self._levels:
                    self._commit()
                else:
                    self._choices, self._next_choice = [], 0
                    return True
            if clash and self._levels:
                self._learn(clash)
        return False

    def attempt(self, literal: Literal) -> bool:
        """Moves to a model with the literal, or else proves its opposite. There must be a model to start from."""
        relation, args, sign = literal
        while relation.holds(args) != sign and args not in relation.assigned:
            self._decide(literal)
            if not self.settle():
                raise Unsupported  # only where the model was incomplete
        return relation.holds(args) == sign

    def probe(self, literals: Iterable[Literal]) -> None:
        """Lets the triggers see what the literals would force, and then takes it all back."""
        level = len(self._levels)
        self._open_level()
        for literal in literals:
            if literal[1] not in literal[0].assigned:
                self._assign(literal, None)
        self._propagate()
        self._backjump(level)

    def _backjump(self, level: int) -> None:
        self._restore(self._levels[level].changes)
        self._return_to(level)
        self._changed, self._broken = {}, []

    def _choose(self) -> Instance | None:
        instance = key = self._choices[self._next_choice]
        if self.skipped_conflicts and key in self.skipped_conflicts:
            free = None
        elif isinstance(instance[0], Clause | Rule):
            free = self._open_literals(instance)
        elif (clause := instance[0].broken(instance[1])) is None:
            free = None
        elif (free := self._open_literals(instance := (clause, ()))) is None:
            self.spend()
            self._choices.append(key)  # check again, once the laws of equality have corrected its count
        if free is None:
            self._next_choice += 1
            return None
        if len(free) < 2:
            return self._force(free, instance, key)
        return self._decide(min(free, key=_branching_cost))

    def _decide(self, literal: Literal) -> Instance | None:
        self.spend()
        self._open_level()
        if len(self._levels) == 1:
            self._next_choice = len(self._choices)  # the waiting choices come after this repair is committed
        return self._assign(literal, None)

    def _open_level(self) -> None:
        self._is_all_fixed = False
        self._levels.append(_Level(len(self._trail), len(self._changes), len(self._choices), self._next_choice))

    def _commit(self) -> None:
        first = self._levels[0]
        self._return_to(0)
        if not self._scopes:
            del self._changes[first.changes :]

    def _return_to(self, level: int) -> None:
        mark = self._levels[level]
        self._unassign(mark.trail)
        del self._levels[level:], self._choices[mark.choices :]
        self._next_choice = mark.next_choice

    def _learn(self, clash: Instance | None) -> None:
        """Learns the clause at the first unique implication point, backjumps, and propagates it."""
        while clash and self._levels:
            learned, level = self._analyse(clash)
            self._backjump(level)
            clash = self._force(list(learned.body[:1]), (learned, ()))

    def _analyse(self, clash: Instance) -> tuple[Clause, int]:
        heap: list[tuple[int, int, Literal]] = []
        seen: set[tuple[Relation, Args]] = set()
        parents: list[Clause | Rule] = []
        settled: list[Literal] = []
        reason: Instance | None = clash
        while reason is not None:
            parents.append(reason[0])
            for literal in reason[0].literals(reason[1]):
                if literal[:2] not in seen:
                    seen.add(literal[:2])
                    level, place, _ = literal[0].assigned.get(literal[1], (0, 0, None))
                    heappush(heap, (-place, level, literal)) if level else settled.append(literal)
            if not heap:
                return Clause((), clash[0].source, parents, settled), 0
            _, level, latest = heappop(heap)
            reason = latest[0].assigned[latest[1]][2] if heap and heap[0][1] == level else None
        body = [latest, *(literal for _, _, literal in heap)]
        return Clause(body, DEFINITION, parents, settled), heap[0][1] if heap else 0

    def release_facts(self) -> None:
        """Turns facts into clauses that can be broken, so that model rotation can set values itself."""
        self._is_watching, self._is_all_fixed = True, False
        for literal in self._trail:
            reason = literal[0].assigned[literal[1]][2]
            if reason and isinstance(reason[0], Clause) and not reason[0].body and type(literal[0]) is Relation:
                self.add_fact(literal, reason[0])
        for literal, repetition in self._repeated:
            self.add_fact(literal, repetition)

    def is_false(self, instance: Instance) -> bool:
        return self._open_literals(instance) is not None

    def take_choices(self) -> list[tuple[Constraint, Args]]:
        choices, self._choices = self._choices, []
        return choices


def _branching_cost(literal: Literal) -> int:
    """Lower is tried first. Making an atom true seldom undoes earlier work; equating two individuals costs most."""
    relation, _, sign = literal
    return 3 if type(relation) is Identity and sign else 1 if type(relation) is Comparison else 0 if sign else 2


def sources(clash: Instance) -> list[int]:
    """The sentences that a clause and the falsity of its literals rest on, the clause's own first."""
    found: dict[int, None] = {}
    origins: list[Clause | Rule] = [clash[0]]
    literals = list(clash[0].literals(clash[1]))
    seen: set[object] = set()
    while origins or literals:
        if origins:
            if (origin := origins.pop()) not in seen:
                seen.add(origin)
                found[origin.source] = None
                if isinstance(origin, Clause):
                    origins += origin.parents
                    literals += origin.settled
            continue
        relation, args, _ = literals.pop()
        if (relation, args) in seen:
            continue
        seen.add((relation, args))
        if args in relation.assigned and (reason := relation.assigned[args][2]):
            origins.append(reason[0])
            literals += reason[0].literals(reason[1])
        elif isinstance(relation, Comparison):
            literals += [(*entry, False) for entry in relation.depends_on(args)]
    return [source for source in found if source != DEFINITION]
