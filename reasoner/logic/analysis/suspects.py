"""What is consistent but probably not meant."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from reasoner.logic.analysis.consistency import Accepted
from reasoner.logic.analysis.questions import generics_in, needing_exceptions
from reasoner.logic.analysis.support import impossible, ruling_out
from reasoner.logic.formulas import TRUE, Atom, Every, Formula, Not, Or, Some, both, negate
from reasoner.logic.premises import Premise
from reasoner.logic.solve.decide import Claim, rules_out, topics
from reasoner.logic.structure import conjuncts, free_variables, units, universal
from reasoner.session import Session


@dataclass(frozen=True)
class Suspicion:
    """`premises` are the sentences that together bring it about."""

    kind: Literal["empty class", "idle rule", "forced exception", "idle limit", "unused term"]
    message: str
    premises: tuple[Premise, ...]

    def __str__(self) -> str:
        return "\n  ".join([self.message, *map(str, self.premises)])


def suspects(accepted: Accepted, session: Session) -> list[Suspicion]:
    conditions = dict(_conditions(accepted))
    focus = accepted.knowledge.focus(conditions.values())
    found: list[Suspicion] = []
    for claims in topics([*focus, *(Claim(case, (-1 - at,)) for at, case in conditions.items())]):
        stated = [claim for claim in claims if claim.base or claim.sources[0] >= 0]
        rules = {-1 - claim.sources[0]: claim.formula for claim in claims if not claim.base and claim.sources[0] < 0}
        found += _empty_classes(stated, accepted, session)
        found += _idle_rules(rules, stated, accepted, session)
        found += _forced_exceptions(stated, accepted, session)
    return found


def _conditions(accepted: Accepted) -> Iterator[tuple[int, Formula]]:
    """For each rule that does not presuppose it, the claim that the rule applies to something."""
    idle = {(premise.text, premise.line): taken.formula for premise, taken in accepted.idle}
    for position, premise in enumerate(accepted.premises):
        if idle and (premise.text, premise.line) in idle:
            yield position, idle[premise.text, premise.line]
        elif not premise.background:
            match premise.formula:
                case Every(subject, _) if not premise.presuppositions and subject != TRUE:
                    yield position, Some(subject)
                case Or((Not(condition), _)) if not free_variables(condition):
                    yield position, condition


def _premises_against(case: Formula, claims: list[Claim], accepted: Accepted, session: Session) -> tuple[Premise, ...]:
    return tuple(premise for premise in ruling_out(case, claims, accepted.premises, session) if not premise.background)


def _empty_classes(claims: list[Claim], accepted: Accepted, session: Session) -> Iterator[Suspicion]:
    formulas = [claim.formula for claim in claims]
    denied = {universal(part) for formula in formulas for part in conjuncts(formula)}
    words: dict[Formula, str] = {
        Some(unit): unit.predicate.word
        for formula in formulas
        for unit in units(formula)
        if isinstance(unit, Atom) and unit.terms == (0,) and negate(unit) not in denied
    }
    stated = set(formulas)
    for case in impossible(
        [case for case in words if case not in stated], lambda case: rules_out(claims, [case], session)
    ):
        because = _premises_against(case, claims, accepted, session)
        if len(because) > 1:  # if one sentence says so, it is intended
            yield Suspicion("empty class", f'the class "{words[case]}" is forced to be empty', because)


def _idle_rules(
    rules: dict[int, Formula], claims: list[Claim], accepted: Accepted, session: Session
) -> Iterator[Suspicion]:
    never = set(impossible(list(rules.values()), lambda case: rules_out(claims, [case], session)))
    for position, case in rules.items():
        rule = accepted.premises[position]
        if case in never and (because := _premises_against(case, claims, accepted, session)) != (rule,):
            others = (premise for premise in because if premise is not rule)
            yield Suspicion("idle rule", f"the rule on {rule.place} never applies", (rule, *others))


def _forced_exceptions(claims: list[Claim], accepted: Accepted, session: Session) -> Iterator[Suspicion]:
    generics = generics_in(claims, accepted)
    while (forced := needing_exceptions(generics, claims, [], session)) is not None:
        strict = both(*(premise.strict for premise in forced if premise.strict is not None))
        involved = dict.fromkeys([*forced, *_premises_against(strict, claims, accepted, session)])
        lines = " or ".join(premise.place for premise in forced)
        yield Suspicion("forced exception", f"the generic on {lines} must have an exception", tuple(involved))
        generics = [premise for premise in generics if premise is not forced[0]]
