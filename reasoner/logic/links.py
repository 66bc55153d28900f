"""Which formulas share words and names, directly or through others.

The searches are written out because networkx takes two to five times as long on a chain of 20,000 formulas.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from reasoner.logic.formulas import Formula
from reasoner.logic.structure import Symbol, counts_individuals, symbols


def joins_all_topics(formulas: Iterable[Formula]) -> bool:
    """Whether formulas may conflict with no word in common: a count can limit the population that all share."""
    return any(map(counts_individuals, formulas))


def independent_groups(formulas: Sequence[Formula]) -> list[list[int]]:
    """The positions of formulas, in groups that are satisfiable together if each is."""
    return [list(range(len(formulas)))] if joins_all_topics(formulas) else _connected(formulas)


def _connected(formulas: Sequence[Formula]) -> list[list[int]]:
    """The positions of formulas, grouped by shared words and names."""
    users: dict[Symbol, list[int]] = defaultdict(list)
    mentions = [symbols(formula) for formula in formulas]
    for position, mentioned in enumerate(mentions):
        for symbol in mentioned:
            users[symbol].append(position)
    groups = []
    seen: set[int] = set()
    for start in range(len(formulas)):
        group = [] if start in seen else [start]
        seen.add(start)
        for position in group:
            for symbol in mentions[position]:
                fresh = [other for other in users.pop(symbol, ()) if other not in seen]
                seen.update(fresh)
                group += fresh
        groups += [sorted(group)] if group else []
    return groups


def distances(start: Iterable[Symbol], formulas: Sequence[Formula]) -> dict[Symbol, int]:
    """For each symbol, the length of the shortest chain of formulas that leads to it from one of `start`."""
    users: dict[Symbol, list[Formula]] = defaultdict(list)
    for formula in formulas:
        for symbol in symbols(formula):
            users[symbol].append(formula)
    distance = dict.fromkeys(start, 0)
    reached = list(distance)
    for symbol in reached:
        fresh = dict.fromkeys(other for formula in users[symbol] for other in symbols(formula) if other not in distance)
        distance |= dict.fromkeys(fresh, distance[symbol] + 1)
        reached += fresh
    return distance


class Links:
    """Formulas grouped by shared words and names once, so that each question finds its groups quickly."""

    def __init__(self, formulas: tuple[Formula, ...]) -> None:
        self.formulas = formulas
        self._groups = _connected(formulas)
        self._group_of = {
            symbol: at
            for at, group in enumerate(self._groups)
            for position in group
            for symbol in symbols(formulas[position])
        }

    def linked_to(self, question: Formula) -> list[int]:
        """The positions of the formulas that would be in the question's group."""
        reached = {self._group_of[symbol] for symbol in symbols(question) if symbol in self._group_of}
        return sorted(position for group in reached for position in self._groups[group])
