"""Reads a text with formulas in it, and questions that are formulas. A formula presupposes nothing."""

import re
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, fields, replace
from typing import Any, NamedTuple

from reasoner.english.listings import SOMEONE, Listing
from reasoner.english.notation.lines import is_formula_line, looks_like_formula
from reasoner.english.notation.symbols import FormalVocabulary, TextSignature, signature_of
from reasoner.english.reader import Line, Question, ReadText
from reasoner.english.semantics.axioms import background
from reasoner.english.semantics.interpretation import Interpretation
from reasoner.english.semantics.steps import implication
from reasoner.english.semantics.vocabulary import Vocabulary
from reasoner.english.syntax.parser import Parsed
from reasoner.errors import Misreading, Unreadable
from reasoner.logic.formulas import TRUE, Formula, Name, Not, Predicate, Same, Share, Some, Standard, both
from reasoner.logic.notation.grammar import Malformed
from reasoner.logic.notation.parsing import Statement, parse, parse_property, parse_question
from reasoner.logic.notation.signature import WORLD, Signature, arity
from reasoner.logic.notation.topics import without_topics
from reasoner.logic.premises import Premise, Presupposition, StatedChance
from reasoner.logic.structure import Node, Symbol, children, counts_individuals, map_terms, symbols, walk
from reasoner.session import Session

_WHO = re.compile(r"(?:who|which)\s+(?=\S)", re.IGNORECASE)
_MAY_BE_ONE = "two constants may name one individual, unless the premises rule that out"


class Written(NamedTuple):
    """A formula, and its place among the lines of the text."""

    position: int
    line: Line
    statement: Statement


@dataclass(frozen=True)
class MixedReading(ReadText):
    """`english` is the reading of the sentences alone. They make no reference to a formula, as by a pronoun."""

    english: ReadText = field(repr=False)
    written: tuple[Written, ...] = field(repr=False)

    def question(self, text: str) -> Question:
        """A word that only formulas had is the question's word of the same spelling."""
        asked = super().question(text)
        known = self.vocabulary.predicates
        used = _symbols(formulas_of(formula.statement for formula in self.written))
        own = [symbol for symbol in used if isinstance(symbol, Predicate) and symbol not in known]
        fresh = [predicate for predicate in asked.vocabulary.predicates if predicate not in known] if own else []
        is_namesake = TextSignature(Vocabulary(self.vocabulary.lexicon)).is_namesake
        taken = [
            Presupposition(
                both(implication(first, second, slots=first.slots), implication(second, first, slots=second.slots)),
                f'the question\'s "{second.word}" is the formulas\' "{first.word}"',
                background=True,
            )
            for first in own
            for second in fresh
            if first != second and is_namesake(first, second)
        ]
        return asked._replace(premise=replace(asked.premise, presuppositions=(*taken, *asked.premise.presuppositions)))

    def parsed(self, text: str) -> Parsed:
        """A formula has no words, and so no tree."""
        is_written = is_formula(self, text) or any(text == formula.line.text for formula in self.written)
        return super().parsed("" if is_written else text)

    def with_words(self, further: Vocabulary, *, lower: bool = True) -> ReadText:
        english = self.english.with_words(further, lower=lower)
        if not lower:
            return replace(self, english=english, vocabulary=english.vocabulary)
        # A table's template may bring a word that a formula has.
        signature = signature_of(english.vocabulary, formulas_of(english.stated))
        return _mixed(english, [Written(at, line, parse(line.text, signature)) for at, line, _ in self.written])

    def _lowered(self, text: str, meaning: Interpretation, own: Vocabulary) -> tuple[Premise, dict[Name, set[Name]]]:
        return self.english._lowered(text, meaning, own)  # the discourse numbers only its own sentences


def read(
    lines: Sequence[Line], read_english: Callable[[Sequence[Line]], ReadText], session: Session, *, is_logic: bool
) -> ReadText:
    """Raises `Unreadable` with every sentence and formula that cannot be read."""
    formulas = [(at, line) for at, line in enumerate(lines) if is_logic or is_formula_line(line)]
    if not (formulas or is_logic):
        return read_english(lines)
    misreadings: list[Misreading] = []
    try:
        english = read_english([line for line in lines if not (is_logic or is_formula_line(line))])
    except Unreadable as error:
        english, misreadings = read_english([]), list(error.misreadings)
    if is_logic:
        english = replace(english, vocabulary=FormalVocabulary(english.vocabulary.lexicon))
    signature, written = signature_of(english.vocabulary, formulas_of(english.stated)), []
    for at, line in formulas:
        session.check()
        try:
            written.append(Written(at, line, parse(line.text, signature)))
        except Malformed as fault:
            misreadings.append(_misreading(line, fault))
    if misreadings:
        raise Unreadable(sorted(misreadings, key=lambda misreading: (misreading.source or "", misreading.line or 0)))
    stated = list(formulas_of(formula.statement for formula in written))
    if is_logic:
        return _mixed(replace(english, vocabulary=_with_symbols(english.vocabulary, stated)), written)
    return _mixed(english.with_words(_added_by(stated, english.vocabulary, signature, are_premises=True)), written)


def is_formula(reading: ReadText, question: str) -> bool:
    return isinstance(reading.vocabulary, FormalVocabulary) or looks_like_formula(_without_who(question))


