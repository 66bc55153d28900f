"""Sentences that differ only in their nouns and names are read once: a taxonomy has thousands in a few frames.

A frame is a sentence with a slot for each word whose place leaves it one tag. The first sentence in a frame is read
like any other, and the rest get its meaning with their own words put in.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import fields, is_dataclass
from operator import itemgetter
from typing import Any, NamedTuple, TypeAlias

from reasoner.english.semantics.composition.nominals import VAGUE_NOUNS
from reasoner.english.semantics.usage import Usage
from reasoner.english.semantics.vocabulary import Vocabulary
from reasoner.english.syntax import nodes
from reasoner.english.syntax.parser import Parsed
from reasoner.english.syntax.places import is_ordinary, tags_by_place
from reasoner.english.trees import walk
from reasoner.logic.formulas import Atom, Name, Predicate
from reasoner.logic.premises import Premise, Presupposition

Symbol: TypeAlias = Atom | Name
Builder: TypeAlias = Callable[[Sequence[Symbol]], Any]

_LONGEST = 10  # words
_CATEGORICAL = (nodes.Clause, nodes.Copula, nodes.Negated, nodes.Being, nodes.Proper, nodes.Words, nodes.Leaf)


class Instance(NamedTuple):
    """A sentence that fits a frame. `model` is the index of the first sentence in that frame."""

    model: int
    words: tuple[str, ...]  # as spelled
    symbols: tuple[Symbol, ...]


class Frames:
    def __init__(self, usage: Usage) -> None:
        self._usage = usage
        self._models: dict[tuple[str, ...], int] = {}
        self._symbols: dict[tuple[str, str], Symbol | None] = {}

    def instance(self, at: int, spelled: Sequence[str]) -> Instance | None:
        """None for a sentence that has no slots, or a word in one that is more than a plain class or name."""
        if len(spelled) > _LONGEST:
            return None
        frame, words, symbols = list(spelled[:-1] if spelled[-1:] == ["."] else spelled), [], []
        for place, tag in tags_by_place(frame):
            key = frame[place], tag
            if key[0] in VAGUE_NOUNS:  # "person" means more than a class, so it is part of the frame
                continue
            symbol = self._symbols[key] if key in self._symbols else self._symbols.setdefault(key, self._symbol(*key))
            if symbol is None or symbol in symbols:
                return None
            words.append(frame[place])
            symbols.append(symbol)
            frame[place] = tag
        if not words or len(words) + len(VAGUE_NOUNS.intersection(frame)) != 2:
            return None
        return Instance(self._models.setdefault(tuple(frame), at), tuple(words), tuple(symbols))

    def _symbol(self, word: str, tag: str) -> Symbol | None:
        text, usage = word.lower(), self._usage
        if not is_ordinary(word, tag) or ("-" in text and usage.clues.has_spaced(text)):
            return None
        if tag == "NAME":
            return Name(text)
        noun = usage.noun(nodes.Leaf(text, tag, 0))
        return None if noun in VAGUE_NOUNS else Atom(Predicate(noun))


def is_categorical(parsed: Parsed) -> bool:
    """Whether it only says that a name or some of a class are in a class, and so needs nothing that was said before."""
    for node in walk(parsed.best) if len(parsed.live) == 1 else [None]:
        match node:
            case nodes.Determined(determiner, nominal):
                is_indefinite = determiner.kind == "some" and not nominal.plural  # a later "the N" could refer to it
                if is_indefinite or determiner.kind not in ("share", "some", "a", "bare"):
                    return False
            case nodes.Nominal(nodes.Leaf(), _, _, (), None, False, (), False, None):
                pass
            case _ if isinstance(node, _CATEGORICAL) or type(node).__name__ in ("Determiner", "Quantifier", "Amount"):
                pass
            case _:
                return False
    return True


def survey(instance: Instance, usage: Usage) -> None:
    """Records the instance's names and classes, as `Usage.survey` does for a parsed sentence."""
    for symbol in instance.symbols:
        if isinstance(symbol, Name):
            usage.names.add(symbol.text)
            usage.stated_names.add(symbol.text)
        else:
            usage.classes.add(symbol.predicate.word)


def is_plain(instance: Instance, usage: Usage) -> bool:
    """False if the subject is really a mass noun: "Water is a liquid", where the text also says "all water"."""
    subject = instance.symbols[0]
    return not isinstance(subject, Name) or subject.text not in usage.mass_nouns


def note(instance: Instance, vocabulary: Vocabulary) -> None:
    """Records the instance's symbols, as `Vocabulary.note` does for an interpreted sentence."""
    for word, symbol in zip(instance.words, instance.symbols, strict=True):
        if isinstance(symbol, Name):
            vocabulary.names[symbol] = vocabulary.names.get(symbol) or word
        elif vocabulary.predicates.get(symbol.predicate) != "noun":
            vocabulary.note_class(symbol.predicate, "noun")


class Template:
    """The premise of a frame's first sentence, with slots."""

    def __init__(self, premise: Premise, model: Instance) -> None:
        slots = {symbol: at for at, symbol in enumerate(model.symbols)}
        self._formula = _builder(premise.formula, slots)
        self._rounded = premise.rounded and _builder(premise.rounded, slots)
        self._notes = premise.assumptions
        self._taken = [
            (_builder(taken.formula, slots), taken.claim.replace(f'"{model.words[0].lower()}"', '"{}"'), taken.soft)
            for taken in premise.presuppositions
        ]

    def premise(
        self, line: tuple[str, int | None, str | None, str], instance: Instance, names: Mapping[Any, Name]
    ) -> Premise:
        """`names` holds what stands for each name that may be an alias."""
        symbols = [names.get(symbol, symbol) for symbol in instance.symbols] if names else instance.symbols
        subject = instance.words[0].lower()
        taken = tuple(
            [Presupposition(build(symbols), claim.format(subject), soft) for build, claim, soft in self._taken]
        )
        rounded = self._rounded(symbols) if self._rounded else None
        return Premise(line[0], line[1], self._formula(symbols), taken, self._notes, rounded, source=line[2])


def _builder(node: Any, slots: Mapping[Symbol, int]) -> Builder:
    """Compiles a formula into a function that rebuilds it with other symbols in the slots."""
    if isinstance(node, Atom | Name):
        return itemgetter(slots[node]) if node in slots else lambda _: node
    if type(node) is tuple:
        items = [_builder(part, slots) for part in node]
        return lambda symbols: tuple([item(symbols) for item in items])
    if not is_dataclass(node):
        return lambda _: node
    kind: Any = type(node)
    parts = [_builder(getattr(node, field.name), slots) for field in fields(node)]
    return lambda symbols: kind(*[part(symbols) for part in parts])
