"""Which cases the claims rule out, and which premises it takes."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from reasoner.logic.analysis.consistency import needed_among, shrink, statements
from reasoner.logic.formulas import Every, Formula, Not, Of, Or, Share, both
from reasoner.logic.premises import Premise
from reasoner.logic.solve.decide import Claim, Knowledge, refute
from reasoner.logic.structure import Symbol, disjuncts, symbols
from reasoner.session import Session


def impossible(cases: Sequence[Formula], is_ruled_out: Callable[[Formula], bool]) -> Iterator[Formula]:
    """The cases that are ruled out. Mostly none is, which one check shows."""
    if not cases or not is_ruled_out(both(*cases)):
        return
    if len(cases) == 1:
        yield cases[0]
        return
    half = len(cases) // 2
    yield from impossible(cases[:half], is_ruled_out)
    yield from impossible(cases[half:], is_ruled_out)


def ruling_out(case: Formula, claims: Sequence[Claim], premises: Sequence[Premise], session: Session) -> list[Premise]:
    """A minimal list of the premises behind claims that rule the case out. A claim with no source is granted."""
    granted = [(formula, -1) for formula in (case, *(claim.formula for claim in claims if not claim.sources))]

    def clash(subset: list[Premise]) -> list[Premise] | None:
        used = Knowledge([*granted, *statements(subset)]).refute(session)
        return None if used is None else [subset[source] for source in sorted(used - {-1})]

    also_needed = partial(needed_among, session=session, also=[formula for formula, _ in granted])
    return shrink([premises[source] for source in sorted(refute(claims, [case], session) or ())], clash, also_needed)


def in_order_of_argument(premises: Sequence[Premise], conclusion: Formula) -> list[Premise]:
    """From the conclusion's subject onwards, each premise taking up what the earlier ones have reached."""
    reached, latest = set(_given(conclusion)), set(_given(conclusion))
    waiting, ordered = list(premises), []

    def readiness(premise: Premise) -> tuple[bool, ...]:
        given, mentioned = _given(premise.formula), symbols(premise.formula)
        is_fact = isinstance(premise.formula, Of)
        touches = not reached.isdisjoint(mentioned)
        return touches and is_fact, touches and reached.issuperset(given), is_fact, not latest.isdisjoint(mentioned)

    while waiting:
        ordered.append(waiting.pop(max(range(len(waiting)), key=lambda at: readiness(waiting[at]))))
        latest = set(symbols(ordered[-1].formula))
        reached |= latest
    return ordered


def _given(sentence: Formula) -> tuple[Symbol, ...]:
    """What a sentence starts from: its subject, or its condition."""
    match sentence:
        case Not(body):
            return _given(body)
        case Every(subject, _) | Share(subject, _, _):
            return symbols(subject)
        case Or(parts) if parts:
            return symbols(disjuncts(sentence)[0])
    return symbols(sentence)[:1]
