"""Finds the instances of a rule that are false in the current model, by indexed joins."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import TypeAlias

from reasoner.logic.solve.ground.relations import Args, Literal, Relation, binds, picker

Rows: TypeAlias = Iterable[Args]
Pick: TypeAlias = Callable[[Args], Args]


class Join:
    """Maps rows of values for `given` to rows for `wanted` that make all the patterns false. Planned on first use.

    `tick` is called now and then where the work can be quadratic.
    """

    __slots__ = ("_given", "_patterns", "_steps", "_tick", "_wanted")

    def __init__(self, patterns: Sequence[Literal], given: Args, wanted: Sequence[int], tick: Callable[[], None]):
        self._patterns, self._given, self._wanted, self._tick = patterns, given, wanted, tick
        self._steps: list[Callable[[Rows], Rows]] | None = None

    def __call__(self, rows: Rows) -> Rows:
        if self._steps is None:
            self._steps = list(self._plan())
        for step in self._steps:
            rows = step(rows)
        return rows

    def _plan(self) -> Iterator[Callable[[Rows], Rows]]:
        columns = list(self._given)
        if constants := tuple({term: None for _, terms, _ in self._patterns for term in terms if term >= 0}):
            yield partial(_with_constants, constants)
        yield from _agreement([*constants, *columns], len(constants))
        columns = [*constants, *columns]
        waiting = list(self._patterns)
        while waiting:
            ready = [pattern for pattern in waiting if all(term in columns for term in pattern[1])]
            for relation, terms, sign in sorted(ready, key=lambda pattern: type(pattern[0]) is not Relation):
                yield partial(_falsifying, relation, picker([columns.index(term) for term in terms]), sign)
            if not (waiting := [pattern for pattern in waiting if pattern not in ready]):
                break
            relation, terms, _ = chosen = min(filter(binds, waiting), key=partial(_cost, columns))
            waiting.remove(chosen)
            known = tuple(at for at, term in enumerate(terms) if term in columns)
            key_of = picker([columns.index(terms[at]) for at in known])
            yield partial(_extended, relation, known, key_of, self._tick)
            fresh = [term if at not in known else None for at, term in enumerate(terms)]
            yield from _agreement([*columns, *fresh], len(columns))
            columns += terms
        yield partial(map, picker([columns.index(term) for term in self._wanted]))


def _cost(columns: list[int], pattern: Literal) -> tuple[int, int]:
    """Prefers the pattern with the most bound variables, then the smallest relation.

    Constants do not count, since one constant can match much of a table.
    """
    relation, terms, _ = pattern
    return -sum(term < 0 and term in columns for term in terms), relation.size


def _agreement(columns: Sequence[int | None], start: int) -> Iterator[Callable[[Rows], Rows]]:
    """Filters that keep the rows in which a repeated term has the same value each time."""
    for at in range(start, len(columns)):
        if columns[at] is not None and (first := columns.index(columns[at])) < at:
            yield partial(_equal, first, at)


def _equal(first: int, second: int, rows: Rows) -> Rows:
    return (row for row in rows if row[first] == row[second])


def _with_constants(constants: Args, rows: Rows) -> Rows:
    return (constants + row for row in rows)


def _falsifying(relation: Relation, pick: Pick, sign: bool, rows: Rows) -> Rows:
    value = relation.values.get if type(relation) is Relation else relation.holds
    return (row for row in rows if not value(pick(row))) if sign else (row for row in rows if value(pick(row)))


def _extended(relation: Relation, known: Args, key_of: Pick, tick: Callable[[], None], rows: Rows) -> Rows:
    values, buckets = relation.values, relation.index(known) if known else None
    for row in rows:
        bucket = values if buckets is None else buckets.get(key_of(row), ())
        if len(bucket) > 64:
            tick()
        for args in bucket:
            if values[args]:
                yield row + args
