"""A theory: English to formulas, formulas to a verdict, and what is left open to a probability."""

from collections.abc import Iterable
from functools import cached_property, partial
from os import PathLike
from typing import TYPE_CHECKING, Any, Self

import networkx as nx

from reasoner import checking, explaining, exporting, files, graphing, inferring
from reasoner.boxes.probability import chances
from reasoner.deadline import Deadline
from reasoner.display import MOST_DISPLAYED, Section, ShownList, ShownTuple, and_more, as_html
from reasoner.english import reader
from reasoner.english.lexicon import Lexicon
from reasoner.english.quantifiers import THRESHOLDS
from reasoner.english.reader import Line
from reasoner.english.writer import Writer
from reasoner.errors import BadInput, Inconsistent
from reasoner.explanations import Reading
from reasoner.inquiry import Inquiry
from reasoner.logic import consistency
from reasoner.logic.consistency import Accepted, Conflict
from reasoner.logic.premises import Premise
from reasoner.logic.questions import Verdict, setting_of, verdict
from reasoner.reports import Report
from reasoner.results import Answer, Consequences, ShareAnswer
from reasoner.settings import Settings, require_count

if TYPE_CHECKING:
    from reasoner.worlds import Worlds

_NO_VERDICT = '"how many" has no verdict; use share() or respond()'


