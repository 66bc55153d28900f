"""A theory: English to formulas, formulas to a verdict, and what is left open to a probability."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import nullcontext
from copy import copy
from dataclasses import dataclass, replace
from functools import cached_property, partial
from os import PathLike
from typing import TYPE_CHECKING, Any, Self

import networkx as nx

from reasoner.answers import ask, check, explain, export, graph, read
from reasoner.answers.ask import Answer, ShareAnswer
from reasoner.answers.check import Report
from reasoner.answers.compare import Comparison, Version, compare
from reasoner.answers.consequences import listing
from reasoner.answers.consequences.listing import Consequences
from reasoner.answers.display import MOST_DISPLAYED, Section, ShownList, ShownTuple, and_more, as_html
from reasoner.answers.missing import NeedsAnswer, missing
from reasoner.answers.read import Reading
from reasoner.answers.who import WhoAnswer
from reasoner.documents import theories
from reasoner.documents.document import Coverage, Document, Passage
from reasoner.documents.facts import from_records
from reasoner.english import listings, reader
from reasoner.english.lexicon.entries import Lexicon
from reasoner.english.lexicon.quantifiers import THRESHOLDS
from reasoner.english.listings import Listing
from reasoner.english.notation import reading as notation
from reasoner.english.notation.writer import writer_for
from reasoner.english.reader import Line, Question
from reasoner.english.tables.facts import Facts
from reasoner.english.writing.writer import Writer
from reasoner.errors import BadInput, Inconsistent, OutOfTime, Undecided
from reasoner.logic.analysis import closure, consistency
from reasoner.logic.analysis.consistency import Accepted, Conflict
from reasoner.logic.analysis.questions import Verdict, setting_of, verdict
from reasoner.logic.premises import Premise
from reasoner.session import Session, Watcher, without_collection
from reasoner.settings import Settings, require_count, timeout_of

if TYPE_CHECKING:
    from reasoner.answers.sample import Worlds

_NO_VERDICT = '"how many", "who" and "which" have no verdict; use share(), who() or respond()'
_MANY_PREMISES = 1000
_LEAST_READING_TIME = 1.0  # seconds; the first sentence has to load the lexicon


class Theory:
    """Premises in English or logic, as a list or one text. The keywords are those of `Settings`, and `preset`.

    >>> theory = Theory(["Every violinist is a musician.", "John is a violinist."])
    >>> print(theory.ask("John is a musician.").verdict)
    entailed
    """

    def __init__(self, premises: str | Iterable[str] | theories.File = (), **settings: Any) -> None:
        timeout = timeout_of(settings)
        session = Session(max(timeout, _LEAST_READING_TIME))
        try:
            source = theories.gather(premises, session, settings.get("language"))
            self._settings = Settings.of(source.settings, settings, known_thresholds=THRESHOLDS)
            if source.tables:
                self._require_english()
            self._use(Facts(self._read(source, session), source.tables, session))
        except OutOfTime:
            raise Undecided(f"the premises could not be read within the timeout of {timeout:g} s") from None
        self._document: Document = source

    def _read(self, source: Document, session: Session) -> reader.ReadText:
        def read_english(lines: Sequence[Line]) -> reader.ReadText:
            return reader.read(_Timed(lines, session), self._settings.thresholds, Lexicon(self._settings.lexicon))

        def read_all(lines: Sequence[Line]) -> reader.ReadText:
            return notation.read(lines, read_english, session, is_logic=self._is_logic)

        if self._settings.unread == "error":
            return read_all(source.sentences)
        text, left_out = reader.read_what_can_be(source.sentences, read_all)
        source.refuse(left_out)
        return text

    @property
    def _is_logic(self) -> bool:
        return self._settings.language == "logic"

    def _require_english(self) -> None:
        if self._is_logic:
            raise BadInput("a table's template is English, so its theory must be too; that can have formulas as lines")

    def _writer(self) -> Writer:
        return writer_for(self._reading, self._facts.vocabulary)

    def _use(self, facts: Facts) -> None:
        self._facts, self._reading = facts, facts.reading
        self._given: dict[object, list[Premise]] = {}
        self._checked: dict[object, Accepted | Conflict] = {}
        vars(self).pop("readings", None)

    @classmethod
    def from_file(cls, path: str | PathLike[str], **settings: Any) -> Self:
        """Read a file, standard input ("-") or a shipped theory."""
        return cls(theories.File(path), **settings)

    def with_facts(self, rows: Any, template: str, *, closed: bool = False) -> Self:
        """A new theory, with the template's sentences for each row. `rows` are mappings or a pandas DataFrame.

        If `closed`, the classes and relations that the table states hold of no others.

        >>> rows = [{"name": "Ann", "job": "intern"}]
        >>> Theory("No intern is a manager.").with_facts(rows, "{name} is a {job}.").who("is a manager").no
        ['Ann']
        """
        self._require_english()
        table, timeout = from_records(rows, template)._replace(closed=bool(closed)), self._settings.timeout
        extended = copy(self)
        try:
            extended._use(self._facts.with_table(table, Session(max(timeout, _LEAST_READING_TIME))))
        except OutOfTime:
            raise Undecided(f"the table could not be read within the timeout of {timeout:g} s") from None
        return extended

    @property
    def settings(self) -> Settings:
        return self._settings

    @property
    def premises(self) -> tuple[Premise, ...]:
        return self._facts.stated

    @property
    def headings(self) -> tuple[Line, ...]:
        """The lines that were set aside as headings."""
        return tuple(self._document.headings)

    @property
    def unread(self) -> tuple[Passage, ...]:
        """Rows and items that are no sentences, and under "skip" sentences too. A result they bear on says so."""
        return tuple(self._document.unread)

    @property
    def coverage(self) -> Coverage:
        """How many sentences were `read`, of the `total`."""
        return self._document.coverage

    @property
    def ignored(self) -> tuple[Passage, ...]:
        """What was taken to state nothing: HTML comments, struck-out text, images and the like."""
        return tuple(self._document.ignored)

    @cached_property
    def readings(self) -> tuple[Reading, ...]:
        """How each sentence was understood; of a table, the first fact of each kind."""
        return ShownTuple(read.readings([*self._reading.stated, *self._facts.samples], self._facts.vocabulary))

    def check(self, *, redundant: bool = False, limit: int = 20) -> Report:
        """Whether the premises can all be true; if so, what looks unintended, and if not, up to `limit` conflicts."""
        require_count("limit", limit)
        session = Session(self._settings.timeout)
        outcome = self._check(self._reading, session)
        if isinstance(outcome, Conflict):
            given = self._with_lists(self._reading, session)
            return check.of_conflict(
                outcome, given, self._document, limit, self._settings.timeout, self._facts.vocabulary
            )
        return check.of_consistent(outcome, self._reading, self._document, self._settings, redundant, limit, session)

    def ask(self, hypothesis: str) -> Answer:
        """Whether a sentence, or the "yes" to a question, follows; and if that is open, how probable it is."""
        return self.ask_many([hypothesis])[0]

    def ask_many(self, hypotheses: Iterable[str]) -> list[Answer]:
        """`ask` for each, with one sample serving all the questions that it can."""
        return self.ask_in(Session(self._settings.timeout), hypotheses)

    def ask_in(self, session: Session, hypotheses: Iterable[str]) -> list[Answer]:
        """`ask_many` as a part of a larger call."""
        return _verdicts(self._respond(hypotheses, session))

    def verdict(self, hypothesis: str) -> Verdict:
        """The verdict of `ask` alone, which is quicker."""
        asked, session = self._question(*_texts([hypothesis])), Session(self._settings.timeout)
        if isinstance(asked, Listing) or asked.how_many:
            raise BadInput(_NO_VERDICT)
        accepted = self._accept(asked.reading, session)
        claims = setting_of(asked.premise, accepted, session).claims
        if self._settings.assumptions == "accept":
            return ask.judge(asked, accepted, claims, self._settings, session)[0]
        return verdict(asked.premise.formula, claims, session)

    def share(self, subject: str, predicate: str) -> ShareAnswer:
        """How many of the subject ("musicians") have the predicate ("read music"), in words or formulas in x."""
        is_formula = notation.is_formula(self._reading, predicate)
        asked = f"share(x: {subject}, {predicate})" if is_formula else f"How many {subject} {predicate}?"
        (answer,) = self.respond([asked])
        assert isinstance(answer, ShareAnswer)
        return answer

    def who(self, predicate: str) -> WhoAnswer:
        """The names that are proved to have the predicate ("may enter the vault"), proved not to, and left open.

        A whole question will do too: "Which engineers are mentors?" So will a formula with one free variable.
        """
        (text,) = _texts([predicate])
        is_whole = text.lower().startswith(("who ", "whom ", "which "))
        (answer,) = self.respond([f"{'Who ' * (not is_whole)}{text.rstrip('.?')}?"])
        if not isinstance(answer, WhoAnswer):
            raise BadInput('who() needs a predicate, such as "may enter the vault"')
        return answer

    def respond(
        self, questions: Iterable[str], watcher: Watcher | None = None
    ) -> list[Answer | ShareAnswer | WhoAnswer]:
        """Answers to any mixture of hypotheses and questions that begin "How many", "Who" or "Which".

        The `watcher` hears of each verdict as soon as it is known, and of how the sampling goes.
        """
        return ShownList(self._respond(questions, Session(self._settings.timeout, watcher=watcher)))

    def consequences(self, about: str | None = None, *, limit: int = 20) -> Consequences:
        """Up to `limit` proved statements that no one premise makes, and as many likely ones; about a name or class."""
        require_count("limit", limit)
        session = Session(self._settings.timeout)
        accepted, writer = self._accept(self._reading, session), self._writer()
        found = listing.consequences(accepted, writer, about, limit, partial(self.ask_in, session), session)
        return replace(found, notes=(*found.notes, *self._document.caveats))

    def compare(self, newer: "Theory") -> Comparison:
        """What a newer version implies that this did not, what it no longer implies, and the cases that it reverses."""
        if not isinstance(newer, Theory):
            raise BadInput("compare() needs a Theory")
        session = Session(self._settings.timeout)
        old, new = self._version(newer, session), newer._version(self, session)
        sides = (("old", self), ("new", newer))
        notes = [f"in the {age} version, {note}" for age, theory in sides for note in theory._document.caveats]
        return compare(old, new, notes, session)

    def _version(self, other: "Theory", session: Session) -> Version:
        facts = self._facts.with_words(other._facts.vocabulary, session)
        outcome = consistency.check(closure.with_lists(facts.premises, session), session)
        if isinstance(outcome, Conflict):
            raise Inconsistent(outcome.premises, outcome.notes)
        return Version(facts.reading, facts.stated, outcome)

    def sample(self, n: int) -> "Worlds":
        """Worlds drawn from the box model given the premises, as NumPy arrays."""
        from reasoner.answers import sample  # `check` does without NumPy

        session = Session(self._settings.timeout)
        return sample.sample(n, self._accept(self._reading, session), self._writer(), self._settings, session)

    def graph(self) -> nx.DiGraph:
        """The stated links between properties and individuals. Each edge has its `kinds` and `premises`."""
        return graph.graph(self.premises, self._writer(), Session(self._settings.timeout))

    def export(self, hypothesis: str | None = None, *, holds: bool = False, format: str = "smtlib") -> str:
        """The premises as "smtlib", "tptp" or "logic".

        A hypothesis is denied, so that a refutation means entailed; or stated, if it `holds`.
        """
        asked = None if hypothesis is None else self._question(*_texts([hypothesis]))
        if isinstance(asked, Listing):
            raise BadInput(_NO_VERDICT)
        reading, timeout = asked.reading if asked else self._reading, self._settings.timeout
        given = self._with_lists(reading, Session(timeout))
        return export.script(reading, given, partial(self._check, reading), asked, holds, format, timeout)

    def _question(self, text: str) -> Question | Listing:
        if notation.is_formula(self._reading, text):
            return notation.question(text, self._reading, self._facts.vocabulary)
        return listings.read(text, self._facts.question)

    def _respond(self, questions: Iterable[str], session: Session) -> list[Answer | ShareAnswer | WhoAnswer]:
        asked = [self._question(text) for text in _texts(questions)]
        readings = [(question.asked if isinstance(question, Listing) else question).reading for question in asked]
        posed = [(question, self._accept(reading, session)) for question, reading in zip(asked, readings, strict=True)]
        names = notation.constants if self._is_logic else self._facts.everyone
        with without_collection() if len(self.premises) > _MANY_PREMISES else nullcontext():
            answers = ask.respond(posed, names, self._settings, self._document.caveats_on, explain.explain, session)
        return [self._with_needs(answer, *pair) for answer, pair in zip(answers, posed, strict=True)]

    def _with_needs(
        self, answer: Answer | ShareAnswer | WhoAnswer, asked: Question | Listing, accepted: Accepted
    ) -> Answer | ShareAnswer | WhoAnswer:
        if not (
            isinstance(answer, Answer) and isinstance(asked, Question) and listings.asks_what_is_needed(answer.question)
        ):
            return answer
        is_open = answer.verdict is Verdict.OPEN
        return NeedsAnswer.of(answer, missing(asked, accepted, self._settings.timeout) if is_open else ())

    def _with_lists(self, reading: reader.ReadText, session: Session) -> list[Premise]:
        """All the premises, with the members of each closed class written out."""
        choices = reading.conventions.persons_apart
        if choices not in self._given:
            self._given[choices] = closure.with_lists(self._facts.under(reading).premises, session)
        return self._given[choices]

    def _check(self, reading: reader.ReadText, session: Session) -> Accepted | Conflict:
        choices = reading.conventions.persons_apart
        if choices not in self._checked:
            with without_collection():
                self._checked[choices] = consistency.check(self._with_lists(reading, session), session)
        return self._checked[choices]

    def _accept(self, reading: reader.ReadText, session: Session) -> Accepted:
        outcome = self._check(reading, session)
        if isinstance(outcome, Conflict):
            raise Inconsistent(outcome.premises, outcome.notes)
        return outcome

    def __repr__(self) -> str:
        return f"<Theory of {len(self.premises)} premises>"

    def _repr_html_(self) -> str:
        shown = [str(premise) for premise in self.premises[:MOST_DISPLAYED]]
        return as_html([Section(repr(self)[1:-1], shown), *and_more(len(self.premises))])


@dataclass
class _Timed(Sequence[Line]):
    """Lines that look at the clock as the reader takes them."""

    lines: Sequence[Line]
    session: Session

    def __len__(self) -> int:
        return len(self.lines)

    def __getitem__(self, position: Any) -> Any:
        return self.lines[position]

    def __iter__(self) -> Iterator[Line]:
        for line in self.lines:
            self.session.check()
            yield line


def _texts(questions: Iterable[str]) -> list[str]:
    listed = None if isinstance(questions, str) or not isinstance(questions, Iterable) else list(questions)
    if listed is None or not all(isinstance(question, str) for question in listed):
        raise BadInput("a question must be a string, and several must be a list of strings")
    return [question.strip() for question in listed]


def _verdicts(answers: list[Answer | ShareAnswer | WhoAnswer]) -> list[Answer]:
    if not all(isinstance(answer, Answer) for answer in answers):
        raise BadInput(_NO_VERDICT)
    return ShownList(answer for answer in answers if isinstance(answer, Answer))