def question(text: str, reading: ReadText, vocabulary: Vocabulary) -> Question | Listing:
    """A formula, a share or a chance; or "who" and a formula with one free variable."""
    signature, is_who = signature_of(vocabulary, formulas_of(reading.stated)), bool(_WHO.match(text))
    try:
        held = parse_property(_without_who(text), signature) if is_who else TRUE
        statement = Statement(map_terms(held, {0: SOMEONE})) if is_who else parse_question(text, signature)
    except Malformed as fault:
        raise Unreadable([_misreading(Line(text, None), fault)]) from None
    stated, known = [held if is_who else statement.formula, statement.given], reading.vocabulary
    renamed = dict(reading.conventions.constants)
    if isinstance(known, FormalVocabulary):
        own = _with_symbols(known, stated)
        is_counted = any(map(counts_individuals, (*stated, *(premise.formula for premise in reading.stated))))
        caveats = [_MAY_BE_ONE] * (is_counted and len(own.names) > 1)
    else:
        own = known.joined(_added_by(stated, known, signature, are_premises=False))
        fresh = [name for name in own.names if name.proper and name not in vocabulary.names]
        aliases = vocabulary.joined(own).aliases(fresh) if fresh else {}
        renamed |= {name: name._replace(proper=False) for name in aliases}
        caveats = list(unknown_words(stated, {*vocabulary.predicates, *_symbols(formulas_of(reading.stated))}))
    formula, given, held = (map_terms(part, renamed) for part in (statement.formula, statement.given, held))
    taken = [Presupposition(given, "its condition holds", supposed=True)] * (given != TRUE)
    if statement.asks_share and isinstance(formula, Share):
        taken.append(Presupposition(Some(formula.subject), "its class is not empty"))
    reading = (
        reading if isinstance(reading, MixedReading) else MixedReading(**_fields(reading), english=reading, written=())
    )
    asked = Question(Premise(text, None, formula, tuple(taken)), reading, statement.asks_share, caveats, own)
    return Listing(text, asked, TRUE, held) if is_who else asked


def constants(asked: Question) -> dict[Name, str]:
    """Of a theory in logic and a question, each with its spelling."""
    return {name: name.text for name in asked.vocabulary.names}


def unknown_words(formulas: Iterable[Formula], known: Container[Symbol]) -> Iterator[str]:
    """A warning for each predicate that may have been meant as one of the `known`."""
    for symbol in _symbols(formulas):
        if isinstance(symbol, Predicate) and symbol not in known:
            places = f"{arity(symbol)} argument{'s' * (arity(symbol) != 1)}"
            yield f'no sentence has a word "{symbol.word}" with {places}'


def _without_who(text: str) -> str:
    """With the rest in its place, for the sake of a caret."""
    return " " * found.end() + text[found.end() :] if (found := _WHO.match(text)) else text


def _misreading(line: Line, fault: Malformed) -> Misreading:
    return Misreading(line.text, line.number, fault.offset, fault.reason, fault.advice, line.source)


def formulas_of(statements: Iterable[Statement | Premise]) -> Iterator[Formula]:
    for statement in statements:
        yield statement.formula
        yield from (side for chance in statement.chances for side in (chance.event, chance.given))


def _symbols(formulas: Iterable[Formula]) -> dict[Symbol, None]:
    return dict.fromkeys(symbol for formula in formulas for symbol in symbols(formula))


def _with_symbols(vocabulary: Vocabulary, formulas: Sequence[Formula]) -> Vocabulary:
    used = _symbols(formulas)
    return replace(
        vocabulary,
        predicates=vocabulary.predicates | {symbol: "symbol" for symbol in used if isinstance(symbol, Predicate)},
        names=vocabulary.names | {symbol: "" for symbol in used if isinstance(symbol, Name) and symbol != WORLD},
    )


def _added_by(
    formulas: Sequence[Formula], known: Vocabulary, signature: Signature, *, are_premises: bool
) -> Vocabulary:
    """What the reader must know of formulas. Their predicates are left out, since no lexicon speaks for those."""
    nodes = [node for formula in formulas for node in walk(formula)]
    names = (symbol for symbol in _symbols(formulas) if isinstance(symbol, Name))
    stated = formulas if are_premises else ()
    return Vocabulary(
        known.lexicon,
        names={name: signature.spelling(name).replace("_", " ") for name in names if name.proper},
        identified={pair: None for formula in stated for pair in _equations(without_topics(formula), affirmed=True)},
        counts={"": None} if any(map(counts_individuals, formulas)) else {},
        standards={node: None for node in nodes if isinstance(node, Standard)},
    )


def _equations(node: Node, *, affirmed: bool) -> Iterator[tuple[Name, Name]]:
    """The names that a formula says are one, or may be."""
    if affirmed and isinstance(node, Same) and isinstance(node.left, Name) and isinstance(node.right, Name):
        yield node.left, node.right
    for child in children(node):
        yield from _equations(child, affirmed=affirmed != isinstance(node, Not))


def _fields(reading: ReadText) -> dict[str, Any]:
    return {entry.name: getattr(reading, entry.name) for entry in fields(ReadText)}


def _mixed(english: ReadText, written: Sequence[Written]) -> MixedReading:
    renamed = english.conventions.constants

    def named(formula: Formula) -> Formula:
        return map_terms(formula, renamed) if renamed else formula

    rows: list[tuple[Line, Any, Premise]] = list(zip(english.lines, english.meanings, english.stated, strict=True))
    for position, line, statement in written:
        chances = tuple(StatedChance(named(event), named(given), *span) for event, given, *span in statement.chances)
        premise = Premise(line.text, line.number, named(statement.formula), chances=chances, source=line.source)
        rows.insert(position, (line, statement, premise))
    lines, meanings, stated = zip(*rows, strict=True) if rows else ((), (), ())
    vocabulary, axioms = english.vocabulary, []
    if not isinstance(vocabulary, FormalVocabulary):
        axioms = background(vocabulary, english.usage, vocabulary.known_aliases, stated)
    own: dict[str, Any] = {"lines": lines, "meanings": meanings, "stated": stated, "background": tuple(axioms)}
    return MixedReading(**_fields(english) | own, english=english, written=tuple(written))
