"""One question put to consistent premises: sets first, then boxes."""

from dataclasses import dataclass
from fractions import Fraction

from reasoner.boxes.model import nesting
from reasoner.boxes.probability import Chance, Query, chances
from reasoner.deadline import Deadline
from reasoner.errors import BadInput, Undecided
from reasoner.logic import questions
from reasoner.logic.consistency import Accepted
from reasoner.logic.decide import Claim, rules_out
from reasoner.logic.formulas import TRUE, Formula, Share, Some, negate
from reasoner.logic.premises import Premise
from reasoner.logic.questions import Verdict
from reasoner.results import Answer, ShareAnswer
from reasoner.settings import Settings

_NEVER, _ALWAYS = Fraction(0), Fraction(1)
_BOUNDS = {
    Verdict.ENTAILED: (_ALWAYS, _ALWAYS),
    Verdict.CONTRADICTED: (_NEVER, _NEVER),
    Verdict.OPEN: (_NEVER, _ALWAYS),
}


@dataclass
class Inquiry:
    question: Premise
    accepted: Accepted
    settings: Settings
    deadline: Deadline
    caveats: list[str]  # hold of any answer that is not a proof
    how_many: bool

    def __post_init__(self) -> None:
        """Settle what the sets can. `query` is what is left for the boxes, if anything."""
        self._setting = questions.setting_of(self.question, self.accepted, self.deadline)
        asked, claims = self.question.formula, self._setting.claims
        self._notes: list[str] = []
        if self.how_many and isinstance(asked, Share):
            if any(one.formula == Some(asked.subject) for one in self._setting.refused):
                raise BadInput("the premises make that class empty, so it has no shares")
            self._low, self._high = questions.share_bounds(asked.subject, asked.body, claims, self.deadline)
        else:
            self._verdict = questions.verdict(asked, claims, self.deadline)
            self._low, self._high = _BOUNDS[self._verdict]
        self.query = Query(self._with_evidence(), asked, self.how_many) if self._low < self._high else None

    def conclude(self, found: Chance | None) -> Answer | ShareAnswer:
        low, high, text = float(self._low), float(self._high), self.question.text
        if found is None:
            found = Chance(low, method="proof", exact=self._low, interval=(low, low))
            notes = self._assumed(proved=True)
        else:
            remark = [] if self.how_many else self._without_exceptions()
            notes = list(
                dict.fromkeys([*self._assumed(proved=False), *self._notes, *found.notes, *remark, *self.caveats])
            )
        if not self.how_many:
            return Answer(
                text, self._verdict, found.value, found.error, found.method, tuple(notes), found.exact, self._prior
            )

        def within(value: float) -> float:
            return min(max(value, low), high)  # an exact share is sampled with a little room

        mean = None if found.value is None else within(found.value)
        interval = found.interval and (within(found.interval[0]), within(found.interval[1]))
        return ShareAnswer(text, self._low, self._high, mean, found.error, interval, tuple(notes))

    def _with_evidence(self) -> list[Formula]:
        claims, asked = self._setting.claims, self.question.formula
        hedged = [(premise, formula) for premise in self.accepted.hedged for formula in premise.evidence]
        if hedged or not self.settings.nested:
            # Un-nested, every inclusion is evidence, so none is pruned.
            also = [formula for _, formula in hedged]
            claims = questions.setting_of(
                self.question, self.accepted, self.deadline, also, self.settings.nested
            ).claims
        # Evidence may move a probability, but not settle what the sets left open.
        sides = [TRUE] if self.how_many else [asked, negate(asked)]
        for premise, formula in hedged:
            if any(rules_out(claims, [formula, side], self.deadline) for side in sides):
                self._notes += [] if premise.background else [f"the evidence on {premise.place} is left out"]
            else:
                claims = [*claims, Claim(formula)]
                self._notes += [premise.text] if premise.background else premise.assumptions
        return [claim.formula for claim in claims]

    def _prior(self) -> float | None:
        deadline, hypothesis = Deadline(self.settings.timeout), self.question.formula
        nested = nesting([claim.formula for claim in self._setting.claims]) if self.settings.nested else []
        sentences = [
            *nested,
            *(one.formula for one in self.question.presuppositions if one not in self._setting.refused),
        ]
        try:
            verdict = questions.verdict(hypothesis, [Claim(sentence) for sentence in sentences], deadline)
        except Undecided:
            return None
        if verdict is not Verdict.OPEN:
            return float(_BOUNDS[verdict][0])
        return chances([Query(sentences, hypothesis)], self.settings, deadline)[0].value

    def _assumed(self, *, proved: bool) -> list[str]:
        """The readings behind the premises that bear on the question."""
        sources = {source for claim in self._setting.claims for source in claim.sources}
        premises = [self.question, *(self.accepted.premises[source] for source in sorted(sources))]
        notes = [assumption for premise in premises for assumption in premise.assumptions]
        notes += [premise.text for premise in premises if premise.background and proved]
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
