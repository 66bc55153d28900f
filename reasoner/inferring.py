"""Lists a theory's consequences: those that are proved, and then those that its premises make likely."""

from collections.abc import Callable, Sequence
from itertools import islice

from reasoner.deadline import Deadline
from reasoner.english.writer import Writer
from reasoner.errors import BadInput, Undecided
from reasoner.logic.consistency import Accepted
from reasoner.logic.formulas import Every, Of
from reasoner.logic.questions import Verdict
from reasoner.logic.structure import symbols
from reasoner.results import Answer, Consequence, Consequences
from reasoner.roles.consequences import Search
from reasoner.roles.subjects import NEARBY, Subject, Subjects

MOST_GUESSES = 40
_LEAST_GAIN = 0.05


def consequences(
    accepted: Accepted,
    writer: Writer,
    about: str | None,
    limit: int,
    ask: Callable[[Sequence[str]], Sequence[Answer]],
    deadline: Deadline,
) -> Consequences:
    subjects = Subjects(accepted, writer, None if about is None else _subject(about, writer), deadline)
    search = Search(subjects, writer, deadline)
    proved: list[Consequence] = []
    likely: list[Consequence] = []
    notes = [*accepted.notes]
    if not subjects.is_exhaustive:
        notes.append(f"with over {NEARBY} premises, only those near each name or class are combined")
    try:
        for text in islice(search.proved(), limit + 1):
            proved.append(Consequence(text, Verdict.ENTAILED))
        guesses = search.guesses(MOST_GUESSES)
        for (text, denial), answer in zip(guesses, ask([text for text, _ in guesses]), strict=True):
            deadline.check()
            likely += _if_likely(text, denial, answer)
    except Undecided:
        notes.append("time ran out, so there may be more")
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
    probability, prior = (one if affirms else 1 - one for one in (answer.probability, answer.prior))
    gains = probability - prior > max(_LEAST_GAIN, 4 * answer.error)
    return [Consequence(said, Verdict.OPEN, probability, answer.error, prior)] if gains else []


def _subject(about: str, writer: Writer) -> Subject:
    """A name, or a noun phrase in the singular or the plural."""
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
