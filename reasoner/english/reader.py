"""Reads the sentences of one text into premises, and questions about them.

Each sentence is parsed, the text is surveyed for how it uses its words, each sentence is interpreted in the discourse
so far, and when all that is referred to is known, each is lowered to a formula.
"""

from collections import ChainMap
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple, TypeAlias, TypeVar

from reasoner.english import closures, frames
from reasoner.english.chance_tables import Rows
from reasoner.english.lexicon.entries import Lexicon
from reasoner.english.lexicon.tokens import CLOSED, fold, spellings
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

_LOOK_BACK = frozenset("he she it they his her its their this these such".split())
T = TypeVar("T")
Meaning: TypeAlias = Interpretation | frames.Instance


class Line(NamedTuple):
    """A sentence and where it stands."""

    text: str
    number: int | None
    source: str | None = None
    label: str = ""  # such as "REQ-12"


class Question(NamedTuple):
    """A question that has been read. If it asks `how_many`, its formula is a `Share`.

    `reading` is that of the premises, lowered again if the question is the first to tell persons from things.
    """

    premise: Premise
    reading: "ReadText"
    how_many: bool
    caveats: list[str]
    vocabulary: Vocabulary  # with the question's own words
    meaning: Interpretation | None = None
    parsed: Parsed | None = None


def parses(text: str) -> bool:
    """Whether the text is a statement by the grammar alone, with no last resort."""
    if text.istitle() and text[-1].isalpha() and CLOSED.isdisjoint(text.lower().split()):
        return False  # "Site Rules" is a heading, whatever else it could be
    try:
        return Parsed(text, "Statement", Clues([spellings(text[:MOST_CHARACTERS])]), strictly=True).best is not None
    except (Refusal, RecursionError):
        return False


