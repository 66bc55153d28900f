"""Turns a derivation into syntax nodes, by running the actions of its rules."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from reasoner.english.syntax.grammar import Rule
from reasoner.english.syntax.nodes import Leaf, Span, Words
from reasoner.english.syntax.ranking import Derivation
from reasoner.english.syntax.words import Word


class Phrase(NamedTuple):
    """What a rule's action is told of the words that it covers."""

    derivation: Derivation
    sentence: Sequence[Word]

    @property
    def start(self) -> int:
        return self.derivation.start

    @property
    def span(self) -> Span:
        return self.derivation.start, self.derivation.end

    @property
    def words(self) -> Words:
        return Words(tuple(self._leaves(self.derivation)))

    def part(self, at: int) -> "Phrase":
        return Phrase(self.derivation.children[at], self.sentence)

    def build(self) -> Any:
        """Raises `Refusal`."""
        rule = self.derivation.rule
        if not isinstance(rule, Rule):
            return self._leaf(self.derivation)
        parts = [
            None if at is None else self.part(at).words if raw else self.part(at).build() for at, raw in rule.arguments
        ]
        return rule.action(self, *parts)

    def _leaves(self, derivation: Derivation) -> Iterator[Leaf]:
        stack = [derivation]
        while stack:
            derivation = stack.pop()
            stack += derivation.children[::-1]
            if not derivation.children:
                yield self._leaf(derivation)

    def _leaf(self, derivation: Derivation) -> Leaf:
        word = self.sentence[derivation.start]
        return Leaf(word.token.text, str(derivation.rule), derivation.start, word.token.spelling, word.capital)
