"""Reads the sentences of one text into premises, and questions about them.

Each sentence is parsed, the text is surveyed for how it uses its words, each sentence is interpreted in the discourse
so far, and when all that is referred to is known, each is lowered to a formula.
"""

from collections import ChainMap
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple

from reasoner.english import frames
from reasoner.english.lexicon.entries import Lexicon
from reasoner.english.lexicon.tokens import fold, spellings
from reasoner.english.semantics import drs
from reasoner.english.semantics.axioms import background
from reasoner.english.semantics.interpretation import Interpretation, Interpreter
from reasoner.english.semantics.lowering import Conventions
from reasoner.english.semantics.premises import premise_of, witnessed
from reasoner.english.semantics.usage import Usage
from reasoner.english.semantics.vocabulary import Vocabulary
from reasoner.english.syntax.clues import Clues
from reasoner.english.syntax.nodes import HowMany, Refusal
from reasoner.english.syntax.parser import MOST_CHARACTERS as MOST_CHARACTERS
from reasoner.english.syntax.parser import Parsed
from reasoner.english.writing.advice import misreading
from reasoner.english.writing.lookalikes import unanalysed_overlaps
from reasoner.errors import Misreading, Unreadable
from reasoner.logic.formulas import Formula, Name
from reasoner.logic.premises import Premise, Presupposition


class Line(NamedTuple):
    """A sentence and where it stands."""

    text: str
    number: int | None
    source: str | None = None


class Question(NamedTuple):
    """`reading` is that of the premises, with persons apart if the question needs it. A "how many" holds a `Share`."""

    premise: Premise
    reading: "Reading"
    how_many: bool
    caveats: list[str]
    vocabulary: Vocabulary  # with the question's own words


def parses(text: str) -> bool:
    """Whether the text is a statement by the grammar alone, with no last resort."""
    try:
        return Parsed(text, "Statement", Clues([spellings(text[:MOST_CHARACTERS])]), strictly=True).best is not None
    except (Refusal, RecursionError):
        return False


@dataclass(frozen=True)
class Reading:
    lines: tuple[Line, ...]
    meanings: tuple[Interpretation | frames.Instance, ...] = field(repr=False)
    interpreter: Interpreter = field(repr=False)
    vocabulary: Vocabulary = field(repr=False)
    conventions: Conventions = field(repr=False)
    stated: tuple[Premise, ...]
    background: tuple[Premise, ...]

    @property
    def usage(self) -> Usage:
        return self.interpreter.usage

    def question(self, text: str) -> Question:
        if (at := self._places.get(_wording(text))) is not None and self._hangs_on_its_place(at):
            repeated = replace(self.stated[at], text=text, line=None, source=None, rounded=None, strict=None, evidence=())
            return Question(repeated, self, False, [], self.vocabulary)
        meaning, own = self._interpret(text)
        vocabulary = self.vocabulary.joined(own)
        reading = self._with_persons_apart if vocabulary.persons_apart > self.conventions.persons_apart else self
        premise, aliases = reading._lowered(text, meaning, own)
        if (vocabulary := vocabulary.joined(own)) is not self.vocabulary:
            known = {one.formula for one in reading.background}
            axioms = background(vocabulary, self.usage, self.vocabulary.known_aliases | aliases, reading.stated)
            taken = (Presupposition(one.formula, one.text, background=True) for one in axioms if one.formula not in known)
            premise = replace(premise, presuppositions=(*taken, *premise.presuppositions))
        return Question(premise, reading, isinstance(meaning.tree, HowMany), unanalysed_overlaps(vocabulary), vocabulary)

    def formula_of(self, text: str) -> Formula | None:
        """What a sentence means here; None if it cannot be read."""
        try:
            return self._lowered(text, *self._interpret(text))[0].formula
        except Unreadable:
            return None

    def parsed(self, text: str) -> Parsed:
        return Parsed(text, "Question", self.usage.clues)

    @cached_property
    def _places(self) -> dict[str, int]:
        own = (at for at, meaning in enumerate(self.meanings) if isinstance(meaning, Interpretation))
        return {_wording(self.lines[at].text): at for at in own}

    def _hangs_on_its_place(self, at: int) -> bool:
        """The same words mean in a question what they meant as a premise, whatever has been said since."""
        meaning = self.meanings[at]
        return isinstance(meaning, Interpretation) and (meaning.is_anaphoric or bool(self.stated[at].evidence))

    @cached_property
    def _with_persons_apart(self) -> "Reading":
        flagged = Vocabulary(self.vocabulary.lexicon, persons={"person": None}, things={"thing": None})
        return _lower(self.lines, self.meanings, self.interpreter, self.vocabulary.joined(flagged))

    def _interpret(self, text: str) -> tuple[Interpretation, Vocabulary]:
        own = Vocabulary(self.vocabulary.lexicon, dimensions=dict(self.vocabulary.dimensions))
        try:
            return self.interpreter.ask(self.parsed(text), own), own
        except (Refusal, RecursionError) as error:
            raise Unreadable([misreading(Line(text, None), error, self.usage.clues, "Question")]) from None

    def _lowered(self, text: str, meaning: Interpretation, own: Vocabulary) -> tuple[Premise, dict[Name, set[Name]]]:
        fresh = [name for name in own.names if name.proper and name not in self.vocabulary.names]
        aliases = self.vocabulary.joined(own).aliases(fresh) if fresh else {}
        witnesses = {one: self.interpreter.witness(one) for one in meaning.antecedents if one not in self.conventions.constants}
        added: dict[drs.Term, Name] = {**{name: name._replace(proper=False) for name in aliases}, **witnesses}
        conventions = self.conventions._replace(constants=ChainMap(added, self.conventions.constants))  # type: ignore[arg-type]
        try:
            premise = premise_of(Line(text, None), meaning, conventions if added else self.conventions, own)
        except Refusal as error:
            raise Unreadable([misreading(Line(text, None), error, self.usage.clues, "Question")]) from None
        for at in sorted({one.sentence for one in witnesses}):
            earlier = self.meanings[at]
            assert isinstance(earlier, Interpretation)
            taken = witnessed(self.stated[at], premise_of(self.lines[at], earlier, conventions, own))
            premise = replace(premise, presuppositions=(taken, *premise.presuppositions))
        return premise, aliases


