"""Checks an argument: each conclusion against what stands before it."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from copy import copy
from dataclasses import dataclass, field, replace
from functools import cached_property
from os import PathLike
from typing import Any, Literal, Self

from reasoner.answers.ask import Answer
from reasoner.answers.display import Section, Shown, figure
from reasoner.answers.explain import Explanation, Member
from reasoner.answers.steps import Step, in_steps
from reasoner.documents import arguments, theories
from reasoner.documents.document import NOT_READ, Document
from reasoner.english.reader import Line, Question, ReadText
from reasoner.english.tables.facts import Facts
from reasoner.errors import BadInput, Inconsistent, Undecided, Unreadable
from reasoner.logic.analysis.questions import Verdict
from reasoner.logic.formulas import conjoin, negate
from reasoner.logic.premises import Assumption, Premise
from reasoner.logic.solve.decide import rules_out
from reasoner.session import Session
from reasoner.theory import Theory

Outcome = Literal["entailed", "contradicted", "open", "inconsistent", "unreadable", "undecided"]
_HEADLINES: dict[Outcome, tuple[str, str]] = {
    "entailed": ("follows", "good"),
    "contradicted": ("is contradicted", "bad"),
    "open": ("does not follow", "bad"),
    "inconsistent": ("is drawn from premises that cannot all be true", "bad"),
    "unreadable": ("is not checked", "open"),
    "undecided": ("is not checked", "open"),
}
_PRONOUNS = frozenset("he she it they him her them his its their".split())


@dataclass(frozen=True)
class Conclusion:
    """One step of an argument. `premises` prove it, prove its opposite or conflict, as the `verdict` says.

    `assumptions` are those that it needs or, if it is open, that would save it. It would follow from the earlier
    conclusions in `rests_on`, which are not proved themselves.
    """

    text: str
    line: int | None
    source: str | None
    verdict: Outcome
    probability: float | None = None
    error: float = 0.0
    premises: tuple[Premise, ...] = ()
    counterexample: tuple[Member, ...] = ()
    assumptions: tuple[Assumption, ...] = ()
    rests_on: tuple["Conclusion", ...] = ()
    notes: tuple[str, ...] = ()
    _explanation: Explanation | None = field(default=None, repr=False, compare=False)

    @property
    def follows(self) -> bool | None:
        """None if it could not be checked."""
        return None if self.verdict in ("unreadable", "undecided") else self.verdict == "entailed"

    @property
    def steps(self) -> tuple[Step, ...]:
        """The derivation of it, or of its opposite; found when first read."""
        return self._explanation.steps if self._explanation else ()

    @property
    def place(self) -> str:
        return f"line {self.line}" + (f" of {self.source}" if self.source else "")

    def section(self, *, with_steps: bool = False) -> Section:
        headline, tone = _HEADLINES[self.verdict]
        items = [f"{'from' if self.follows else 'by'} {premise}" for premise in self.premises]
        if with_steps and self._explanation:
            title, rows, _ = in_steps(self.steps)
            items += [title, *(f"  {row}" for row in rows)]
        if self.counterexample:
            items += ["counterexample:", *(f"  {member}" for member in self.counterexample)]
        if self.probability is not None and not self.follows:
            items.append(f"probability {figure(self.probability, self.error) if self.probability else 0}")
        items += [
            f"{'it would follow if' if self.verdict == 'open' else 'assuming'}: {one}" for one in self.assumptions
        ]
        items += [f"it would follow from {other.place}, which is not proved: {other.text}" for other in self.rests_on]
        items += [row for note in self.notes for row in f"note: {note}".splitlines()]
        return Section(f"{self.place} {headline}: {' '.join(self.text.split())}", items, tone)

    def to_json(self, *, with_steps: bool = False) -> dict[str, Any]:
        plain = ("text", "line", "verdict", "follows", "probability", "error", "notes")
        found = {name: getattr(self, name) for name in plain} | ({"file": self.source} if self.source else {})
        found["premises"] = [premise.to_json() for premise in self.premises]
        found["counterexample"] = [vars(member) for member in self.counterexample]
        found["assumptions"] = [assumption.to_json() for assumption in self.assumptions]
        found["rests_on"] = [{"text": other.text, "line": other.line} for other in self.rests_on]
        return found | ({"steps": [step.to_json() for step in self.steps]} if with_steps else {})


@dataclass(frozen=True)
class Verification(Shown):
    """An argument's conclusions, in order. It is printed with their derivations if `with_steps`."""

    conclusions: tuple[Conclusion, ...]
    with_steps: bool = field(default=False, repr=False)

    @property
    def failed(self) -> list[Conclusion]:
        return [conclusion for conclusion in self.conclusions if conclusion.follows is False]

    @property
    def valid(self) -> bool | None:
        """None if no conclusion fails, but one could not be checked."""
        return False if self.failed else all(conclusion.follows for conclusion in self.conclusions) or None

    def sections(self) -> list[Section]:
        total, proved = len(self.conclusions), sum(conclusion.follows is True for conclusion in self.conclusions)
        word, tone = {True: ("valid", "good"), False: ("invalid", "bad"), None: ("undecided", "open")}[self.valid]
        summary = f"{word}: {proved} of {total} conclusion{'s' * (total > 1)} follow{'s' * (1 in (proved, total))}"
        found = [conclusion.section(with_steps=self.with_steps) for conclusion in self.conclusions]
        return [*found, Section(summary, tone=tone)]

    def to_json(self) -> dict[str, Any]:
        listed = [conclusion.to_json(with_steps=self.with_steps) for conclusion in self.conclusions]
        return {"valid": self.valid, "conclusions": listed}


