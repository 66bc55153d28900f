"""A weighted grammar, and a memoised parser that finds a sentence's cheapest tree in cubic time.

The parser sees only the classes of words, so sentences of the same shape share one parse.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import product
from typing import Any, NamedTuple, TypeAlias, TypeVar

Action = TypeVar("Action", bound=Callable[..., Any])
WordClass: TypeAlias = frozenset[tuple[str, float]]  # tags with their costs; a grammar word is its own tag


class Rule(NamedTuple):
    action: Callable[..., Any]
    cost: float
    arguments: tuple[tuple[int | None, bool], ...]  # which child, and whether its bare words are wanted


class Tree(NamedTuple):
    """A leaf has no rule, and names the tag that its word was taken as."""

    rule: Rule | str
    start: int
    end: int
    children: tuple["Tree", ...] = ()

    @property
    def first_tag(self) -> str:
        return self.rule if isinstance(self.rule, str) else self.children[0].first_tag


@dataclass
class _Branch:
    """The rules for one symbol, merged where they begin alike."""

    onward: dict[str, "_Branch"] = field(default_factory=lambda: defaultdict(_Branch))
    rule: Rule | None = None


class Failure(NamedTuple):
    reached: int  # the first word that no rule could take


Found: TypeAlias = dict[int, tuple[float, Any]]


class Grammar:
    """Rules are written "Phrase -> word <this|that> Part? ~Part".

    Lower-case words stand for themselves, and those in angle brackets reach the action. Capitalised symbols are
    phrases or tags; "?" makes one optional, and "~" passes its words unread. "{a,b}" makes one rule for each
    choice, the same throughout the rule.
    """

    def __init__(self) -> None:
        self.words: set[str] = set()
        self._branches: dict[str, _Branch] = defaultdict(_Branch)
        self.parse = lru_cache(maxsize=1 << 15)(self._parse)
        self._possible = lru_cache(maxsize=1 << 12)(self._find_possible)
        self._begun_by: dict[str, set[str]] = defaultdict(set)

    def rule(self, text: str, cost: float = 0.0) -> Callable[[Action], Action]:
        def register(action: Action) -> Action:
            choices = re.search(r"\{(.*?)\}", text)
            for choice in choices[1].split(",") if choices else [""]:
                head, body = re.sub(r"\{.*?\}", choice, text).split(" -> ")
                for symbols, arguments in self._variants(body.split()):
                    branch = self._branches[head]
                    self._begun_by[symbols[0]].add(head)
                    for symbol in symbols:
                        branch = branch.onward[symbol]
                    if branch.rule is None or cost < branch.rule.cost:
                        branch.rule = Rule(action, cost, arguments)
            return action

        return register

    def same(self, *texts: str, cost: float = 0.0) -> None:
        """Rules that mean what their one part means."""
        for text in texts:
            self.rule(text, cost)(lambda _, part: part)

    def constant(self, text: str, value: object, cost: float = 0.0) -> None:
        self.rule(text, cost)(lambda _: value)

    def _variants(self, items: list[str]) -> Iterator[tuple[list[str], tuple[tuple[int | None, bool], ...]]]:
        options = [[*item.strip("<>~?").split("|"), *([None] if item.endswith("?") else [])] for item in items]
        for chosen in product(*options):
            symbols: list[str] = []
            arguments = []
            for item, symbol in zip(items, chosen, strict=True):
                if item[0] in "<~" or item[0].isupper():
                    arguments.append((None if symbol is None else len(symbols), item[0] == "~"))
                if symbol is not None:
                    symbols.append(symbol)
                    if not symbol[0].isupper():
                        self.words.add(symbol)
            if symbols:
                yield symbols, tuple(arguments)

    def _find_possible(self, word: WordClass) -> frozenset[str]:
        """A word's tags, and the phrases that can begin with it."""
        found = {tag for tag, _ in word}
        stack = list(found)
        while stack:
            fresh = self._begun_by[stack.pop()] - found
            found |= fresh
            stack += fresh
        return frozenset(found)

    def _parse(self, goal: str, sentence: tuple[WordClass, ...]) -> Tree | Failure:
        tags = [*map(dict, sentence), {}]
        possible = [*map(self._possible, sentence), frozenset()]
        memo: dict[tuple[str, int], Found] = {}
        reached = 0

        def phrases(symbol: str, start: int) -> Found:
            nonlocal reached
            found = memo.get((symbol, start))
            if found is None:
                found = memo[symbol, start] = {}
                if symbol in self._branches:
                    follow(self._branches[symbol], {start: (0.0, ())}, start, found)
                else:
                    reached = max(reached, start + 1)
                    found[start + 1] = tags[start][symbol], Tree(symbol, start, start + 1)
            return found

        def follow(branch: _Branch, so_far: Found, start: int, found: Found) -> None:
            if branch.rule is not None:
                for end, (cost, children) in so_far.items():
                    if end not in found or cost + branch.rule.cost < found[end][0]:
                        found[end] = cost + branch.rule.cost, Tree(branch.rule, start, end, children)
            ahead = (
                possible[next(iter(so_far))]
                if len(so_far) == 1
                else frozenset().union(*[possible[at] for at in so_far])
            )
            for symbol in filter(ahead.__contains__, branch.onward):
                further: Found = {}
                for middle, (cost, children) in so_far.items():
                    if symbol in possible[middle]:
                        for end, (more, tree) in phrases(symbol, middle).items():
                            if end not in further or cost + more < further[end][0]:
                                further[end] = cost + more, (*children, tree)
                if further:
                    follow(branch.onward[symbol], further, start, found)

        whole = phrases(goal, 0).get(len(sentence))
        return whole[1] if whole else Failure(reached)


GRAMMAR = Grammar()
rule, same, constant = GRAMMAR.rule, GRAMMAR.same, GRAMMAR.constant
