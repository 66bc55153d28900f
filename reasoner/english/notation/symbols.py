"""A text's own words as the symbols of its formulas."""

import re
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass
from itertools import count
from typing import Any
from unicodedata import normalize

from reasoner.english.semantics.readings import is_switch
from reasoner.english.semantics.vocabulary import Vocabulary
from reasoner.english.writing.describe import Describer
from reasoner.english.writing.wording import finite, verb_phrase
from reasoner.logic.formulas import TRUE, Atom, Degree, Exceeds, Formula, Name, Predicate, Standard, Term, graded
from reasoner.logic.notation.parsing import VARIABLE
from reasoner.logic.notation.signature import KEYWORDS, WORLD, Signature, arity
from reasoner.logic.structure import Node, Symbol, children, map_leaves, map_properties, symbols

_WORD = re.compile(r"\d+(?:\.\d+)+|[^\W_]+")
_HUMP = re.compile(r"(?<=[a-z0-9])(?=[A-Z])")
_SIGNS = str.maketrans({"+": " plus ", "%": " percent ", "#": " number ", "'": "", "’": ""})


@dataclass
class FormalVocabulary(Vocabulary):
    """That of a theory in logic, whose symbols are no English words."""


class TextSignature(Signature):
    """ "Must wear" is `must_wear`. Where no symbol is spelled just so, case and underscores do not count: `MustWear`.

    A word that the text lacks becomes the class, relation or name that the text would have made of it. A gradable
    adjective is a predicate, `tall(x)`, unless the `formulas` compare its degrees.
    """

    def __init__(self, vocabulary: Vocabulary, formulas: Iterable[Formula] = ()) -> None:
        self._vocabulary = vocabulary
        self._spellings: dict[Symbol, str] = {}
        self._symbols: dict[tuple[Hashable, str], Any] = {}  # by sort and spelling
        self._loosely: dict[tuple[Hashable, str], str] = {}  # the first spelling with each key
        self._adjectives: dict[Standard, Predicate] = {}
        formulas = list(formulas)
        used = (symbol for formula in formulas for symbol in symbols(formula) if symbol != WORLD)
        for symbol in dict.fromkeys((*vocabulary.predicates, *vocabulary.names, *vocabulary.scales, *used)):
            self.spelling(symbol)
        measured = [formula for formula in formulas if str in map(type, symbols(formula))]
        uses = dict.fromkeys(use for formula in measured for use in _uses_of_scales(formula))
        for standard in (use for use in uses if isinstance(use, Standard)):
            word = standard.scale if standard.high else vocabulary.lexicon.opposite(standard.scale)
            adjective = Predicate(word, "hidden", manner=(standard.scale,))
            self._symbols[1, self.spelling(adjective)] = standard
            self._adjectives.update({} if standard.scale in uses else {standard: adjective})

    def atom(self, word: str, terms: tuple[Term, ...]) -> Formula:
        lexicon, meant = self._vocabulary.lexicon, self._known(len(terms), word)
        if meant is None and len(terms) == 1 and lexicon.adjective_class(_words(word)) == "gradable":
            meant = Standard(*lexicon.pole(_words(word)), TRUE)
        return graded(meant.scale, meant.high, terms[0]) if isinstance(meant, Standard) else super().atom(word, terms)

    def abbreviated(self, formula: Formula) -> Formula:
        def changed(leaf: Formula) -> Formula:
            if (plain := _plain_adjective(leaf)) and plain[0] in self._adjectives:
                return Atom(self._adjectives[plain[0]], (plain[1],))
            return map_properties(leaf, self.abbreviated)

        return map_leaves(formula, changed) if self._adjectives else formula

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
            self._add(sort, next(option for option in options if (sort, option) not in self._symbols), symbol)
        return self._spellings[symbol]

    def is_namesake(self, own: Predicate, other: Predicate) -> bool:
        """Whether a formula would have meant the other by the word of its `own`, had the text used it."""
        return arity(own) == arity(other) and _key(self._phrase(own)) == _key(self._phrase(other))

    def _known(self, sort: Hashable, word: str) -> Any:
        return self._symbols.get((sort, word)) or self._symbols.get((sort, self._loosely.get((sort, _key(word)), "")))

    def _symbol(self, sort: Hashable, word: str, default: Symbol) -> Any:
        if self._known(sort, word) is None:
            self._add(sort, word, default)
        return self._known(sort, word)

    def _add(self, sort: Hashable, word: str, symbol: Symbol) -> None:
        self._symbols[sort, word] = symbol
        self._loosely.setdefault((sort, _key(word)), word)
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


def signature_of(vocabulary: Vocabulary, formulas: Iterable[Formula]) -> Signature:
    """For a theory with these formulas, which may have symbols that its vocabulary has not."""
    return Signature() if isinstance(vocabulary, FormalVocabulary) else TextSignature(vocabulary, formulas)


def _plain_adjective(node: Node) -> tuple[Standard, Term] | None:
    """If the node says just that someone is tall, or short."""
    match node:
        case Exceeds(Degree(scale, term), Standard() as mark) | Exceeds(Standard() as mark, Degree(scale, term)):
            return (mark, term) if node == graded(scale, mark.high, term) else None
    return None


def _uses_of_scales(node: Node) -> Iterator[Standard | str]:
    """The standard of each plain adjective, and the scale of every other use."""
    if plain := _plain_adjective(node):
        yield plain[0]
        return
    if isinstance(node, Degree | Standard):
        yield node.scale
    for child in children(node):
        yield from _uses_of_scales(child)


def _identifier(phrase: str) -> str:
    word = "_".join(_WORD.findall(normalize("NFC", phrase).translate(_SIGNS))) or "it"
    return f"{word}_" if word in KEYWORDS or VARIABLE.fullmatch(word) else word


def _key(word: str) -> str:
    """Underscores count between digits, where 1_2 is not 12."""
    return re.sub(r"(?<!\d)_|_(?!\d)", "", _identifier(word).casefold())


def _words(symbol: str) -> str:
    return " ".join(_HUMP.sub(" ", symbol).replace("_", " ").casefold().split()) or symbol
