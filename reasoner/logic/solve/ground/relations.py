"""The ground vocabulary: relations with their current extensions, literals, clauses and rules.

An individual is a number from 0, and a variable is a negative number. Each atom always has a value, false unless it
was set. It is *assigned* only while something forces or a decision fixes that value.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from operator import itemgetter
from typing import Any, NamedTuple, TypeAlias

Args: TypeAlias = tuple[int, ...]
Number: TypeAlias = int | Fraction
Literal: TypeAlias = tuple["Relation", Args, bool]
Instance: TypeAlias = tuple["Clause | Rule", Args]
Assignment: TypeAlias = tuple[int, int, Instance | None]  # decision level, place on the trail, reason
Trigger: TypeAlias = Callable[[list[Args]], None]  # called with the atoms that have changed

DEFINITION = -1  # the source of a clause that comes from no sentence, and so is in no core


class Unsupported(Exception):
    """The decider cannot settle this, and another should try."""


def picker(positions: Sequence[int]) -> Callable[[Args], Args]:
    """Unlike `itemgetter`, it gives a tuple for any number of positions."""
    start = positions[0] if positions else 0
    if list(positions) == list(range(start, start + len(positions))):
        return itemgetter(slice(start, start + len(positions)))
    return itemgetter(*positions)


def plain(number: Fraction) -> Number:
    """Whole numbers are many times quicker as `int`."""
    return number.numerator if number.denominator == 1 else number


class Relation:
    __slots__ = ("arity", "assigned", "indexes", "size", "triggers", "values", "watchers")

    def __init__(self, arity: int) -> None:
        self.arity = arity
        self.size = 0  # true atoms
        self.values: dict[Args, Any] = {}
        self.assigned: dict[Args, Assignment] = {}
        # These hold each atom that has an entry in `values`, true or not, so that undoing is a pop.
        self.indexes: dict[Args, tuple[Callable[[Args], Args], dict[Args, list[Args]]]] = {}
        self.triggers: tuple[list[Trigger], list[Trigger]] = [], []  # on becoming false, and true
        self.watchers: dict[Args, list[Clause]] = {}

    def holds(self, args: Args) -> bool:
        return self.values.get(args) is True

    def index(self, positions: Args) -> dict[Args, list[Args]]:
        if positions not in self.indexes:
            key_of, buckets = self.indexes[positions] = picker(positions), dict[Args, list[Args]]()
            for args in self.values:
                buckets.setdefault(key_of(args), []).append(args)
        return self.indexes[positions][1]

    def depends_on(self, args: Args) -> Iterable[tuple[Relation, Args]]:
        """The entries whose change can change this atom."""
        return ((self, args),)


class Scale(Relation):
    """Its values are numbers, 0 unless set. It is assigned where a fact gives the exact figure."""

    __slots__ = ("bounds",)

    def __init__(self, arity: int) -> None:
        super().__init__(arity)
        self.bounds: dict[Args, list[Literal]] = {}  # the assigned comparisons on each value


class Addend(NamedTuple):
    scale: Scale
    weight: Number
    place: slice  # of the comparison's arguments


class Comparison(Relation):
    """True where a weighted sum of degrees exceeds `limit`."""

    __slots__ = ("addends", "limit")

    def __init__(self, weighted: Iterable[tuple[Scale, Number]], limit: Number) -> None:
        super().__init__(0)
        self.addends: list[Addend] = []
        self.limit = limit
        for scale, weight in weighted:
            self.addends.append(Addend(scale, weight, slice(self.arity, self.arity + scale.arity)))
            self.arity += scale.arity

    def holds(self, args: Args) -> bool:
        total: Number = 0
        for scale, weight, place in self.addends:
            total += weight * scale.values.get(args[place], 0)
        return total > self.limit

    def depends_on(self, args: Args) -> list[tuple[Scale, Args]]:
        return [(scale, args[place]) for scale, _, place in self.addends]

    def is_exact(self, args: Args) -> bool:
        return all(args[place] in scale.assigned for scale, _, place in self.addends)


class Identity(Relation):
    """Equality. Only pairs of different numbers are stored."""

    __slots__ = ()

    def holds(self, args: Args) -> bool:
        return args[0] == args[1] or self.values.get(args) is True


class Clause:
    """A ground clause. A derived one follows from its `parents`, and from literals that are `settled` for good."""

    __slots__ = ("body", "parents", "settled", "source")

    def __init__(
        self,
        body: Sequence[Literal],
        source: int = DEFINITION,
        parents: Sequence[Clause | Rule] = (),
        settled: Sequence[Literal] = (),
    ) -> None:
        self.body, self.source, self.parents, self.settled = body, source, parents, settled

    def literals(self, _: Args) -> Sequence[Literal]:
        return self.body


class Rule:
    """A clause with variables. An instance gives a value to each of `terms`, which lists the constants too."""

    __slots__ = ("_pickers", "head", "patterns", "source", "terms")

    def __init__(self, patterns: Sequence[Literal], source: int) -> None:
        self.patterns, self.source = patterns, source
        self.terms = list(dict.fromkeys(term for _, terms, _ in patterns for term in terms))
        self._pickers = [
            (relation, picker([self.terms.index(term) for term in terms]), sign) for relation, terms, sign in patterns
        ]
        heads = [(relation, pick) for relation, pick, sign in self._pickers if sign]
        is_horn = len(heads) == 1 and all(type(relation) is Relation for relation, _, _ in patterns)
        self.head = heads[0] if is_horn else None

    def literals(self, binding: Args) -> Sequence[Literal]:
        return [(relation, pick(binding), sign) for relation, pick, sign in self._pickers]


def binds(pattern: Literal) -> bool:
    """Whether it is false only of stored atoms, and so can supply values for its variables."""
    return not pattern[2] and type(pattern[0]) is not Comparison


def negated(literal: Literal) -> Literal:
    return literal[0], literal[1], not literal[2]