def verify(argument: str | Iterable[str] | theories.File, **settings: Any) -> Verification:
    """Checks each sentence that "therefore", "so" or the like marks. The keywords are those of `Theory`.

    >>> verify("Every poet sings. Jo is a poet. So Jo sings.").valid
    True
    """
    text = _Argument(argument, **settings)
    if not any(part.is_conclusion for part in text.parts):
        raise BadInput(f"the argument has no conclusion; begin each with {arguments.MARKERS}")
    unproved: dict[int, Conclusion] = {}
    conclusions = []
    for at, part in enumerate(text.parts):
        if part.is_conclusion:
            conclusions.append(conclusion := _checked(text, at, unproved))
            unproved |= {} if conclusion.follows else {at: conclusion}
    return Verification(tuple(conclusions))


def verify_file(path: str | PathLike[str], **settings: Any) -> Verification:
    """The same for a file, or standard input ("-")."""
    return verify(theories.File(path), **settings)


class _Argument(Theory):
    """A text whose sentences are read only as far as each conclusion, so that later ones cannot bear on it."""

    def _read(self, source: Document, session: Session) -> ReadText:
        return super()._read(Document(), session)

    @cached_property
    def parts(self) -> list[arguments.Part]:
        return arguments.parts(self._document)

    @cached_property
    def set_aside(self) -> set[int]:
        """The conclusions that follow, but would add something as premises."""
        return set()

    def adds_to_premises(self, text: str) -> bool:
        """Whether a sentence takes something for granted that the premises do not prove."""
        asked, session = self._question(text), Session(self.settings.timeout)
        assert isinstance(asked, Question)
        taken = [one.formula for one in asked.premise.presuppositions if not one.background]
        claims = self._accept(asked.reading, session).knowledge.focus(taken)
        return text.endswith("?") or not rules_out(claims, [negate(conjoin(taken))], session)

    def before(self, end: int, without: Iterable[int]) -> Self:
        whole = self._document
        assert isinstance(whole, theories.Source)
        left_out, last = {*without, *self.set_aside}, self.parts[end].line
        lines = [part.line for at, part in enumerate(self.parts[:end]) if at not in left_out]
        unread = [one for one in whole.unread if one.source != last.source or one.line <= (last.number or 0)]
        theory, session = copy(self), Session(self.settings.timeout)
        theory._document = replace(whole, sentences=lines, unread=unread)
        theory._use(Facts(Theory._read(theory, theory._document, session), whole.tables, session))
        return theory


