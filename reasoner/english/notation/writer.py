"""Answers a theory in logic with formulas, wherever one in English gets sentences."""

from collections.abc import Iterable

from reasoner.english.notation.symbols import FormalVocabulary
from reasoner.english.reader import Reading
from reasoner.english.semantics.vocabulary import Vocabulary
from reasoner.english.writing.phrasebook import Forms, Phrase
from reasoner.english.writing.writer import Writer
from reasoner.logic.formulas import Atom, Formula, Name, Predicate, negate
from reasoner.logic.notation import printing
from reasoner.logic.notation.grammar import Malformed
from reasoner.logic.notation.parsing import parse
from reasoner.logic.notation.signature import Signature, arity
from reasoner.logic.notation.topics import without_topics
from reasoner.logic.premises import Premise
from reasoner.logic.structure import free_variables, hoist, symbols, units


class FormulaWriter(Writer):
    """A property is a formula in x."""

    def learn(self, premises: Iterable[Premise]) -> None:
        for premise in premises:
            predicates = (symbol for symbol in symbols(premise.formula) if isinstance(symbol, Predicate))
            classes = (Atom(predicate) for predicate in predicates if arity(predicate) == 1)
            for held in (*units(hoist(premise.formula)), *classes):
                if held not in self.phrases and free_variables(held) == {0}:
                    sides = (f"satisfies {_text(side)}" for side in (held, negate(held)))
                    self.phrases[held] = Phrase(*(Forms(words, words) for words in sides))

    def write(self, formula: Formula) -> str | None:
        """None for what has no text, such as a sentence letter that is said of a constant."""
        text = _text(formula)
        try:
            return text if without_topics(parse(text, Signature()).formula) == without_topics(formula) else None
        except Malformed:
            return None

    def name(self, name: Name) -> str:
        return name.text

    def label(self, held: Formula) -> str:
        return held.predicate.word if isinstance(held, Atom) and held.terms == (0,) else _text(held)


def writer_for(reading: Reading, vocabulary: Vocabulary) -> Writer:
    return (FormulaWriter if isinstance(vocabulary, FormalVocabulary) else Writer)(reading, vocabulary)


def _text(formula: Formula) -> str:
    return printing.write(formula, Signature())
