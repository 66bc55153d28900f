"""Answers a theory in logic with formulas, wherever one in English gets sentences."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from reasoner.english.notation.lines import looks_like_formula
from reasoner.english.notation.reading import MixedReading
from reasoner.english.notation.symbols import FormalVocabulary, signature_of
from reasoner.english.reader import ReadText
from reasoner.english.semantics.vocabulary import Vocabulary
from reasoner.english.writing.describe import Describer
from reasoner.english.writing.phrasebook import Forms, Phrase
from reasoner.english.writing.writer import Writer
from reasoner.errors import BadInput
from reasoner.logic.formulas import TRUE, Atom, Exceeds, Formula, Name, Not, Predicate, negate
from reasoner.logic.notation import printing
from reasoner.logic.notation.grammar import Malformed
from reasoner.logic.notation.parsing import parse, parse_property
from reasoner.logic.notation.signature import Signature, arity
from reasoner.logic.notation.topics import without_topics
from reasoner.logic.premises import Premise
from reasoner.logic.structure import Node, free_variables, hoist, map_terms, symbols, units, walk


class FormulaDescriber(Describer):
    """A property is a formula in x."""

    def sentence(self, formula: Formula) -> str:
        spelled = {name: Name(self.name(name)) for name in symbols(formula) if isinstance(name, Name)}
        return printing.write(map_terms(formula, spelled), Signature())

    def clause(self, formula: Formula) -> str:
        return self.sentence(formula)

    def individual(self, held: Formula, determiner: str = "") -> str:
        if held == TRUE:
            return f"{determiner or 'some'}thing"
        return f"{determiner or 'an'} x such that {self.sentence(held)}"

    def property(self, held: Formula, others: Sequence[str] = ()) -> str:
        match held:
            case Atom(predicate, (0,)) | Not(Atom(predicate, (0,))) if arity(predicate):
                return f"is {'not ' * isinstance(held, Not)}{predicate.word}"
        return f"satisfies {self.sentence(map_terms(held, dict(enumerate(map(Name, others), 1))))}"

    def name(self, name: Name) -> str:
        return self._vocabulary.names.get(name) or name.text


class FormulaWriter(Writer):
    def __init__(self, reading: ReadText, vocabulary: Vocabulary) -> None:
        super().__init__(reading, vocabulary)
        self.describer = FormulaDescriber(vocabulary)

    def learn(self, premises: Iterable[Premise]) -> None:
        for premise in premises:
            predicates = (symbol for symbol in symbols(premise.formula) if isinstance(symbol, Predicate))
            classes = (Atom(predicate) for predicate in predicates if arity(predicate) == 1)
            for held in (*_properties(premise), *classes):
                if held not in self.phrases:
                    self.phrases[held] = _phrase(*map(self.describer.property, (held, negate(held))))

    def write(self, formula: Formula) -> str | None:
        """None for what has no text, such as a sentence letter that is said of a constant."""
        text = self.describer.sentence(formula)
        try:
            return text if without_topics(parse(text, Signature()).formula) == without_topics(formula) else None
        except Malformed:
            return None

    def subject_called(self, about: str) -> Name | Formula:
        """A constant, a predicate of one argument, or a formula with one free variable."""
        vocabulary, signature = self.reading.vocabulary, Signature()
        known = {*vocabulary.predicates, *vocabulary.names}
        text = about.strip() if isinstance(about, str) else ""
        if signature.constant(text) in known:
            return signature.constant(text)
        for attempt in (text, f"{text}(x)"):
            with suppress(Malformed):
                held = parse_property(attempt, signature)
                if all(isinstance(part, str) or part in known for part in symbols(held)):
                    return held
        raise BadInput(f"the premises have no constant, predicate or property {about!r}")

    def label(self, held: Formula) -> str:
        return held.predicate.word if isinstance(held, Atom) and held.terms == (0,) else self.describer.sentence(held)


class MixedWriter(Writer):
    """What a formula says with symbols of its own stays a formula, and so do amounts, which it can mix freely."""

    def learn(self, premises: Iterable[Premise]) -> None:
        listed = list(premises)
        super().learn(listed)
        for premise in (premise for premise in listed if looks_like_formula(premise.text)):
            for held in _properties(premise):
                if held not in self.phrases and not all(map(self._has_words, walk(held))):
                    signature = signature_of(self.reading.vocabulary, [held])
                    sides = (printing.write(side, signature) for side in (held, negate(held)))
                    self.phrases[held] = _phrase(*(f"satisfies {side}" for side in sides))

    def label(self, held: Formula) -> str:
        return super().label(held).removeprefix("satisfies ")

    def _has_words(self, node: Node) -> bool:
        is_known = not isinstance(node, Atom) or node.predicate in self.reading.vocabulary.predicates
        return is_known and not isinstance(node, Exceeds)


def writer_for(reading: ReadText, vocabulary: Vocabulary) -> Writer:
    if isinstance(vocabulary, FormalVocabulary):
        return FormulaWriter(reading, vocabulary)
    return (MixedWriter if isinstance(reading, MixedReading) else Writer)(reading, vocabulary)


def _properties(premise: Premise) -> list[Formula]:
    return [held for held in units(hoist(premise.formula)) if free_variables(held) == {0}]


def _phrase(affirmed: str, denied: str) -> Phrase:
    return Phrase(Forms(affirmed, affirmed), Forms(denied, denied))
