"""One question put to consistent premises: sets first, then boxes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from reasoner.boxes.model import nesting
from reasoner.boxes.probability import Chance, Query, chances
from reasoner.deadline import Deadline
from reasoner.english.reader import Question
from reasoner.errors import BadInput, Undecided
from reasoner.explanations import Explanation
from reasoner.logic import questions
from reasoner.logic.consistency import Accepted
from reasoner.logic.decide import Claim, rules_out
from reasoner.logic.formulas import TRUE, Formula, Share, Some, negate
from reasoner.logic.questions import Verdict
from reasoner.results import Answer, ShareAnswer
from reasoner.settings import Settings

_NEVER, _ALWAYS = Fraction(0), Fraction(1)
_BOUNDS = {
    Verdict.ENTAILED: (_ALWAYS, _ALWAYS),
    Verdict.CONTRADICTED: (_NEVER, _NEVER),
    Verdict.OPEN: (_NEVER, _ALWAYS),
}


def with_evidence(
    claims: list[Claim], accepted: Accepted, sides: Sequence[Formula], deadline: Deadline
) -> tuple[list[Claim], list[str]]:
    """The claims with the premises' hedges, and notes. A hedge may move a probability, but not rule out a side."""
    notes: list[str] = []
    for premise in accepted.hedged:
        for formula in premise.evidence:
            if any(rules_out(claims, [formula, side], deadline) for side in sides):
                notes += [] if premise.background else [f"the evidence on {premise.place} is left out"]
            else:
                claims = [*claims, Claim(formula)]
                notes += [premise.text] if premise.background else premise.assumptions
    return claims, notes


@dataclass
class Inquiry:
    asked: Question
    accepted: Accepted
    settings: Settings
    deadline: Deadline

    def __post_init__(self) -> None:
        """Settle what the sets can. `query` is what is left for the boxes, if anything."""
        self.question, self.how_many = self.asked.premise, self.asked.how_many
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

    def conclude(self, found: Chance | None, explain: Callable[[Any], Explanation]) -> Answer | ShareAnswer:
        low, high, text = float(self._low), float(self._high), self.question.text
        if found is None:
            found = Chance(low, method="proof", exact=self._low, interval=(low, low))
            notes = self._assumed(proved=True)
        else:
            remark = [] if self.how_many else self._without_exceptions()
            notes = list(
                dict.fromkeys([*self._assumed(proved=False), *self._notes, *found.notes, *remark, *self.asked.caveats])
            )
        if not self.how_many:
            figures = found.value, found.error, found.method, found.exact
            return Answer(text, self._verdict, *figures, self._prior, notes=tuple(notes), _explain=explain)

        def within(value: float) -> float:
            return min(max(value, low), high)  # an exact share is sampled with a little room

        mean = None if found.value is None else within(found.value)
        interval = found.interval and (within(found.interval[0]), within(found.interval[1]))
        spread = mean, found.error, interval, found.histogram
        return ShareAnswer(text, self._low, self._high, *spread, notes=tuple(notes), _explain=explain)

    def _with_evidence(self) -> list[Formula]:
        claims, asked = self._setting.claims, self.question.formula
        also = [formula for premise in self.accepted.hedged for formula in premise.evidence]
        if also or not self.settings.nested:
            # Un-nested, every inclusion is evidence, so none is pruned.
            claims = questions.setting_of(
                self.question, self.accepted, self.deadline, also, self.settings.nested
            ).claims
        sides = [TRUE] if self.how_many else [asked, negate(asked)]
        claims, self._notes = with_evidence(claims, self.accepted, sides, self.deadline)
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
        return list(dict.fromkeys([*notes, *self._setting.notes, *self.accepted.notes]))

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
