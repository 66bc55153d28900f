"""What consistent premises prove about a question."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from fractions import Fraction

from reasoner.logic.analysis.consistency import Accepted, shrink
from reasoner.logic.formulas import And, Formula, negate, share
from reasoner.logic.premises import Premise, Presupposition
from reasoner.logic.solve.claims import base_of
from reasoner.logic.solve.decide import Claim, bearing_on, refute, rules_out
from reasoner.session import Session


class Verdict(StrEnum):
    ENTAILED = "entailed"
    CONTRADICTED = "contradicted"
    OPEN = "open"


@dataclass(frozen=True)
class Setting:
    """The claims that bear on a question, its own presuppositions included."""

    claims: list[Claim]
    granted: tuple[Presupposition, ...]
    refused: tuple[Presupposition, ...]

    @property
    def notes(self) -> list[str]:
        return [
            *(
                f"the question presupposes that {presupposition}"
                for presupposition in self.granted
                if not (presupposition.background or presupposition.supposed)
            ),
            *(
                f"the question would presuppose that {presupposition}, but the premises rule that out"
                for presupposition in self.refused
            ),
        ]


def setting_of(
    question: Premise, accepted: Accepted, session: Session, also: Sequence[Formula] = (), pruned: bool = True
) -> Setting:
    """`also` holds further formulas whose words the claims must cover."""
    topic = And((question.formula, *also, *(presupposition.formula for presupposition in question.presuppositions)))
    claims = bearing_on(topic, accepted.knowledge.focus([topic], whole_graph=not pruned), session)
    known = {claim.formula for claim in claims}
    described = base.descriptions if (base := base_of(claims)) else ()
    fresh = [
        presupposition
        for presupposition in question.presuppositions
        if presupposition.formula not in known and presupposition.formula not in described
    ]
    all_fit = len(fresh) > 1 and not rules_out(claims, [presupposition.formula for presupposition in fresh], session)
    granted, refused = [], []
    for presupposition in fresh:
        if all_fit or not rules_out(claims, [presupposition.formula], session):
            claims.append(Claim(presupposition.formula))
            granted.append(presupposition)
        else:
            refused.append(presupposition)
    return Setting(claims, tuple(granted), tuple(refused))


def with_fewer(setting: Setting, question: Premise, accepted: Accepted, session: Session) -> Setting:
    """The setting under some of its premises, which need no check to allow what the whole allowed."""
    taken = [presupposition for presupposition in question.presuppositions if presupposition not in setting.refused]
    claims = setting_of(
        replace(question, presuppositions=()), accepted, session, [presupposition.formula for presupposition in taken]
    ).claims
    return replace(setting, claims=[*claims, *(Claim(presupposition.formula) for presupposition in taken)])


def verdict(hypothesis: Formula, claims: list[Claim], session: Session) -> Verdict:
    if rules_out(claims, [negate(hypothesis)], session):
        return Verdict.ENTAILED
    return Verdict.CONTRADICTED if rules_out(claims, [hypothesis], session) else Verdict.OPEN


def generics_in(claims: list[Claim], accepted: Accepted) -> list[Premise]:
    sources = sorted({source for claim in claims for source in claim.sources})
    return [premise for source in sources if (premise := accepted.premises[source]).strict is not None]


def needing_exceptions(
    generics: list[Premise], claims: list[Claim], supposed: list[Formula], session: Session
) -> list[Premise] | None:
    """A minimal set of generics that cannot all be without exception."""

    def clash(subset: list[Premise]) -> list[Premise] | None:
        strict = [Claim(generic.strict, (-1 - at,)) for at, generic in enumerate(subset) if generic.strict is not None]
        sources = refute(claims + strict, supposed, session)
        return None if sources is None else [generic for at, generic in enumerate(subset) if -1 - at in sources]

    found = clash(generics) if generics else None
    return None if found is None else shrink(found, clash)


def verdict_without_exceptions(
    hypothesis: Formula, claims: list[Claim], accepted: Accepted, session: Session
) -> tuple[Verdict, list[Premise]] | None:
    """The verdict that an open question would get if some generics had no exceptions, and those generics."""
    generics = generics_in(claims, accepted)
    while (forced := needing_exceptions(generics, claims, [], session)) is not None:
        generics = [generic for generic in generics if generic not in forced]  # these do have exceptions
    for outcome, supposed in ((Verdict.ENTAILED, negate(hypothesis)), (Verdict.CONTRADICTED, hypothesis)):
        if (found := needing_exceptions(generics, claims, [supposed], session)) is not None:
            return outcome, found
    return None


_LARGEST_DENOMINATOR = 10**15


def share_bounds(subject: Formula, body: Formula, claims: list[Claim], session: Session) -> tuple[Fraction, Fraction]:
    """The greatest lower and the least upper bound on a share that the claims prove."""

    def least(side: Formula) -> Fraction:
        return _largest(lambda bound: rules_out(claims, [share(subject, side, "<", bound)], session))

    return least(body), 1 - least(negate(body))


def _largest(proved: Callable[[Fraction], bool]) -> Fraction:
    """The largest fraction in [0, 1] that is proved, by descent of the Stern-Brocot tree in long strides."""
    if proved(Fraction(1)):
        return Fraction(1)

    def advance(start: Fraction, goal: Fraction, wanted: bool) -> Fraction:
        """Go from `start` towards its neighbour `goal` as far as `proved` stays `wanted`."""

        def at(steps: int) -> Fraction:
            return Fraction(start.numerator + steps * goal.numerator, start.denominator + steps * goal.denominator)

        good, bad = 0, (_LARGEST_DENOMINATOR - start.denominator) // goal.denominator
        if bad < 1 or proved(at(bad)) == wanted:
            return at(max(bad, 0))
        while bad - good > 1:
            steps = min(2 * good + 1, (good + bad) // 2)
            good, bad = (steps, bad) if proved(at(steps)) == wanted else (good, steps)
        return at(good)

    low, high = Fraction(0), Fraction(1)
    while low.denominator + high.denominator <= _LARGEST_DENOMINATOR:
        high = advance(high, low, False)
        low = advance(low, high, True)
    return low
