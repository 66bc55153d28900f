"""Gives the syntax trees of a sentence, best first."""

from bisect import insort
from collections.abc import Iterator, Mapping
from functools import partial
from itertools import islice
from math import inf
from operator import attrgetter
from typing import Any, NamedTuple

from reasoner.english.lexicon.tokens import tokens
from reasoner.english.syntax import rules  # noqa: F401  (they add themselves to the grammar)
from reasoner.english.syntax.chart import Chart
from reasoner.english.syntax.clues import Clues
from reasoner.english.syntax.grammar import GRAMMAR
from reasoner.english.syntax.nodes import Refusal
from reasoner.english.syntax.phrases import Phrase
from reasoner.english.syntax.preferences import penalty
from reasoner.english.syntax.ranking import Derivation, Ranking
from reasoner.english.syntax.words import words

MOST_WORDS = 120  # in a sentence; parsing is cubic in it
MOST_CHARACTERS = 2000
MOST_TREES = 16  # tried from each pass
_MOST_DERIVATIONS = 100  # with those that a rule refuses
LIVE_MARGIN = 0.2  # a tree that costs less than this more than the best is a reading too
_RUNNER_UP_MARGIN = 1.6  # a tree within this of the best may be offered as an assumption
_MOST_RUNNERS_UP = 6
_LAST_RESORT = ("FILLER", "NOVERB")  # with these tags come the rules that keep a phrase whole without parsing it
_BEAM = 3.0  # the first pass leaves out tags that cost more
_BASE_COST = 4.0  # allowed to any sentence, on top of the rates below
_FIRST_PASS_RATE = 0.75  # cost for each word, above which the second pass may well do better
_MAX_RATE = 2.0  # cost for each word, above which a tree is nonsense
_STRICT_RATE = 1.0  # cost for each word, above which a line is not surely a sentence


class Parse(NamedTuple):
    cost: float
    tree: Any
    phrase: Phrase


class Parsed:
    """A sentence's trees. The near-best are found at once, and the rest only if none of those has a meaning."""

    def __init__(self, text: str, goal: str, clues: Clues, *, strictly: bool = False) -> None:
        found = tokens(text[:MOST_CHARACTERS])
        if len(found) > MOST_WORDS or len(text) > MOST_CHARACTERS:
            reason = f"a sentence may have at most {MOST_WORDS} words and {MOST_CHARACTERS} characters"
            raise Refusal(0, reason, "Split it into shorter ones.")
        if goal != "Question" and text.rstrip().endswith("?"):
            raise Refusal(len(found), "a question cannot be a premise", "State it, or pass it to ask.")
        self.text, self.words = text, words(clues.hyphenated(clues.titled(clues.with_terms(found))), clues)
        self._goal, self._clues, self._strictly, self._is_fixed = goal, clues, strictly, False
        self.reached = 0  # the first word that no rule could take
        self.refusal: Refusal | None = None  # why a rule refused the best derivation that was refused
        self.live = next(self._groups(), [])

    @property
    def best(self) -> Any:
        return self.live[0].tree if self.live else None

    def groups(self) -> Iterator[list[Parse]]:
        """Trees of nearly the same cost, together."""
        if self.live:
            yield self.live
            yield from () if self._is_fixed else islice(self._groups(), 1, None)

    def runners_up(self) -> Iterator["Parsed"]:
        """The sentence with each of the trees that come next after the live ones, as if that were its only tree."""
        chart = Chart(GRAMMAR, self._goal, [_likely(word.tags) for word in self.words])
        limit = self.live[0].cost + _RUNNER_UP_MARGIN if self.live else 0
        trees = (parse for group in self._ranked(chart, limit) for parse in group)
        later = (parse for parse in trees if self.live[0].cost + LIVE_MARGIN <= parse.cost < limit)
        for parse in islice(later, _MOST_RUNNERS_UP):
            other = object.__new__(Parsed)
            vars(other).update(vars(self), live=[parse], _is_fixed=True)
            yield other

    def __reduce__(self) -> tuple[Any, ...]:
        """Derivations hold the grammar's own functions, so a pickle has the text instead."""
        return partial(Parsed, strictly=self._strictly), (self.text, self._goal, self._clues)

    def _groups(self) -> Iterator[list[Parse]]:
        length = len(self.words)
        chart = Chart(GRAMMAR, self._goal, [_likely(word.tags) for word in self.words])
        if chart.cost is not None and chart.cost <= _BASE_COST + _FIRST_PASS_RATE * length:
            yield from self._ranked(chart)
        self.reached = chart.reached
        left_out = _LAST_RESORT if self._strictly else ()
        tags = [{tag: cost for tag, cost in word.tags.items() if tag not in left_out} for word in self.words]
        yield from self._ranked(Chart(GRAMMAR, self._goal, tags))

    def _ranked(self, chart: Chart, limit: float = inf) -> Iterator[list[Parse]]:
        """Reranks the chart's trees. Penalties only add cost, so a group is final once the chart's costs pass it."""
        length = len(self.words)
        max_cost = min(limit, _BASE_COST + (_STRICT_RATE if self._strictly else _MAX_RATE) * length)
        waiting: list[Parse] = []
        built = 0
        for cost, derivation in islice(
            Ranking(chart).trees(self._goal, length), 0 if chart.cost is None else _MOST_DERIVATIONS
        ):
            while waiting and cost >= waiting[0].cost + LIVE_MARGIN:
                yield _take_group(waiting)
            if cost > max_cost or built == MOST_TREES:
                break
            phrase = Phrase(derivation, self.words)
            try:
                tree = phrase.build()
            except Refusal as refusal:
                if refusal.final and not waiting:
                    raise
                self.refusal = self.refusal or refusal
            else:
                built += 1
                if not any(repr(tree) == repr(parse.tree) for parse in waiting):
                    insort(
                        waiting,
                        Parse(cost + penalty(tree, self.words, self._clues), tree, phrase),
                        key=attrgetter("cost"),
                    )
        while waiting:
            yield _take_group(waiting)


def _take_group(waiting: list[Parse]) -> list[Parse]:
    group = [parse for parse in waiting if parse.cost < waiting[0].cost + LIVE_MARGIN]
    del waiting[: len(group)]
    return _late_closure_first(group)


def _late_closure_first(group: list[Parse]) -> list[Parse]:
    """Between trees of one cost, readers attach a phrase to what they have just read, which nests it more deeply."""
    return (
        sorted(group, key=lambda parse: (round(parse.cost, 2), -_nesting(parse.phrase.derivation)))
        if group[1:]
        else group
    )


def _nesting(derivation: Derivation) -> int:
    own = derivation.end - derivation.start if len(derivation.children) > 1 else 0
    return own + sum(map(_nesting, derivation.children))


def _likely(tags: Mapping[str, float]) -> dict[str, float]:
    return {tag: cost for tag, cost in tags.items() if cost <= _BEAM and tag not in _LAST_RESORT}
