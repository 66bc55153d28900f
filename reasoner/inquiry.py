"""One question put to consistent premises: sets first, then boxes."""

from dataclasses import dataclass, replace
from fractions import Fraction

from reasoner.boxes.model import nesting
from reasoner.boxes.probability import Chance, chance
from reasoner.deadline import Deadline
from reasoner.errors import BadInput, Undecided
from reasoner.logic import questions
from reasoner.logic.consistency import Accepted
from reasoner.logic.decide import Claim, refute
from reasoner.logic.formulas import TRUE, Formula, Share, Some, negate
from reasoner.logic.premises import Premise
from reasoner.logic.questions import Verdict
from reasoner.results import Answer, ShareAnswer
from reasoner.settings import Settings

_PROVED = {Verdict.ENTAILED: Fraction(1), Verdict.CONTRADICTED: Fraction(0)}


@dataclass
class Inquiry:
    question: Premise
    accepted: Accepted
    settings: Settings
    deadline: Deadline
    caveats: list[str]  # hold of any answer that is not a proof

    def __post_init__(self) -> None:
        self._setting = questions.setting_of(self.question, self.accepted, self.deadline)

    def answer(self) -> Answer:
        hypothesis, claims = self.question.formula, self._setting.claims
        verdict, used = questions.verdict(hypothesis, claims, self.deadline)
        if verdict is Verdict.OPEN:
            found = self._chance(hypothesis)
            notes = list(
                dict.fromkeys([*self._assumed(None), *found.notes, *self._without_exceptions(), *self.caveats])
            )
        else:
            found, notes = Chance(float(_PROVED[verdict]), method="proof", exact=_PROVED[verdict]), self._assumed(used)
        text = self.question.text
        return Answer(text, verdict, found.value, found.error, found.method, tuple(notes), found.exact, self._prior)

    def share(self) -> ShareAnswer:
        asked = self.question.formula
        assert isinstance(asked, Share)
        if any(one.formula == Some(asked.subject) for one in self._setting.refused):
            raise BadInput("the premises make that class empty, so it has no shares")
        low, high = questions.share_bounds(asked.subject, asked.body, self._setting.claims, self.deadline)
        found = (
            Chance(float(low), interval=(float(low), float(low))) if low == high else self._chance(asked, as_share=True)
        )

        def within(value: float) -> float:
            return min(max(value, float(low)), float(high))  # an exact share is sampled with a little room

        mean = None if found.value is None else within(found.value)
        interval = found.interval and (within(found.interval[0]), within(found.interval[1]))
        notes = (*self._assumed(None), *found.notes, *self.caveats)
        return ShareAnswer(self.question.text, low, high, mean, found.error, interval, notes)

    def _chance(self, hypothesis: Formula, *, as_share: bool = False) -> Chance:
        try:
            claims, notes = self._setting.claims, []
            hedged = [(premise, formula) for premise in self.accepted.hedged for formula in premise.evidence]
            if hedged or not self.settings.nested:
                # Un-nested, every inclusion is evidence, so none is pruned.
                also = [formula for _, formula in hedged]
                claims = questions.setting_of(
                    self.question, self.accepted, self.deadline, also, self.settings.nested
                ).claims
            for premise, formula in hedged:
                # Evidence may move a probability, but not settle what the sets left open.
                sides = [TRUE] if as_share else [hypothesis, negate(hypothesis)]
                if any(refute(claims, [formula, side], self.deadline) is not None for side in sides):
                    notes += [] if premise.background else [f"the evidence on {premise.place} is left out"]
                    continue
                claims = [*claims, Claim(formula)]
                notes += [premise.text] if premise.background else premise.assumptions
        except Undecided:
            return Chance(None, notes=("no probability: time ran out",))
        found = chance([claim.formula for claim in claims], hypothesis, self.settings, self.deadline, as_share=as_share)
        return replace(found, notes=(*notes, *found.notes))

    def _prior(self) -> float | None:
        deadline, hypothesis = Deadline(self.settings.timeout), self.question.formula
        nested = nesting([claim.formula for claim in self._setting.claims]) if self.settings.nested else []
        sentences = [
            *nested,
            *(one.formula for one in self.question.presuppositions if one not in self._setting.refused),
        ]
        try:
            verdict, _ = questions.verdict(hypothesis, [Claim(sentence) for sentence in sentences], deadline)
        except Undecided:
            return None
        return (
            float(_PROVED[verdict])
            if verdict in _PROVED
            else chance(sentences, hypothesis, self.settings, deadline).value
        )

    def _assumed(self, used: set[int] | None) -> list[str]:
        """Readings behind the premises that a proof used, or else behind all that bear on the question."""
        sources = {source for claim in self._setting.claims for source in claim.sources} if used is None else used
        premises = [self.question, *(self.accepted.premises[source] for source in sorted(sources))]
        notes = [assumption for premise in premises for assumption in premise.assumptions]
        notes += [premise.text for premise in premises if premise.background and used is not None]
        notes += [f"the question presupposes that {one}" for one in self._setting.granted if not one.background]
        notes += [
            f"the question would presuppose that {one}, but the premises rule that out" for one in self._setting.refused
        ]
        return list(dict.fromkeys([*notes, *self.accepted.notes]))

    def _without_exceptions(self) -> list[str]:
        try:
            found = questions.verdict_without_exceptions(
                self.question.formula, self._setting.claims, self.accepted, self.deadline
            )
        except Undecided:
            return []  # a remark is not worth losing the answer for
        if found is None:
            return []
        generics = " and ".join(f'"{premise.text}" ({premise.place})' for premise in found[1])
        return [f"it would be {found[0]} if {generics} had no exceptions"]