@dataclass(frozen=True)
class ReadText:
    lines: tuple[Line, ...]
    meanings: tuple[Meaning, ...] = field(repr=False)
    models: Mapping[int, frames.Instance] = field(repr=False)  # the first sentence in each frame
    interpreter: Interpreter = field(repr=False)
    vocabulary: Vocabulary = field(repr=False)
    conventions: Conventions = field(repr=False)
    stated: tuple[Premise, ...]
    background: tuple[Premise, ...]

    @property
    def usage(self) -> Usage:
        return self.interpreter.usage

    @cached_property
    def doubtful(self) -> list[Premise]:
        """The premises that could be meant in a stronger or another way."""
        return [
            premise
            for premise in self.stated
            if premise.readings or (premise.exclusive, premise.strict, premise.general) != (None,) * 3
        ]

    def question(self, text: str) -> Question:
        # The same words mean in a question what they meant as a premise, whatever has been said since.
        if (at := self._places.get(_wording(text))) is not None:
            repeated = replace(
                self.stated[at],
                text=text,
                line=None,
                source=None,
                label="",
                rounded=None,
                strict=None,
                evidence=(),
                chances=(),
            )
            return Question(repeated, self, False, [], self.vocabulary)
        parsed = self.parsed(text)
        meaning, own = self._interpret(parsed)
        vocabulary = self.vocabulary.joined(own)
        reading = self.with_persons_apart if vocabulary.persons_apart > self.conventions.persons_apart else self
        premise, aliases = reading._lowered(text, meaning, own)
        if (vocabulary := vocabulary.joined(own)) is not self.vocabulary:
            known = {axiom.formula for axiom in reading.background}
            axioms = background(vocabulary, self.usage, self.vocabulary.known_aliases | aliases, reading.stated)
            taken = (
                Presupposition(axiom.formula, axiom.text, background=True)
                for axiom in axioms
                if axiom.formula not in known
            )
            premise = replace(premise, presuppositions=(*taken, *premise.presuppositions))
        how_many = isinstance(meaning.tree, HowMany)
        return Question(premise, reading, how_many, unanalysed_overlaps(vocabulary), vocabulary, meaning, parsed)

    def formula_of(self, text: str) -> Formula | None:
        """What a sentence means here; None if it cannot be read."""
        try:
            return self._lowered(text, *self._interpret(self.parsed(text)))[0].formula
        except Unreadable:
            return None

    def reworded(
        self, parsed: Parsed, change: Callable[[Any], Any] | None = None
    ) -> tuple[Premise, Interpretation] | None:
        """A question with its syntax tree changed; None if it then has no meaning."""
        try:
            meaning, own = self._interpret(parsed, change)
            return self._lowered(parsed.text, meaning, own)[0], meaning
        except Unreadable:
            return None

    def parsed(self, text: str) -> Parsed:
        try:
            return Parsed(text, "Question", self.usage.clues)
        except (Refusal, RecursionError) as error:
            raise self._unreadable(text, error) from None

    def once(self, work: Callable[["ReadText"], T]) -> T:
        """Caches `work(self)`, so that all questions about these premises share the result."""
        if work not in self._found:
            self._found[work] = work(self)
        found: T = self._found[work]
        return found

    @cached_property
    def _found(self) -> dict[object, Any]:
        return {}

    @cached_property
    def _places(self) -> dict[str, int]:
        own = (at for at, meaning in enumerate(self.meanings) if isinstance(meaning, Interpretation))
        return {_wording(self.lines[at].text): at for at in own}

    @cached_property
    def with_persons_apart(self) -> "ReadText":
        """The premises lowered again, with "everyone" ranging over persons only."""
        flagged = Vocabulary(self.vocabulary.lexicon, persons={"person": None}, things={"thing": None})
        return self.with_words(flagged)

    def with_words(self, further: Vocabulary, *, lower: bool = True) -> "ReadText":
        """The reading with more vocabulary. With `lower`, its formulas are rebuilt to take account of that."""
        if (vocabulary := self.vocabulary.joined(further)) is self.vocabulary or not lower:
            return replace(self, vocabulary=vocabulary)
        return _lower(self.lines, self.meanings, self.models, self.interpreter, vocabulary)

    def _interpret(
        self, parsed: Parsed, change: Callable[[Any], Any] | None = None
    ) -> tuple[Interpretation, Vocabulary]:
        known = self.vocabulary
        own = Vocabulary(known.lexicon, dimensions=dict(known.dimensions), durations=dict(known.durations))
        try:
            return self.interpreter.ask(parsed, own, change), own
        except (Refusal, RecursionError) as error:
            raise self._unreadable(parsed.text, error) from None

    def _unreadable(self, question: str, error: Exception) -> Unreadable:
        return Unreadable([misreading(Line(question, None), error, self.usage.clues, "Question")])

    def _lowered(self, text: str, meaning: Interpretation, own: Vocabulary) -> tuple[Premise, dict[Name, set[Name]]]:
        fresh = [name for name in own.names if name.proper and name not in self.vocabulary.names]
        aliases = self.vocabulary.joined(own).aliases(fresh) if fresh else {}
        earlier_ones = [referent for referent in meaning.antecedents if referent not in self.conventions.constants]
        witnesses: dict[drs.Term, Name] = {referent: self.interpreter.witness(referent) for referent in earlier_ones}
        added: dict[drs.Term, Name] = {**{name: name._replace(proper=False) for name in aliases}, **witnesses}
        conventions = self.conventions._replace(constants=ChainMap(added, self.conventions.constants))  # type: ignore[arg-type]
        try:
            premise = premise_of(Line(text, None), meaning, conventions if added else self.conventions, own)
        except Refusal as error:
            raise self._unreadable(text, error) from None
        for at in sorted({referent.sentence for referent in earlier_ones}):
            earlier = self.meanings[at]
            if not isinstance(earlier, Interpretation):
                earlier = self.interpreter.alone(at, self.lines[at].text)[0]
            taken = witnessed(self.stated[at], premise_of(self.lines[at], earlier, conventions, own))
            premise = replace(premise, presuppositions=(taken, *premise.presuppositions))
        return premise, aliases


def _wording(text: str) -> str:
    return " ".join(map(fold, spellings(text[:MOST_CHARACTERS]))).rstrip(" .!")


