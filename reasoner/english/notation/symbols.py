"""A text's own words as the symbols of its formulas."""

import re
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from itertools import count
from typing import Any
from unicodedata import normalize

from reasoner.english.semantics.readings import is_switch
from reasoner.english.semantics.vocabulary import Vocabulary
from reasoner.english.writing.describe import Describer
from reasoner.english.writing.wording import finite, verb_phrase
from reasoner.logic.formulas import Name, Predicate
from reasoner.logic.notation.parsing import VARIABLE
from reasoner.logic.notation.signature import KEYWORDS, WORLD, Signature, arity
from reasoner.logic.structure import Symbol

_WORD = re.compile(r"\d+(?:\.\d+)+|[^\W_]+")
_HUMP = re.compile(r"(?<=[a-z0-9])(?=[A-Z])")
_SIGNS = str.maketrans({"+": " plus ", "%": " percent ", "#": " number ", "'": "", "’": ""})


@dataclass
class FormalVocabulary(Vocabulary):
    """That of a theory in logic, whose symbols are no English words."""


class TextSignature(Signature):
    """ "Must wear" is `must_wear`. Letter case and underscores do not count, so `MustWear` is the same symbol.

    A word that the text lacks becomes the class, relation or name that the text would have made of it.
    """

    def __init__(self, vocabulary: Vocabulary, further: Iterable[Symbol] = ()) -> None:
        self._vocabulary = vocabulary
        self._spellings: dict[Symbol, str] = {}
        self._symbols: dict[tuple[Hashable, str], Any] = {}
        for symbol in (*vocabulary.predicates, *vocabulary.names, *vocabulary.scales, *further):
            self.spelling(symbol)

    def predicate(self, word: str, arity: int) -> Predicate:
        found: Predicate = self._symbol(arity, word, super().predicate(_words(word), arity))
        return found

    def constant(self, word: str) -> Name:
        text = _words(word)
        found: Name = self._symbol("name", word, Name(text, proper=not text.startswith(("the ", "that "))))
        return found

    def scale(self, word: str) -> str:
        found: str = self._symbol("scale", word, _words(word))
        return found

    def topic(self, predicate: Predicate) -> int:
        """As in a sentence: the slot that the text quantifies over, or else the first."""
        quantified = self._vocabulary.quantified
        return next((at for at, slot in enumerate(predicate.slots) if (predicate, slot) in quantified), 0)

    def spelling(self, symbol: Symbol) -> str:
        names = self._vocabulary.names
        if isinstance(symbol, Name) and symbol not in names and symbol._replace(proper=True) in names:
            symbol = symbol._replace(proper=True)  # a formula has a name that may be an alias as a description
        if symbol not in self._spellings:
            sort = arity(symbol) if isinstance(symbol, Predicate) else "name" if isinstance(symbol, Name) else "scale"
            word = _identifier(self._phrase(symbol))
            options = (word if number == 1 else f"{word}_{number}" for number in count(1))
            self._add(sort, next(option for option in options if (sort, _key(option)) not in self._symbols), symbol)
        return self._spellings[symbol]

    def is_namesake(self, own: Predicate, other: Predicate) -> bool:
        """Whether a formula would have meant the other by the word of its `own`, had the text used it."""
        return arity(own) == arity(other) and _key(self._phrase(own)) == _key(self._phrase(other))

    def _symbol(self, sort: Hashable, word: str, default: Symbol) -> Any:
        if (sort, _key(word)) not in self._symbols:
            self._add(sort, word, default)
        return self._symbols[sort, _key(word)]

    def _add(self, sort: Hashable, word: str, symbol: Symbol) -> None:
        self._symbols[sort, _key(word)] = symbol
        self._spellings.setdefault(symbol, word)

    def _phrase(self, symbol: Symbol) -> str:
        if isinstance(symbol, Name):
            return "meaning" if is_switch(symbol) else Describer(self._vocabulary).name(symbol)
        if not isinstance(symbol, Predicate):
            return symbol
        if symbol.kind == "hidden" or symbol == super().predicate(symbol.word, arity(symbol)):
            return symbol.word
        # What is said of the first argument, with the others left out: "must wear", "baked for".
        own, *others = symbol.slots
        return finite(verb_phrase(symbol, own, dict.fromkeys(others, str), symbol.word), symbol.mode).removeprefix(
            "is "
        )


def signature_of(vocabulary: Vocabulary, further: Iterable[Symbol] = ()) -> Signature:
    """`further` are symbols that formulas have and the vocabulary may not."""
    if isinstance(vocabulary, FormalVocabulary):
        return Signature()
    return TextSignature(vocabulary, (symbol for symbol in further if symbol != WORLD))


def _identifier(phrase: str) -> str:
    word = "_".join(_WORD.findall(normalize("NFC", phrase).translate(_SIGNS))) or "it"
    return f"{word}_" if word in KEYWORDS or VARIABLE.fullmatch(word) else word


def _key(word: str) -> str:
    """Underscores count between digits, where 1_2 is not 12."""
    return re.sub(r"(?<!\d)_|_(?!\d)", "", _identifier(word).casefold())


def _words(symbol: str) -> str:
    return " ".join(_HUMP.sub(" ", symbol).replace("_", " ").casefold().split()) or symbol
