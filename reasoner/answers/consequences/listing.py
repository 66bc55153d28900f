"""Lists a theory's consequences: those that are proved, and then those that its premises make likely."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

from reasoner.answers.ask import Answer, with_prior
from reasoner.answers.consequences.search import Search
from reasoner.answers.consequences.subjects import NEARBY, Subject, Subjects
from reasoner.answers.display import Section, Shown
from reasoner.english.notation.writer import FormulaWriter
from reasoner.english.writing.writer import Writer
from reasoner.errors import BadInput, Undecided
from reasoner.logic.analysis.consistency import Accepted
from reasoner.logic.analysis.questions import Verdict
from reasoner.logic.formulas import Every, Of
from reasoner.logic.structure import symbols
from reasoner.session import Session, without_collection

MOST_GUESSES = 40
_LEAST_GAIN = 0.05
_TIME_RAN_OUT = "time ran out, so there may be more"


@dataclass(frozen=True)
class Consequence:
    """`prior` is None for one that is proved."""

    text: str
    verdict: Verdict
    probability: float = 1.0
    error: float = 0.0
    prior: float | None = None

    def __str__(self) -> str:
        chance = with_prior(self.probability, self.error, not self.error, self.prior)
        return self.text if self.verdict is Verdict.ENTAILED else f"{self.text}  {chance}"


@dataclass(frozen=True)
class Consequences(Shown):
    """Iterating gives the proved ones, and then the likely ones."""

    proved: tuple[Consequence, ...]
    likely: tuple[Consequence, ...]
    notes: tuple[str, ...]

    def __iter__(self) -> Iterator[Consequence]:
        return iter(self.proved + self.likely)

    def __len__(self) -> int:
        return len(self.proved) + len(self.likely)

    def __getitem__(self, position: int) -> Consequence:
        return (self.proved + self.likely)[position]

    def sections(self) -> list[Section]:
        parts = [("proved:", self.proved, "good"), ("likely:", self.likely, "open")]
        found = [
            Section(title, [str(consequence) for consequence in listed], tone)
            for title, listed, tone in parts
            if listed
        ]
        return [
            *(found or [Section("nothing was found beyond what single premises say")]),
            *(Section(f"note: {note}") for note in self.notes),
        ]

    def to_json(self) -> dict[str, Any]:
        listed = {name: [vars(consequence) for consequence in getattr(self, name)] for name in ("proved", "likely")}
        return {**listed, "notes": self.notes}


@without_collection()
def consequences(
    accepted: Accepted,
    writer: Writer,
    about: str | None,
    limit: int,
    ask: Callable[[Sequence[str]], Sequence[Answer]],
    session: Session,
) -> Consequences:
    subjects = Subjects(accepted, writer, None if about is None else _subject(about, writer), session)
    search = Search(subjects, writer, session)
    proved: list[Consequence] = []
    likely: list[Consequence] = []
    notes = [*accepted.notes]
    if not subjects.is_exhaustive:
        notes.append(f"with over {NEARBY} premises, only those near each name or class are combined")
    try:
        for text in islice(search.proved(), limit + 1):
            proved.append(Consequence(text, Verdict.ENTAILED))
        guesses = search.guesses(MOST_GUESSES)
        try:
            answers = ask([text for text, _ in guesses])
        except Undecided as error:
            answers = error.answers
            notes.append(_TIME_RAN_OUT)
        for (text, denial), answer in zip(guesses, answers, strict=False):
            if isinstance(answer, Answer):
                session.check()
                likely += _if_likely(text, denial, answer)
    except Undecided:
        notes += [_TIME_RAN_OUT] * (_TIME_RAN_OUT not in notes)
    if max(len(proved), len(likely)) > limit:
        notes.append(f"there are more than the limit of {limit}")
    likely.sort(key=lambda one: (one.prior or 0) - one.probability)
    return Consequences(tuple(proved[:limit]), tuple(likely[:limit]), tuple(notes))


def _if_likely(text: str, denial: str | None, answer: Answer) -> list[Consequence]:
    """The side that is more likely than not, if the premises have clearly made it more so."""
    if answer.verdict is not Verdict.OPEN or answer.probability is None:
        return []
    affirms = answer.probability > 0.5
    said = text if affirms else denial
    if said is None or answer.prior is None:
        return []
    probability, prior = (figure if affirms else 1 - figure for figure in (answer.probability, answer.prior))
    gains = probability - prior > max(_LEAST_GAIN, 4 * answer.error)
    return [Consequence(said, Verdict.OPEN, probability, answer.error, prior)] if gains else []


def _subject(about: str, writer: Writer) -> Subject:
    """A name, or a noun phrase in the singular or the plural."""
    if isinstance(writer, FormulaWriter):
        return writer.subject_called(about)
    vocabulary = writer.reading.vocabulary
    known = {*vocabulary.names, *vocabulary.predicates, *(standard.scale for standard in vocabulary.standards)}
    words = about.strip().rstrip(".") if isinstance(about, str) else ""
    for frame in ("{} is a thing", "Every {} is a thing", "All {} are things", "Everything that is {} is a thing"):
        match writer.reading.formula_of(frame.format(words)):
            case Of(name, _) if name in known:
                return name
            case Every(subject, _) if symbols(subject) and known.issuperset(symbols(subject)):
                return subject
    raise BadInput(f"the premises speak of no name or class {about!r}")
