"""What the boxes are told about an open question: the claims, and the hedges and chances that prove nothing."""

from collections.abc import Sequence

from reasoner.boxes.chance import Query
from reasoner.boxes.relevance import facts_near
from reasoner.boxes.wording import among_members
from reasoner.english.reader import Question
from reasoner.logic.analysis.consistency import Accepted
from reasoner.logic.analysis.questions import Setting, setting_of
from reasoner.logic.formulas import TRUE, Formula, Of, negate
from reasoner.logic.solve.claims import base_of
from reasoner.logic.solve.decide import Claim, rules_out
from reasoner.logic.structure import hoist, leaves
from reasoner.session import Session
from reasoner.settings import Settings

_NO_HEAD_COUNTS = "the shares in the probability leave out that there are no others: boxes have no head counts"


def query_of(
    asked: Question, setting: Setting, accepted: Accepted, settings: Settings, session: Session
) -> tuple[Query, list[str]]:
    """With notes."""
    claims, question = setting.claims, asked.premise.formula
    stated = [chance for premise in accepted.hedged for chance in premise.chances]
    also = [formula for premise in accepted.hedged for formula in premise.evidence]
    also += dict.fromkeys(leaf for chance in stated for side in (chance.event, chance.given) for leaf in leaves(side))
    if also or not settings.nested:
        # Un-nested, every inclusion is evidence, so none is pruned.
        claims = setting_of(asked.premise, accepted, session, also, settings.nested).claims
    claims, notes = with_evidence(claims, accepted, [TRUE] if asked.how_many else [question, negate(question)], session)
    notes += [_NO_HEAD_COUNTS] * bool(accepted.closing)
    sentences = [claim.formula for claim in claims if accepted.closing.isdisjoint(claim.sources) and not claim.base]
    lists = [claim.formula for claim in claims if not accepted.closing.isdisjoint(claim.sources)]
    if lists:
        question, *sentences = (among_members(sentence, lists) for sentence in (question, *sentences))
    if base := base_of(claims):
        sentences += map(hoist, facts_near(question, [claim.formula for claim in base.facts]))
        notes.append("of the many facts, only those on the individuals near the question give the probability")
    granted = [claim.formula for claim in claims if isinstance(claim.formula, Of) and _is_background(claim, accepted)]
    supposed = [taken.formula for taken in setting.granted if taken.supposed]
    return Query(sentences, question, asked.how_many, stated, granted, supposed), notes


def _is_background(claim: Claim, accepted: Accepted) -> bool:
    return bool(claim.sources) and all(accepted.premises[source].background for source in claim.sources)


def with_evidence(
    claims: list[Claim], accepted: Accepted, sides: Sequence[Formula], session: Session
) -> tuple[list[Claim], list[str]]:
    """The claims with the premises' hedges, and notes. A hedge may move a probability, but not rule out a side."""
    notes: list[str] = []
    for premise in accepted.hedged:
        for formula in premise.evidence:
            if any(rules_out(claims, [formula, side], session) for side in sides):
                notes += [] if premise.background else [f"the evidence on {premise.place} is left out"]
            else:
                claims = [*claims, Claim(formula)]
                notes += [premise.text] if premise.background else premise.assumptions
    return claims, notes
