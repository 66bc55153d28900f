"""The trees of a forest, cheapest first: the lazy k-best algorithm of Huang and Chiang (2005, algorithm 3)."""

from collections.abc import Iterator
from heapq import heapify, heappop, heappush
from itertools import count
from typing import NamedTuple, TypeAlias

from reasoner.english.syntax.chart import Chart
from reasoner.english.syntax.grammar import Prefix, Rule


class Derivation(NamedTuple):
    """A leaf has no rule, and names the tag that its word was taken as."""

    rule: Rule | str
    start: int
    end: int
    children: tuple["Derivation", ...] = ()


_Vertex: TypeAlias = tuple[str | Prefix, int, int]  # a phrase, or the beginning of a rule, with its span
_Edge: TypeAlias = tuple[_Vertex, ...]
_Candidate: TypeAlias = tuple[float, int, tuple[int, ...]]  # its cost, its edge, and the rank of each part


class Ranking:
    def __init__(self, chart: Chart) -> None:
        self._chart = chart
        self._edges: dict[_Vertex, list[_Edge]] = {}
        self._waiting: dict[_Vertex, list[_Candidate]] = {}
        self._ranked: dict[_Vertex, list[_Candidate]] = {}

    def trees(self, goal: str, length: int) -> Iterator[tuple[float, Derivation]]:
        for rank in count():
            if (found := self._kth((goal, 0, length), rank)) is None:
                return
            yield found[0], self._parts((goal, 0, length), rank)[0]

    def _start(self, vertex: _Vertex) -> None:
        head, start, end = vertex
        edges: list[_Edge] = []
        waiting: list[_Candidate] = []
        if isinstance(head, Prefix):
            assert head.parent is not None
            for middle, cost in self._chart.splits(head, start, end):
                last = head.symbol, middle, end
                edges.append(((head.parent, start, middle), last) if middle > start else (last,))
                waiting.append((cost, len(waiting), (0,) * len(edges[-1])))
        elif head in self._chart.grammar.roots:
            begun = self._chart.prefixes[start]
            for prefix in self._chart.grammar.complete[head]:
                if prefix in begun and end in begun[prefix]:
                    assert prefix.rule is not None
                    edges.append(((prefix, start, end),))
                    waiting.append((begun[prefix][end] + prefix.rule.cost, len(waiting), (0,)))
        else:
            edges, waiting = [()], [(self._chart.phrases[start][head][end], 0, ())]
        heapify(waiting)
        self._edges[vertex], self._waiting[vertex], self._ranked[vertex] = edges, waiting, [heappop(waiting)]

    def _kth(self, vertex: _Vertex, rank: int) -> _Candidate | None:
        if vertex not in self._ranked:
            self._start(vertex)
        ranked, waiting = self._ranked[vertex], self._waiting[vertex]
        while len(ranked) <= rank:
            if not self._edges[vertex][ranked[-1][1]] or not self._queue_successors(vertex, ranked[-1]):
                return None
            ranked.append(heappop(waiting))
        return ranked[rank]

    def _queue_successors(self, vertex: _Vertex, candidate: _Candidate) -> bool:
        cost, edge, ranks = candidate
        waiting = self._waiting[vertex]
        for at, part in enumerate(self._edges[vertex][edge]):
            # Each pair of ranks has one predecessor, so none is queued twice.
            if not any(ranks[at + 1 :]) and (worse := self._kth(part, ranks[at] + 1)) is not None:
                raised = (*ranks[:at], ranks[at] + 1, *ranks[at + 1 :])
                heappush(waiting, (cost + worse[0] - self._ranked[part][ranks[at]][0], edge, raised))
        return bool(waiting)

    def _parts(self, vertex: _Vertex, rank: int) -> tuple[Derivation, ...]:
        """One tree for a phrase; one for each symbol of a prefix."""
        head, start, end = vertex
        if isinstance(head, str) and head not in self._chart.grammar.roots:
            return (Derivation(head, start, end),)
        found = self._kth(vertex, rank)
        assert found is not None
        edge, ranks = self._edges[vertex][found[1]], found[2]
        parts = self._parts(edge[0], ranks[0]) + (self._parts(edge[1], ranks[1]) if len(edge) > 1 else ())
        if isinstance(head, Prefix):
            return parts
        prefix = edge[0][0]
        assert isinstance(prefix, Prefix) and prefix.rule is not None
        return (Derivation(prefix.rule, start, end, parts),)
