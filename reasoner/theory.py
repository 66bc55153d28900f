"""A theory: English to formulas, formulas to a verdict, and what is left open to a probability."""

from collections.abc import Iterable
from functools import cached_property
from os import PathLike
from typing import Any, Self

from reasoner import files
from reasoner.boxes.probability import chances
from reasoner.deadline import Deadline
from reasoner.english import lookalikes, reader
from reasoner.english.describe import describe
from reasoner.english.lexicon import Lexicon
from reasoner.english.quantifiers import THRESHOLDS
from reasoner.english.reader import Line
from reasoner.errors import BadInput, Inconsistent, Undecided
from reasoner.inquiry import Inquiry
from reasoner.logic import consistency
from reasoner.logic.consistency import Accepted, Conflict
from reasoner.logic.formulas import TRUE
from reasoner.logic.premises import Premise
from reasoner.logic.suspects import suspects
from reasoner.results import Answer, Reading, Report, ShareAnswer
from reasoner.settings import Settings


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

    def check(self) -> Report:
        """Whether the premises can all be true; if so, what looks unintended, and if not, a minimal conflict."""
        deadline = Deadline(self._settings.timeout)
        outcome = self._check(self._reading, deadline)
        if isinstance(outcome, Conflict):
            return Report(False, list(outcome.premises), [], outcome.notes)
        if risks := lookalikes.unanalysed_overlaps(self._reading.vocabulary):
            raise Undecided(f"no conflict was found, but one could be hidden: {'; '.join(risks)}. Reword one of them.")
        notes = [*outcome.notes, *(f'line {one.number} is taken as a heading: "{one.text}"' for one in self._headings)]
        try:
            return Report(True, [], suspects(outcome, deadline), tuple(notes))
        except Undecided:
            return Report(True, [], [], (*notes, "time ran out in the search for suspect premises"))

    def ask(self, hypothesis: str) -> Answer:
        """Whether a sentence, or the "yes" to a question, follows; and if that is open, how probable it is."""
        return self.ask_many([hypothesis])[0]

    def ask_many(self, hypotheses: Iterable[str]) -> list[Answer]:
        """`ask` for each, with one sample serving all the questions that it can."""
        answers = self.respond(hypotheses)
        if any(isinstance(answer, ShareAnswer) for answer in answers):
            raise BadInput('"how many" has no verdict; use share() or respond()')
        return [answer for answer in answers if isinstance(answer, Answer)]

    def share(self, subject: str, predicate: str) -> ShareAnswer:
        """How many of the subject ("musicians") have the predicate ("read music")."""
        (answer,) = self.respond([f"How many {subject} {predicate}?"])
        assert isinstance(answer, ShareAnswer)
        return answer

    def respond(self, questions: Iterable[str]) -> list[Answer | ShareAnswer]:
        """Answers to any mixture of hypotheses and questions that begin "How many"."""
        deadline = Deadline(self._settings.timeout)
        inquiries = []
        for asked in [self._reading.question(text) for text in _texts(questions)]:
            outcome = self._check(asked.reading, deadline)
            if isinstance(outcome, Conflict):
                raise Inconsistent(outcome.premises, outcome.notes)
            inquiries.append(Inquiry(asked.premise, outcome, self._settings, deadline, asked.caveats, asked.how_many))
        found = iter(chances([one.query for one in inquiries if one.query], self._settings, deadline))
        return [one.conclude(next(found) if one.query else None) for one in inquiries]

    @cached_property
    def readings(self) -> tuple[Reading, ...]:
        """How each sentence was understood."""
        flags = lookalikes.flags(self.premises)
        return tuple(
            Reading(
                one,
                "; ".join(
                    [describe(one.formula)] * (one.formula != TRUE or not one.evidence)
                    + [f"as evidence, which proves nothing: {describe(hedge)}" for hedge in one.evidence]
                ),
                (*one.assumptions, *(f"presupposes that {taken}" for taken in one.presuppositions)),
                tuple(flags.get(one, ())),
            )
            for one in self.premises
        )

    def _check(self, reading: reader.Reading, deadline: Deadline) -> Accepted | Conflict:
        choices = reading.vocabulary.choices
        if choices not in self._checked:
            self._checked[choices] = consistency.check([*reading.stated, *reading.background], deadline)
        return self._checked[choices]

    def __repr__(self) -> str:
        return f"<Theory of {len(self.premises)} premises>"


def _texts(questions: Iterable[str]) -> list[str]:
    listed = None if isinstance(questions, str) or not isinstance(questions, Iterable) else list(questions)
    if listed is None or not all(isinstance(question, str) for question in listed):
        raise BadInput("a question must be a string, and several must be a list of strings")
    return [question.strip() for question in listed]