def _wording(text: str) -> str:
    return " ".join(map(fold, spellings(text[:MOST_CHARACTERS]))).rstrip(" .!")


def read(given: Iterable[Line], thresholds: Mapping[str, Fraction], lexicon: Lexicon) -> Reading:
    """Raises `Unreadable` with every sentence that cannot be read. `given` is gone through once for each step."""
    lines = tuple(given)
    spelled = [spellings(line.text[: MOST_CHARACTERS + 1]) for line in given]
    usage, vocabulary = Usage(lexicon, Clues(spelled)), Vocabulary(lexicon)
    interpreter, shared = Interpreter(usage, thresholds), frames.Frames(usage, thresholds)
    failures: dict[int, Exception] = {}
    found: list[Any] = []
    for at, line in enumerate(given):
        try:
            found.append(shared.instance(line.text, spelled[at]) or Parsed(line.text, "Premise", usage.clues))
        except (Refusal, RecursionError) as error:
            failures[at] = error
            found.append(None)
    usage.survey(one.best for one in found if type(one) is Parsed and one.best is not None)
    for at, _ in enumerate(given):
        try:
            if type(found[at]) is Parsed:
                found[at] = interpreter.tell(found[at], at, vocabulary)
            elif found[at] is not None:
                found[at].note(vocabulary)
                interpreter.skip(at, found[at].text)
        except (Refusal, RecursionError) as error:
            failures[at] = error
    if failures:
        problems: list[Misreading] = [
            misreading(line, failures[at], usage.clues, "Premise") for at, line in enumerate(given) if at in failures
        ]
        raise Unreadable(problems)
    return _lower(lines, tuple(found), interpreter, vocabulary)


def _lower(
    lines: Sequence[Line],
    meanings: tuple[Interpretation | frames.Instance, ...],
    interpreter: Interpreter,
    vocabulary: Vocabulary,
) -> Reading:
    aliases = vocabulary.known_aliases
    picked = [one for meaning in meanings if type(meaning) is Interpretation for one in meaning.antecedents]
    constants: dict[drs.Term, Name] = {one: interpreter.witness(one) for one in picked}
    constants |= {name: name._replace(proper=False) for name in aliases}
    conventions = Conventions(vocabulary.persons_apart, constants, vocabulary.quantified)
    stated = []
    for line, meaning in zip(lines, meanings, strict=True):
        try:
            if isinstance(meaning, Interpretation):
                stated.append(premise_of(line, meaning, conventions, vocabulary))
            else:
                stated.append(meaning.premise(line, conventions))
        except (Refusal, RecursionError) as error:
            raise Unreadable([misreading(line, error, interpreter.usage.clues, "Premise")]) from None
    axioms = background(vocabulary, interpreter.usage, aliases, stated)
    return Reading(tuple(lines), meanings, interpreter, vocabulary, conventions, tuple(stated), tuple(axioms))
