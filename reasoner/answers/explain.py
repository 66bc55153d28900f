"""Why an answer is what it is."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property, partial
from math import hypot
from statistics import fmean
from typing import Any

from reasoner.answers.ask import Answer, ShareAnswer, weighed
from reasoner.answers.display import Section, Shown, figure
from reasoner.answers.evidence import query_of
from reasoner.answers.missing import Missing, missing
from reasoner.answers.read import Reading, readings
from reasoner.answers.steps import Step, in_steps, steps_to_answer
from reasoner.boxes.chance import Chance
from reasoner.boxes.probability import chances
from reasoner.documents.document import NOT_READ
from reasoner.english.notation.writer import writer_for
from reasoner.english.reader import Question
from reasoner.english.writing.portraits import portraits
from reasoner.errors import Undecided
from reasoner.logic.analysis import consistency
from reasoner.logic.analysis.conditions import Condition, conditional
from reasoner.logic.analysis.consistency import Accepted
from reasoner.logic.analysis.examples import example, quick_example
from reasoner.logic.analysis.questions import Setting, Verdict, setting_of, with_fewer
from reasoner.logic.analysis.support import in_order_of_argument, ruling_out
from reasoner.logic.formulas import TRUE, Count, Formula, Share, Some, both, compare, negate, share
from reasoner.logic.links import distances
from reasoner.logic.premises import Premise
from reasoner.logic.solve.claims import base_of
from reasoner.logic.solve.decide import Claim, is_monadic, refute
from reasoner.logic.structure import hoist, symbols
from reasoner.session import Session
from reasoner.settings import Settings

MOST_LEFT_OUT = 12  # each costs a question
MANY_RULES = 25  # with relations; past this a member for each rule would swamp a counterexample
WHOLE_THEORY = 100  # premises; past this a counterexample covers only those that bear on the question
_QUICK_SEARCH = 1.5  # seconds, for a counterexample to many rules; one that takes longer is seldom found at all
_LARGE = 2000  # premises; past this only those that bear on the question are asked again


@dataclass(frozen=True)
class Member:
    """`copies` individuals that are alike. `facts` is all that is true of them, and what the question needs denied."""

    name: str
    copies: int
    facts: tuple[str, ...]

    def __str__(self) -> str:
        *first, last = self.facts or ("has none of these properties",)
        who = self.name if self.copies == 1 else f"{self.name} ({self.copies:,} alike)"
        return f"{who} {', '.join(first)}{' and ' * bool(first)}{last}."


@dataclass(frozen=True)
class Influence:
    """The probability without one premise. `change` is what leaving it out does, and `error` is the error of that."""

    premise: Premise
    probability: float
    change: float
    error: float

    @property
    def is_clear(self) -> bool:
        return abs(self.change) > max(3 * self.error, 1e-9)

    def __str__(self) -> str:
        change = f"{'+' if self.change > 0 else '-'}{figure(abs(self.change), self.error)}"
        shown = f"{figure(self.probability)} ({change})" if self.is_clear else "about the same"
        return f"{shown} without {self.premise}"


@dataclass(frozen=True, repr=False)
class Explanation(Shown):
    """`proof` is in the order of the argument, and `influences` has the largest first."""

    summary: tuple[str, ...]
    proof: tuple[Premise, ...] | None
    counterexample: tuple[Member, ...]
    influences: tuple[Influence, ...]
    readings: tuple[Reading, ...]
    notes: tuple[str, ...]
    _derive: Callable[[], tuple[Step, ...]] = field(default=tuple, compare=False, kw_only=True)
    _abduce: Callable[[], tuple[Missing, ...]] = field(default=tuple, compare=False, kw_only=True)

    @cached_property
    def missing(self) -> tuple[Missing, ...]:
        """For an open question, the smallest sets of facts that would settle it; found when first read."""
        return self._abduce()

    @cached_property
    def steps(self) -> tuple[Step, ...]:
        """A derivation, found when first read. It is empty if nothing is proved, or if no short one is found."""
        return self._derive()

    def __repr__(self) -> str:
        return str(self)

    def sections(self) -> list[Section]:
        found = [Section(line) for line in self.summary]
        if self.proof is not None:
            title = "Proved by these premises, each of which is needed:" if self.proof else "Proved with no premise."
            found.append(Section(title, [str(premise) for premise in self.proof]))
            found += [in_steps(self.steps)] if self.proof or self.steps else []
        if self.counterexample:
            title = "It does not follow, because here the premises are true and it is false:"
            found.append(Section(title, [str(member) for member in self.counterexample]))
        if self.missing:
            found.append(Section("What would settle it:", [*map(str, self.missing)]))
        if self.influences:
            found.append(Section("The probability with one premise left out:", [*map(str, self.influences)]))
        found.append(Section("Read as:", [f"{one.premise} = {one.meaning}" for one in self.readings]))
        return [*found, *(Section(f"note: {note}") for note in self.notes)]

    def to_json(self) -> dict[str, Any]:
        return {
            "proof": None if self.proof is None else [premise.to_json() for premise in self.proof],
            "steps": [step.to_json() for step in self.steps],
            "counterexample": [vars(member) for member in self.counterexample],
            "missing": [facts.to_json() for facts in self.missing],
            "influences": [vars(one) | {"premise": one.premise.to_json()} for one in self.influences],
            "readings": [reading.to_json() for reading in self.readings],
            "notes": self.notes,
        }


def explain(asked: Question, accepted: Accepted, settings: Settings, answer: Answer | ShareAnswer) -> Explanation:
    session = Session(settings.timeout)
    granted = answer.assumptions if isinstance(answer, Answer) and answer.verdict is not Verdict.OPEN else ()
    if reworded := next((one.question for one in granted if one.question), None):
        asked = asked._replace(premise=replace(asked.premise, formula=reworded))
    setting = setting_of(asked.premise, accepted, session, [one.formula for one in granted])
    work = _Work(asked, accepted, setting, settings, session)
    proof = None
    derive: Callable[[], tuple[Step, ...]] = tuple
    abduce: Callable[[], tuple[Missing, ...]] = tuple
    members: tuple[Member, ...] = ()
    influences: tuple[Influence, ...] = ()
    if isinstance(answer, Answer) and answer.verdict is Verdict.OPEN:
        used = work.nearest[:MOST_LEFT_OUT]
        members, abduce = work.counterexample(), partial(missing, asked, accepted, settings.timeout)
        influences = () if answer.probability is None else work.influences(answer, answer.probability)
        assumed = [*answer.notes]
        used.sort(key=accepted.premises.index)
    else:
        # What the question presupposes needs no premise, even where one says it too.
        taken = [one for one in asked.premise.presuppositions if one not in work.setting.refused]
        claims = [
            *work.setting.claims,
            *(Claim(one.formula) for one in taken),
            *(Claim(hoist(one.formula)) for one in granted),
        ]
        proved = _proved(asked, answer)
        grounds = ruling_out(negate(proved), claims, accepted.premises, session)
        used = in_order_of_argument([one for one in grounds if not one.background], asked.premise.formula)
        proof = tuple(used)
        premises = [*used, *(one for one in grounds if one.background)]
        # The words of a "how many" are those of no step.
        question = replace(
            asked.premise, formula=TRUE if asked.how_many else asked.premise.formula, presuppositions=tuple(taken)
        )
        if proved != TRUE:
            derive = partial(steps_to_answer, proved, question, premises, granted, asked.vocabulary, settings.timeout)
        assumed = [note for one in (asked.premise, *used) for note in one.assumptions]
        supplied = {formula for formula, _ in consistency.statements(used)}
        setting = replace(work.setting, granted=tuple(one for one in taken if one.formula not in supplied))
        assumed += [*(one.text for one in grounds if one.background), *setting.notes, *accepted.notes]
        assumed += [one.claim for one in setting.granted if one.background]
        assumed += (note for note in answer.notes if isinstance(answer, ShareAnswer) or note.startswith(NOT_READ))
    shown = readings([*used, *([] if asked.how_many else [asked.premise])], asked.vocabulary)
    assumed += [*(flag for one in shown for flag in one.flags), *work.notes]
    summary = answer.question, answer.finding().line, *(f"  {item}" for item in answer.finding().items)
    return Explanation(
        summary, proof, members, influences, shown, tuple(dict.fromkeys(assumed)), _derive=derive, _abduce=abduce
    )


def _proved(asked: Question, answer: Answer | ShareAnswer) -> Formula:
    formula = asked.premise.formula
    if isinstance(answer, Answer):
        return formula if answer.verdict is Verdict.ENTAILED else negate(formula)
    assert isinstance(formula, Share)
    subject, body = formula.subject, formula.body
    if answer.fewest is not None:
        heads = Count(both(subject, body))
        most = TRUE if answer.most is None else compare(heads, "<=", Fraction(answer.most))
        return both(compare(heads, ">=", Fraction(answer.fewest)), most)
    return both(share(subject, body, ">=", answer.low), share(subject, body, "<=", answer.high))


@dataclass
class _Work:
    """The parts of an open answer's explanation. One that runs out of time leaves a note."""

    asked: Question
    accepted: Accepted
    setting: Setting
    settings: Settings
    session: Session
    notes: list[str] = field(default_factory=list)

    def _bearing(self) -> list[Premise]:
        sources = sorted({source for claim in self.setting.claims for source in claim.sources})
        return list(dict.fromkeys([*(self.accepted.premises[source] for source in sources), *self.accepted.hedged]))

    @cached_property
    def nearest(self) -> list[Premise]:
        """The premises that bear on the question, by how few others lie between them and each of its words."""
        said = {one: both(one.formula, *one.evidence) for one in self._bearing()}
        # The background ties most nouns to "person", which would make them all neighbours.
        stated = [formula for one, formula in said.items() if not one.background]
        asked = symbols(self.asked.premise.formula)
        from_each = [distances([symbol], stated) for symbol in asked]
        reached = distances(asked, list(said.values()))

        def remoteness(premise: Premise) -> tuple[int, float]:
            steps = [[distance.get(at, len(said)) for at in symbols(said[premise])] or [0] for distance in from_each]
            return sum(map(min, steps)), sum(map(fmean, steps))

        linked = (one for one in said if not one.evidence or not reached.keys().isdisjoint(symbols(said[one])))
        return sorted((one for one in linked if not one.background), key=remoteness)

    def influences(self, answer: Answer, probability: float) -> tuple[Influence, ...]:
        bearing, found = self.nearest, []
        tried, behind = bearing[:MOST_LEFT_OUT], self._behind_condition(answer)
        for done, premise in enumerate(tried):
            without = self._without(premise, answer, premise in behind, self.session.share(len(tried) - done))
            if without and without.value is not None:
                change = without.value - probability
                found.append(Influence(premise, without.value, change, hypot(answer.error, without.error)))
        if len(found) < len(bearing):
            self.notes.append(f"the effect of {len(found)} of the {len(bearing)} premises that bear on it is known")
        return tuple(sorted(found, key=lambda one: -abs(one.change)))

    def _behind_condition(self, answer: Answer) -> Sequence[Premise]:
        """Premises from which the conditional verdict follows, so that leaving out any other does not change it."""
        if not answer.conditional:
            return ()
        question, assumed = self.asked.premise, [one.formula for one in answer.assumptions]
        meant = next((one.question for one in answer.assumptions if one.question), question.formula)
        denial = negate(meant) if answer.conditional is Verdict.ENTAILED else meant
        with suppress(Undecided):
            claims = setting_of(question, self.accepted, self.session, [meant, *assumed]).claims
            if (sources := refute(claims, [*assumed, denial], self.session)) is not None:
                return [self.accepted.premises[source] for source in sources]
        return self.accepted.premises

    def _without(self, premise: Premise, answer: Answer, ask_again: bool, session: Session) -> Chance | None:
        """With fewer premises the question is still open, and it keeps its assumptions only if they still settle it."""
        premises = self.accepted.premises if len(self.accepted.premises) <= _LARGE else self._bearing()
        rest = consistency.part_of(self.accepted, [one for one in premises if one is not premise])
        rougher = replace(self.settings, precision=min(3 * self.settings.precision, 0.5))
        try:
            setting = with_fewer(self.setting, self.asked.premise, rest, session)
            query = query_of(self.asked, setting, rest, rougher, session)[0]
            condition = Condition(answer.conditional, answer.assumptions) if answer.conditional else None
            if ask_again:
                condition = conditional(self.asked.premise, answer.assumptions, rest, session)
        except Undecided:
            return None
        return weighed(chances([query], rougher, session)[0], condition)

    def counterexample(self) -> tuple[Member, ...]:
        premises, question = self.accepted.premises, self.asked.premise.formula
        if base_of(self.setting.claims):
            self.notes.append("there are too many facts to show a counterexample")
            return ()
        sentences = [claim.formula for claim in self.setting.claims]
        if len(premises) <= WHOLE_THEORY:
            sentences = [formula for formula, _ in consistency.statements(premises)]
            sentences += [one.formula for one in self.setting.granted]
        else:
            premises = tuple(self.nearest)
            self.notes.append("the counterexample leaves out the classes and premises that cannot bear on the question")
        find, session = example, self.session.share(2)
        if sum(not one.background for one in premises) > MANY_RULES and not is_monadic(sentences):
            find, session = quick_example, Session(min(session.remaining(), _QUICK_SEARCH))
            stated = {premise.formula for premise in premises}
            sentences = [sentence for sentence in sentences if sentence in stated or not isinstance(sentence, Some)]
            self.notes.append("the counterexample leaves out the members of classes that are only presupposed")
        try:
            census = find(list(dict.fromkeys([*sentences, negate(question)])), session)
        except Undecided:
            self.notes.append("time ran out in the search for a small counterexample")
            return ()
        writer = writer_for(self.asked.reading, self.asked.vocabulary)
        writer.learn([*(premises if find is example else self.nearest[:MOST_LEFT_OUT]), self.asked.premise])
        return tuple(Member(*portrait) for portrait in portraits(census, sentences, question, writer))
