"""The notation of the grammar's rules."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import product
from typing import Any, NamedTuple, TypeVar

Action = TypeVar("Action", bound=Callable[..., Any])


class Rule(NamedTuple):
    action: Callable[..., Any]
    cost: float
    arguments: tuple[tuple[int | None, bool], ...]  # which child, and whether its bare words are wanted


class Prefix:
    """The rules for one symbol, merged where they begin alike: a node of a trie."""

    __slots__ = ("children", "parent", "rule", "symbol")

    def __init__(self, parent: "Prefix | None" = None, symbol: str = "") -> None:
        self.parent, self.symbol = parent, symbol
        self.children: dict[str, Prefix] = {}
        self.rule: Rule | None = None


class Grammar:
    """Rules are written "Phrase -> word <this|that> Part? ~Part", and have a cost.

    Lower-case words stand for themselves, and those in angle brackets reach the action. Capitalised symbols are
    phrases or tags; "?" makes one optional, and "~" passes its words unread. "{a,b}" makes one rule for each
    choice, the same throughout the rule. An action gets the phrase's span, and then its parts. No rule may begin with
    its own symbol, directly or through others.
    """

    def __init__(self) -> None:
        self.words: set[str] = set()
        self.roots: dict[str, Prefix] = {}
        self.complete: dict[str, list[Prefix]] = defaultdict(list)
        self._begun_by: dict[str, set[str]] = defaultdict(set)
        self._begun: dict[str, frozenset[str]] = {}

    def rule(self, text: str, cost: float = 0.0) -> Callable[[Action], Action]:
        def register(action: Action) -> Action:
            choices = re.search(r"\{(.*?)\}", text)
            for choice in choices[1].split(",") if choices else [""]:
                head, body = (re.sub(r"\{.*?\}", choice, text) if choices else text).split(" -> ")
                for symbols, arguments in self._variants(body.split()):
                    self._add(head, symbols, Rule(action, cost, arguments))
            return action

        return register

    def same(self, *texts: str, cost: float = 0.0) -> None:
        """Rules whose node is that of their one part."""
        for text in texts:
            self.rule(text, cost)(_part)

    def constant(self, text: str, value: object, cost: float = 0.0) -> None:
        self.rule(text, cost)(lambda *_: value)

    def shape(self, *texts: str, cost: float = 0.0) -> None:
        """Rules for a symbol of which only the words are ever used."""
        for text in texts:
            self.constant(text, None, cost)

    def begun_by(self, tag: str) -> frozenset[str]:
        """The tag, and the phrases that can begin with it."""
        if tag not in self._begun:
            found, stack = {tag}, [tag]
            while stack:
                fresh = self._begun_by.get(stack.pop(), set()) - found
                found |= fresh
                stack += fresh
            self._begun[tag] = frozenset(found)
        return self._begun[tag]

    def _add(self, head: str, symbols: list[str], rule: Rule) -> None:
        prefix = self.roots.get(head) or self.roots.setdefault(head, Prefix())
        self._begun_by[symbols[0]].add(head)
        for symbol in symbols:
            prefix = prefix.children.get(symbol) or prefix.children.setdefault(symbol, Prefix(prefix, symbol))
        if prefix.rule is None:
            self.complete[head].append(prefix)
        if prefix.rule is None or rule.cost < prefix.rule.cost:
            prefix.rule = rule

    def _variants(self, items: list[str]) -> Iterator[tuple[list[str], tuple[tuple[int | None, bool], ...]]]:
        options = [[*item.strip("<>~?").split("|"), *([""] if item.endswith("?") else [])] for item in items]
        self.words.update(symbol for option in options for symbol in option if symbol and not symbol[0].isupper())
        passed = [(at, item[0] == "~") for at, item in enumerate(items) if item[0] in "<~" or item[0].isupper()]
        complete = tuple(passed)
        for chosen in product(*options):
            if all(chosen):
                yield list(chosen), complete
            elif symbols := [symbol for symbol in chosen if symbol]:
                yield symbols, tuple((at - chosen[:at].count("") if chosen[at] else None, raw) for at, raw in passed)


def _part(_: object, part: Any) -> Any:
    return part


GRAMMAR = Grammar()
rule, same, constant, shape = GRAMMAR.rule, GRAMMAR.same, GRAMMAR.constant, GRAMMAR.shape
