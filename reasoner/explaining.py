"""Works out why an answer is what it is."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from math import hypot
from statistics import fmean

from reasoner.boxes.probability import Chance, chances
from reasoner.deadline import Deadline
from reasoner.english import lookalikes
from reasoner.english.describe import meaning_of
from reasoner.english.portraits import portraits
from reasoner.english.reader import Question
from reasoner.english.writer import Writer
from reasoner.errors import Undecided
from reasoner.explanations import Explanation, Influence, Member, Reading
from reasoner.inquiry import Inquiry
from reasoner.logic import consistency
from reasoner.logic.consistency import Accepted
from reasoner.logic.decide import Claim
from reasoner.logic.examples import example
from reasoner.logic.formulas import Formula, Share, both, negate, share
from reasoner.logic.links import distances
from reasoner.logic.premises import Premise
from reasoner.logic.questions import Setting, Verdict, setting_of
from reasoner.logic.structure import symbols
from reasoner.logic.support import in_order_of_argument, ruling_out
from reasoner.results import Answer, ShareAnswer
from reasoner.settings import Settings

MOST_LEFT_OUT = 12  # each costs a question
WHOLE_THEORY = 100  # premises; past this a counterexample covers only those that bear on the question
_LARGE = 2000  # premises; past this only those that bear on the question are asked again


def readings(premises: Sequence[Premise]) -> tuple[Reading, ...]:
    flags = lookalikes.flags(premises)
    return tuple(
        Reading(
            one,
            meaning_of(one),
            (*one.assumptions, *(f"presupposes that {taken}" for taken in one.presuppositions if not taken.background)),
            tuple(flags.get(one, ())),
        )
        for one in premises
    )


def explain(asked: Question, accepted: Accepted, settings: Settings, answer: Answer | ShareAnswer) -> Explanation:
    deadline = Deadline(settings.timeout)
    work = _Work(asked, accepted, setting_of(asked.premise, accepted, deadline), settings, deadline)
    proof = None
    members: tuple[Member, ...] = ()
    influences: tuple[Influence, ...] = ()
    if isinstance(answer, Answer) and answer.verdict is Verdict.OPEN:
        used = work.nearest[:MOST_LEFT_OUT]
        members = work.counterexample()
        influences = () if answer.probability is None else work.influences(answer.probability, answer.error)
        assumed = [*answer.notes]
        used.sort(key=accepted.premises.index)
    else:
        # What the question presupposes needs no premise, even where one says it too.
        taken = [one for one in asked.premise.presuppositions if one not in work.setting.refused]
        claims = [*work.setting.claims, *(Claim(one.formula) for one in taken)]
        grounds = ruling_out(negate(_proved(asked, answer)), claims, accepted.premises, deadline)
        used = in_order_of_argument([one for one in grounds if not one.background], asked.premise.formula)
        proof = tuple(used)
        assumed = [note for one in (asked.premise, *used) for note in one.assumptions]
        supplied = {formula for formula, _ in consistency.statements(used)}
        setting = replace(work.setting, granted=tuple(one for one in taken if one.formula not in supplied))
        assumed += [*(one.text for one in grounds if one.background), *setting.notes, *accepted.notes]
        assumed += [one.claim for one in setting.granted if one.background]
        assumed += answer.notes if isinstance(answer, ShareAnswer) else ()
    shown = readings([*used, *([] if asked.how_many else [asked.premise])])
    assumed += [*(flag for one in shown for flag in one.flags), *work.notes]
    summary = answer.question, answer.finding().line
    return Explanation(summary, proof, members, influences, shown, tuple(dict.fromkeys(assumed)))


def _proved(asked: Question, answer: Answer | ShareAnswer) -> Formula:
    formula = asked.premise.formula
    if isinstance(answer, Answer):
        return formula if answer.verdict is Verdict.ENTAILED else negate(formula)
    assert isinstance(formula, Share)
    subject, body = formula.subject, formula.body
    return both(share(subject, body, ">=", answer.low), share(subject, body, "<=", answer.high))


@dataclass
class _Work:
    """The parts of an open answer's explanation. One that runs out of time leaves a note."""

    asked: Question
    accepted: Accepted
    setting: Setting
    settings: Settings
    deadline: Deadline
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

    def influences(self, probability: float, error: float) -> tuple[Influence, ...]:
        bearing, found = self.nearest, []
        tried = bearing[:MOST_LEFT_OUT]
        for done, premise in enumerate(tried):
            without = self._without(premise, Deadline(self.deadline.remaining() / (len(tried) - done)))
            if without and without.value is not None:
                change = without.value - probability
                found.append(Influence(premise, without.value, change, hypot(error, without.error)))
        if len(found) < len(bearing):
            self.notes.append(f"the effect of {len(found)} of the {len(bearing)} premises that bear on it is known")
        return tuple(sorted(found, key=lambda one: -abs(one.change)))

    def _without(self, premise: Premise, deadline: Deadline) -> Chance | None:
        premises = self.accepted.premises if len(self.accepted.premises) <= _LARGE else self._bearing()
        rest = consistency.part_of(self.accepted, [one for one in premises if one is not premise])
        rougher = replace(self.settings, precision=min(3 * self.settings.precision, 0.5))
        try:
            query = Inquiry(self.asked, rest, rougher, deadline).query
        except Undecided:
            return None
        return chances([query], rougher, deadline)[0] if query else None

    def counterexample(self) -> tuple[Member, ...]:
        premises, question = self.accepted.premises, self.asked.premise.formula
        sentences = [claim.formula for claim in self.setting.claims]
        if len(premises) <= WHOLE_THEORY:
            sentences = [formula for formula, _ in consistency.statements(premises)]
            sentences += [one.formula for one in self.setting.granted]
        else:
            premises = tuple(self.nearest)
            self.notes.append("the counterexample leaves out the classes and premises that cannot bear on the question")
        try:
            census = example(
                list(dict.fromkeys([*sentences, negate(question)])), Deadline(self.deadline.remaining() / 2)
            )
        except Undecided:
            self.notes.append("time ran out in the search for a small counterexample")
            return ()
        writer = Writer(self.asked.reading)
        writer.learn([*premises, self.asked.premise])
        return tuple(Member(*portrait) for portrait in portraits(census, sentences, question, writer))