def read(given: Iterable[Line], thresholds: Mapping[str, Fraction], lexicon: Lexicon) -> ReadText:
    """Raises `Unreadable` with every sentence that cannot be read. `given` is gone through once for each step."""
    spelled = [spellings(line.text[: MOST_CHARACTERS + 1]) for line in given]
    usage, vocabulary = Usage(lexicon, Clues(spelled)), Vocabulary(lexicon)
    interpreter, shared = Interpreter(usage, thresholds), frames.Frames(usage)
    failures: dict[int, Exception] = {}
    parsed: dict[int, Parsed] = {}
    instances: dict[int, frames.Instance] = {}
    tables, rows = Rows(interpreter), {}
    for at, line in enumerate(given):
        if row := tables.row(line.text, spelled[at]):
            rows[at] = row
            continue
        instance = shared.instance(at, spelled[at])
        if instance and instance.model in instances:
            instances[at] = instance
            frames.survey(instance, usage)
            continue
        try:
            parsed[at] = Parsed(closures.without_other(line.text) or line.text, "Premise", usage.clues)
        except (Refusal, RecursionError) as error:
            failures[at] = error
        if instance and instance.model == at and at in parsed and frames.is_categorical(parsed[at]):
            instances[at] = instance
    usage.survey([*tables.trees, *(sentence.best for sentence in parsed.values() if sentence.best is not None)])
    meanings: list[Meaning] = []
    for at, line in enumerate(given):
        instance = instances.get(at)
        if (
            instance
            and at not in parsed
            and all(frames.is_plain(member, usage) for member in (instance, instances[instance.model]))
        ):
            frames.note(instance, vocabulary)
            interpreter.skip(at, line.text)
            meanings.append(instance)
        elif at in rows and (meaning := tables.meaning(rows[at], at, vocabulary)):
            meanings.append(meaning)
        elif at not in failures:
            try:
                meanings.append(
                    interpreter.tell(parsed.get(at) or Parsed(line.text, "Premise", usage.clues), at, vocabulary)
                )
            except (Refusal, RecursionError) as error:
                failures[at] = error
    if failures:
        raise Unreadable(
            [misreading(line, failures[at], usage.clues, "Premise") for at, line in enumerate(given) if at in failures]
        )
    interpreter.catch_up()
    models = {at: instance for at, instance in instances.items() if at == instance.model}
    return _lower(given, tuple(meanings), models, interpreter, vocabulary)


def read_what_can_be(
    given: Sequence[Line], read_all: Callable[[Sequence[Line]], ReadText]
) -> tuple[ReadText, list[Misreading]]:
    """Goes on without the sentences that cannot be read, and without those that would take a pronoun from one."""
    left_out: list[Misreading] = []
    while True:
        try:
            return read_all(given), sorted(left_out, key=lambda failure: (failure.source or "", failure.line or 0))
        except Unreadable as error:
            failed = {(failure.text, failure.line, failure.source): failure for failure in error.misreadings}
            kept: list[Line] = []
            is_after_gap = False
            for line in given:
                reason = failed.get(line[:3])
                if reason is None and is_after_gap and _looks_back(line.text):
                    advice = "Repeat the name or the noun."
                    reason = Misreading(
                        line.text, line.number, 0, "this refers to a sentence that is not read", advice, line.source
                    )
                left_out += filter(None, [reason])
                kept += [line] * (reason is None)
                is_after_gap = reason is not None
            if len(kept) == len(given):
                raise
            given = kept


def _looks_back(text: str) -> bool:
    """Whether it begins with an anaphor. "This Code" is none: it names the document itself."""
    first, second, *_ = *text.split(maxsplit=2), "", ""
    return fold(first) in _LOOK_BACK and not (fold(first) in ("this", "these") and second.istitle())


def _lower(
    lines: Iterable[Line],
    meanings: tuple[Meaning, ...],
    models: Mapping[int, frames.Instance],
    interpreter: Interpreter,
    vocabulary: Vocabulary,
) -> ReadText:
    aliases = vocabulary.known_aliases
    picked = [referent for meaning in meanings if type(meaning) is Interpretation for referent in meaning.antecedents]
    looked_back_to = {referent.sentence for referent in picked}
    constants: dict[drs.Term, Name] = {referent: interpreter.witness(referent) for referent in picked}
    constants |= {name: name._replace(proper=False) for name in aliases}
    conventions = Conventions(vocabulary.persons_apart, constants, vocabulary.quantified)
    templates: dict[int, frames.Template] = {}
    stated = []
    for at, (line, meaning) in enumerate(zip(lines, meanings, strict=True)):
        if isinstance(meaning, frames.Instance):
            if at not in looked_back_to:
                if meaning.model not in templates:
                    model = meanings[meaning.model]
                    assert isinstance(model, Interpretation)
                    premise = premise_of(line, model, conventions._replace(constants={}), vocabulary)
                    templates[meaning.model] = frames.Template(premise, models[meaning.model])
                stated.append(templates[meaning.model].premise(line, meaning, constants))
                continue
            meaning = interpreter.alone(at, line.text)[0]
        try:
            premise = premise_of(line, meaning, conventions, vocabulary)
            stated.append(closures.closing(premise) if closures.without_other(line.text) else premise)
        except (Refusal, RecursionError) as error:
            raise Unreadable([misreading(line, error, interpreter.usage.clues, "Premise")]) from None
    lines = tuple(lines)
    stated = [replace(own, label=line.label) if line.label else own for own, line in zip(stated, lines, strict=True)]
    axioms = background(vocabulary, interpreter.usage, aliases, stated)
    return ReadText(lines, meanings, models, interpreter, vocabulary, conventions, tuple(stated), tuple(axioms))
