"""Finds a Venn region that universal premises allow, or shows that there is none."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from typing import NamedTuple, TypeAlias

from reasoner.logic.formulas import And, Formula, Not, Or, disjoin
from reasoner.logic.solve import smt
from reasoner.logic.structure import conjuncts, disjuncts
from reasoner.session import Session, kept_in_session

Region: TypeAlias = frozenset[int]  # the variables that hold there; all others fail
Owned: TypeAlias = tuple[Formula, int]  # a property, and the claim that it comes from


@dataclass(frozen=True)
class Core:
    """Claims that cannot hold together. Not always minimal."""

    owners: frozenset[int]


class _Rule(NamedTuple):
    """Where all of `given` hold, one of `then` does."""

    given: tuple[int, ...]
    then: tuple[int, ...]
    owner: int | None


class Regions:
    """Forward chaining settles taxonomies and Horn rules; Z3 gets what needs a search."""

    def __init__(self, universals: Iterable[Owned], session: Session) -> None:
        self._session = session
        self._fresh = count(1)
        self._variables: dict[Formula, int] = {}
        self._triggers: dict[Formula, int] = {}
        self._rules: list[_Rule] = []
        self._rules_given: dict[int, list[_Rule]] = defaultdict(list)
        self._unconditional: list[_Rule] = []
        self._found: dict[tuple[Owned, ...], Region | Core] = {}
        self._rules_sent = 0
        self._declared: set[int] = set()
        self._switches: dict[str, int] = {}
        for held, owner in universals:
            session.check()
            self._require(held, (), owner)

    def variable(self, unit: Formula) -> int:
        if unit not in self._variables:
            self._variables[unit] = next(self._fresh)
        return self._variables[unit]

    def find(self, wanted: Sequence[Owned]) -> Region | Core:
        """A region with all the wanted properties."""
        key = tuple(wanted)
        if key not in self._found:
            found = self._chain([_Rule((), (self._trigger(held),), owner) for held, owner in wanted])
            self._found[key] = (
                self.search([(self.text(held), owner) for held, owner in wanted]) if found is None else found
            )
        return self._found[key]

    def search(self, conditions: Sequence[tuple[str, int | None]]) -> Region | Core:
        """A region that meets conditions in SMT-LIB, written with `text`."""
        solver = self._solver
        for rule in self._rules[self._rules_sent :]:
            switch = None if rule.owner is None else f"u{len(self._switches)}"
            if switch is not None and rule.owner is not None:
                self._switches[switch] = rule.owner
            given, then = smt.all_of(map(self._name, rule.given)), smt.any_of(map(self._name, rule.then))
            solver.add(f"(=> {given} {then})", switch)
        self._rules_sent = len(self._rules)
        owners: dict[str, int | None] = dict(self._switches)
        with solver.supposing():
            for position, (condition, owner) in enumerate(conditions):
                solver.add(condition, f"w{position}")
                owners[f"w{position}"] = owner
            if solver.check(owners):
                return frozenset(int(name[1:]) for name in solver.model("v"))
            return Core(frozenset(owner for switch in solver.core() if (owner := owners[switch]) is not None))

    def text(self, held: Formula) -> str:
        return smt.boolean(held, lambda unit: self._name(self.variable(unit)))

    @cached_property
    def _solver(self) -> smt.Solver:
        return smt.Solver(self._session)

    def _name(self, variable: int) -> str:
        if variable not in self._declared:
            self._declared.add(variable)
            self._solver.declare(f"v{variable}", "Bool")
        return f"v{variable}"

    def _trigger(self, held: Formula) -> int:
        """A variable whose truth makes the property hold."""
        if not isinstance(held, Not | And | Or):
            return self.variable(held)
        if held not in self._triggers:
            self._triggers[held] = next(self._fresh)
            self._require(held, (self._triggers[held],), None)
        return self._triggers[held]

    def _require(self, held: Formula, given: tuple[int, ...], owner: int | None) -> None:
        for clause in conjuncts(held):
            options = disjuncts(clause)
            compound = [option for option in options if len(conjuncts(option)) != 1]
            simple = [option for option in options if option not in compound]
            if len(compound) == 1:
                for part in conjuncts(compound[0]):
                    self._require(disjoin([*simple, part]), given, owner)
                continue
            needed = (*given, *(self.variable(option.body) for option in simple if isinstance(option, Not)))
            results = [option for option in simple if not isinstance(option, Not)] + compound
            rule = _Rule(needed, tuple(map(self._trigger, results)), owner)
            self._rules.append(rule)
            for variable in needed:
                self._rules_given[variable].append(rule)
            if not needed:
                self._unconditional.append(rule)

    def _chain(self, wanted: list[_Rule]) -> Region | Core | None:
        """None where a guess between alternatives led to a clash, which proves nothing."""
        reasons: dict[int, _Rule] = {}
        agenda = [*self._unconditional, *wanted]
        choices: list[_Rule] = []
        guessed = False
        while agenda or choices:
            forced = bool(agenda)
            rule = agenda.pop() if forced else choices.pop()
            if not all(map(reasons.__contains__, rule.given)) or any(map(reasons.__contains__, rule.then)):
                continue
            if not rule.then:
                return None if guessed else _trace(rule, reasons)
            if forced and len(rule.then) > 1:
                choices.append(rule)
                continue
            guessed |= not forced
            result = rule.then[0] if forced else min(rule.then, key=lambda option: self._barred(option, reasons))
            reasons[result] = rule
            agenda.extend(self._rules_given.get(result, ()))
        return frozenset(reasons)

    def _barred(self, variable: int, holding: dict[int, _Rule]) -> bool:
        rules = self._rules_given.get(variable, ())
        return any(
            not rule.then and all(other == variable or other in holding for other in rule.given) for rule in rules
        )


@kept_in_session
def shared_regions(session: Session, universals: tuple[Owned, ...]) -> Regions:
    return Regions(universals, session)


def _trace(clash: _Rule, reasons: dict[int, _Rule]) -> Core:
    used, stack = {clash}, [clash]
    while stack:
        fresh = {reasons[variable] for variable in stack.pop().given} - used
        used |= fresh
        stack.extend(fresh)
    return Core(frozenset(rule.owner for rule in used if rule.owner is not None))
