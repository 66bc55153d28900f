"""Proved bounds on "how many": as a share and, where the individuals are listed, as a head count."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from reasoner.logic.analysis import questions
from reasoner.logic.analysis.consistency import Accepted
from reasoner.logic.analysis.members import HeadCount, head_count
from reasoner.logic.formulas import Name, Share, Some, both, negate
from reasoner.logic.solve.claims import Claim, base_of
from reasoner.logic.solve.decide import rules_out
from reasoner.session import Session

_NOT_TIGHT = "the bounds come from each individual on its own, and may not be the tightest"


class Bounds(NamedTuple):
    low: Fraction
    high: Fraction
    heads: HeadCount | None = None
    notes: tuple[str, ...] = ()


def bounds(asked: Share, names: Sequence[Name], accepted: Accepted, claims: list[Claim], session: Session) -> Bounds:
    subject, body = asked.subject, asked.body
    if not (accepted.closing or accepted.has_rows or base_of(claims)):
        return Bounds(*questions.share_bounds(subject, body, claims, session))
    heads, others = (head_count(both(subject, side), names, claims, session) for side in (body, negate(body)))
    if heads.most is not None and others.most is not None:
        low = Fraction(heads.fewest, heads.fewest + others.most or 1)
        high = 1 - Fraction(others.fewest, others.fewest + heads.most or 1)
        low, high = (low, high) if heads.most and others.most else (Fraction(bool(heads.most)),) * 2
        return Bounds(low, high, heads, (_NOT_TIGHT,) * (low < high))
    if not (base_of(claims) or accepted.closing):
        return Bounds(*questions.share_bounds(subject, body, claims, session), heads)
    has_all, has_none = (rules_out(claims, [Some(both(subject, side))], session) for side in (negate(body), body))
    return Bounds(Fraction(has_all), Fraction(not has_none), heads, (_NOT_TIGHT,) * (has_all == has_none))