def _checked(text: _Argument, at: int, unproved: dict[int, Conclusion]) -> Conclusion:
    line = text.parts[at].line
    blank = Conclusion(line.text, line.number, line.source, "undecided")
    try:
        theory = text.before(at, without=unproved)
        try:
            answer = theory.ask(line.text)
        except BadInput as error:
            reason = "\n".join(one.message for one in error.misreadings) if isinstance(error, Unreadable) else error
            return replace(blank, verdict="unreadable", notes=(str(reason),))
        found = _with_grounds(blank, answer)
        if found.follows and (found.assumptions or theory.adds_to_premises(line.text)):
            text.set_aside.add(at)
        rests_on = () if found.verdict != "open" else _needed(text, at, unproved)
    except Inconsistent as error:
        return replace(blank, verdict="inconsistent", premises=tuple(error.conflict), notes=tuple(error.notes))
    except Undecided as error:
        return replace(blank, notes=(str(error),))
    notes: tuple[str, ...] = (*found.notes, *_stray_pronouns([part.line for part in text.parts[: at + 1]], unproved))
    if found.verdict == "open" and "must" in line.text.split():
        notes += ('"must" is read as a duty; leave it out if it only says that this follows',)
    is_unsure = any(note.startswith(NOT_READ) for note in notes) or any(other.follows is None for other in rests_on)
    if found.verdict == "open" and is_unsure:  # what is not read or checked could prove it
        return replace(blank, rests_on=rests_on, notes=notes)
    return replace(found, rests_on=rests_on, notes=notes)


def _with_grounds(blank: Conclusion, answer: Answer) -> Conclusion:
    found = replace(blank, verdict=answer.verdict.value, probability=answer.probability, error=answer.error)
    is_saved = answer.verdict is not Verdict.OPEN or answer.conditional is Verdict.ENTAILED
    found = replace(found, assumptions=answer.assumptions if is_saved else (), notes=answer.notes)
    with suppress(Undecided):  # the verdict stands without them
        if answer.verdict is not Verdict.OPEN:
            why = answer.explain()
            found = replace(found, premises=why.proof or (), notes=why.notes, _explanation=why)
        if answer.verdict is not Verdict.ENTAILED:
            # With no probability to move, the explanation of an open answer is only its counterexample.
            members = replace(answer, verdict=Verdict.OPEN, probability=None).explain().counterexample
            found = replace(found, counterexample=members)
    return found


def _needed(text: _Argument, at: int, unproved: dict[int, Conclusion]) -> tuple[Conclusion, ...]:
    """The earlier conclusions, not proved themselves, from which this one would follow."""

    def follows_with(taken: Sequence[int]) -> bool:
        with suppress(BadInput, Inconsistent, Undecided):
            return (
                text.before(at, without=unproved.keys() - taken).verdict(text.parts[at].line.text) is Verdict.ENTAILED
            )
        return False

    usable = [position for position, other in unproved.items() if other.verdict in ("open", "undecided")]
    kept = next((taken for taken in (usable, usable[-1:]) if taken and follows_with(taken)), [])
    for position in list(kept):
        if len(kept) > 1 and follows_with(rest := [other for other in kept if other != position]):
            kept = rest
    return tuple(unproved[position] for position in kept)


def _stray_pronouns(lines: Sequence[Line], unproved: dict[int, Conclusion]) -> list[str]:
    return [
        f'"{word}" on line {lines[at + 1].number} is read without {other.place}, which is not proved'
        for at, other in unproved.items()
        if (word := lines[at + 1].text.split()[0]).casefold() in _PRONOUNS
    ]