class Theory:
    """Premises in English, as a list of sentences or one text. The keywords are those of `Settings`, and `preset`.

    >>> theory = Theory(["Every violinist is a musician.", "John is a violinist."])
    >>> print(theory.ask("John is a musician.").verdict)
    entailed
    """

    def __init__(self, premises: str | Iterable[str] | files.Source = (), **settings: Any) -> None:
        source = premises if isinstance(premises, files.Source) else files.gather(premises)
        self._settings = Settings.of(source.settings, settings, known_thresholds=THRESHOLDS)
        self._headings = tuple(source.headings)
        self._reading = reader.read(source.lines, self._settings.thresholds, Lexicon(self._settings.lexicon))
        self._checked: dict[object, Accepted | Conflict] = {}

    @classmethod
    def from_file(cls, path: str | PathLike[str], **settings: Any) -> Self:
        """Read a file, standard input ("-") or a shipped theory."""
        return cls(files.load(path), **settings)

    @property
    def settings(self) -> Settings:
        return self._settings

    @property
    def premises(self) -> tuple[Premise, ...]:
        return self._reading.stated

    @property
    def headings(self) -> tuple[Line, ...]:
        """The lines that were set aside as headings."""
        return self._headings

    @cached_property
    def readings(self) -> tuple[Reading, ...]:
        """How each sentence was understood."""
        return ShownTuple(explaining.readings(self.premises))

    def check(self, *, redundant: bool = False, limit: int = 20) -> Report:
        """Whether the premises can all be true; if so, what looks unintended, and if not, up to `limit` conflicts."""
        require_count("limit", limit)
        deadline = Deadline(self._settings.timeout)
        outcome = self._check(self._reading, deadline)
        if isinstance(outcome, Conflict):
            return checking.of_conflict(outcome, self._reading, limit, self._settings.timeout)
        return checking.of_consistent(outcome, self._reading, self._headings, redundant, deadline)

    def ask(self, hypothesis: str) -> Answer:
        """Whether a sentence, or the "yes" to a question, follows; and if that is open, how probable it is."""
        return self.ask_many([hypothesis])[0]

    def ask_many(self, hypotheses: Iterable[str]) -> list[Answer]:
        """`ask` for each, with one sample serving all the questions that it can."""
        return _verdicts(self.respond(hypotheses))

    def verdict(self, hypothesis: str) -> Verdict:
        """The verdict of `ask` alone, which is quicker."""
        asked, deadline = self._reading.question(*_texts([hypothesis])), Deadline(self._settings.timeout)
        if asked.how_many:
            raise BadInput(_NO_VERDICT)
        setting = setting_of(asked.premise, self._accept(asked.reading, deadline), deadline)
        return verdict(asked.premise.formula, setting.claims, deadline)

    def share(self, subject: str, predicate: str) -> ShareAnswer:
        """How many of the subject ("musicians") have the predicate ("read music")."""
        (answer,) = self.respond([f"How many {subject} {predicate}?"])
        assert isinstance(answer, ShareAnswer)
        return answer

    def respond(self, questions: Iterable[str]) -> list[Answer | ShareAnswer]:
        """Answers to any mixture of hypotheses and questions that begin "How many"."""
        return ShownList(self._respond(questions, Deadline(self._settings.timeout)))

    def consequences(self, about: str | None = None, *, limit: int = 20) -> Consequences:
        """Up to `limit` proved statements that no one premise makes, and as many likely ones; about a name or class."""
        require_count("limit", limit)
        deadline = Deadline(self._settings.timeout)
        accepted, writer = self._accept(self._reading, deadline), Writer(self._reading)
        return inferring.consequences(
            accepted, writer, about, limit, lambda texts: _verdicts(self._respond(texts, deadline)), deadline
        )

    def sample(self, n: int) -> "Worlds":
        """Worlds drawn from the box model given the premises, as NumPy arrays."""
        from reasoner import worlds  # `check` does without NumPy

        deadline = Deadline(self._settings.timeout)
        return worlds.sample(n, self._accept(self._reading, deadline), Writer(self._reading), self._settings, deadline)

    def graph(self) -> nx.DiGraph:
        """The stated links between properties and individuals. Each edge has a `kind` and its `premises`."""
        return graphing.graph(self.premises, Writer(self._reading))

    def export(self, hypothesis: str | None = None, *, holds: bool = False) -> str:
        """The premises as SMT-LIB 2. A hypothesis is denied, so that unsat means entailed; or stated, if it `holds`."""
        asked = None if hypothesis is None else self._reading.question(*_texts([hypothesis]))
        reading = asked.reading if asked else self._reading
        return exporting.script(reading, partial(self._check, reading), asked, holds, self._settings.timeout)

    def _respond(self, questions: Iterable[str], deadline: Deadline) -> list[Answer | ShareAnswer]:
        inquiries = [
            Inquiry(asked, self._accept(asked.reading, deadline), self._settings, deadline)
            for asked in [self._reading.question(text) for text in _texts(questions)]
        ]
        found = iter(chances([one.query for one in inquiries if one.query], self._settings, deadline))
        return [
            one.conclude(
                next(found) if one.query else None, partial(explaining.explain, one.asked, one.accepted, self._settings)
            )
            for one in inquiries
        ]

    def _check(self, reading: reader.Reading, deadline: Deadline) -> Accepted | Conflict:
        choices = reading.vocabulary.choices
        if choices not in self._checked:
            self._checked[choices] = consistency.check([*reading.stated, *reading.background], deadline)
        return self._checked[choices]

    def _accept(self, reading: reader.Reading, deadline: Deadline) -> Accepted:
        outcome = self._check(reading, deadline)
        if isinstance(outcome, Conflict):
            raise Inconsistent(outcome.premises, outcome.notes)
        return outcome

    def __repr__(self) -> str:
        return f"<Theory of {len(self.premises)} premises>"

    def _repr_html_(self) -> str:
        shown = [str(premise) for premise in self.premises[:MOST_DISPLAYED]]
        return as_html([Section(repr(self)[1:-1], shown), *and_more(len(self.premises))])


def _texts(questions: Iterable[str]) -> list[str]:
    listed = None if isinstance(questions, str) or not isinstance(questions, Iterable) else list(questions)
    if listed is None or not all(isinstance(question, str) for question in listed):
        raise BadInput("a question must be a string, and several must be a list of strings")
    return [question.strip() for question in listed]


def _verdicts(answers: list[Answer | ShareAnswer]) -> list[Answer]:
    if any(isinstance(answer, ShareAnswer) for answer in answers):
        raise BadInput(_NO_VERDICT)
    return ShownList(answer for answer in answers if isinstance(answer, Answer))
