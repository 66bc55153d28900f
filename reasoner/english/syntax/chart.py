"""The parse forest of a sentence: a top-down chart, filled in cubic time."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TypeAlias

from reasoner.english.syntax.grammar import Grammar, Prefix

Costs: TypeAlias = dict[int, float]  # for each end, the least cost of reaching it
_UNREACHABLE = float("inf")


class Chart:
    """`phrases` and `prefixes` hold least costs by start and symbol. `splits` derives back-pointers from them."""

    def __init__(self, grammar: Grammar, goal: str, sentence: Sequence[Mapping[str, float]]) -> None:
        self.grammar = grammar
        self.phrases: list[dict[str, Costs]] = [
            {tag: {at + 1: cost} for tag, cost in tags.items()} for at, tags in enumerate(sentence)
        ]
        self.prefixes: list[dict[Prefix, Costs]] = [{} for _ in sentence]
        self._possible = [*(frozenset().union(*map(grammar.begun_by, tags)) for tags in sentence), frozenset[str]()]
        whole = self._fill(goal, 0) if goal in self._possible[0] else {}
        self.cost = whole.get(len(sentence))

    @property
    def reached(self) -> int:
        """The first word that no rule could take."""
        return max((end for row in self.prefixes for costs in row.values() for end in costs), default=0)

    def splits(self, prefix: Prefix, start: int, end: int) -> Iterator[tuple[int, float]]:
        """Where the last symbol of a prefix can begin, and the least cost of the prefix if it does."""
        assert prefix.parent is not None
        for middle, cost in self.prefixes[start].get(prefix.parent, {start: 0.0}).items():
            if middle < end and end in (costs := self.phrases[middle].get(prefix.symbol, {})):
                yield middle, cost + costs[end]

    def _fill(self, symbol: str, start: int) -> Costs:
        phrases, possible, prefixes = self.phrases, self._possible, self.prefixes[start]
        found: Costs = {}
        root, here = self.grammar.roots[symbol], phrases[start]
        agenda = [
            (root.children[first], costs)
            for first in sorted(possible[start].intersection(root.children))
            if (costs := here[first] if first in here else self._fill(first, start))
        ]
        for prefix, so_far in agenda:
            prefixes[prefix] = so_far
            if prefix.rule is not None:
                own = prefix.rule.cost
                for end, cost in so_far.items():
                    if cost + own < found.get(end, _UNREACHABLE):
                        found[end] = cost + own
            for following, child in prefix.children.items():
                further: Costs = {}
                for middle, cost in so_far.items():
                    if following in possible[middle]:
                        known = phrases[middle].get(following)
                        for end, more in (self._fill(following, middle) if known is None else known).items():
                            if cost + more < further.get(end, _UNREACHABLE):
                                further[end] = cost + more
                if further:
                    agenda.append((child, further))
        here[symbol] = found
        return found
