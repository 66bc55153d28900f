"""The smallest sets of facts about a case that would settle an open question.

The candidates are the conditions of the rules that lead to the question, by backward chaining.
"""

from collections.abc import Iterator, Sequence
from functools import partial

from reasoner.logic.analysis.consistency import shrink
from reasoner.logic.demands import Demand, closed, demands, renamed
from reasoner.logic.formulas import And, Formula, Name, Not, Predicate, conjoin, negate
from reasoner.logic.premises import Premise
from reasoner.logic.solve.decide import Claim, rules_out
from reasoner.logic.structure import hoist, symbols
from reasoner.session import Session

_DEEPEST = 4  # rules between a fact and the question
_MOST_CANDIDATES = 40  # sets of conditions


def abduce(
    goal: Formula, premises: Sequence[Premise], claims: Sequence[Claim], session: Session
) -> list[list[Formula]]:
    """Sets of facts that the claims allow and with which they prove the goal. Each fact is needed."""

    def proving(facts: list[Formula]) -> list[Formula] | None:
        return facts if rules_out(claims, [*facts, negate(goal)], session) else None

    found: list[list[Formula]] = []
    chained = _BackwardChainer(premises).ways(goal, _DEEPEST)
    for candidate, _ in zip(chained, range(_MOST_CANDIDATES), strict=False):
        facts = [hoist(fact) for fact in dict.fromkeys(candidate)]
        if proving(facts) is None or rules_out(claims, facts, session):
            continue
        facts = shrink(facts, proving)
        is_circular = rules_out([], [*facts, negate(goal)], session)
        if not is_circular and not any(set(other) <= set(facts) for other in found):
            found = [*(other for other in found if not set(facts) < set(other)), facts]
    return sorted(found, key=len)


class _BackwardChainer:
    def __init__(self, premises: Sequence[Premise]) -> None:
        self._rules: dict[str, list[Formula]] = {}
        for premise in premises:
            if not (premise.background or premise.columns):
                formula = premise.readings[0] if premise.readings else premise.formula
                for word in _words(formula):
                    self._rules.setdefault(word, []).append(formula)

    def ways(self, goal: Formula, depth: int) -> Iterator[list[Formula]]:
        """Sets of conditions that may prove the goal: those of each rule, then with one condition traced back."""
        direct = list(self._direct(goal, depth))
        yield from direct
        for conditions in direct if depth > 1 else ():
            for at, condition in enumerate(conditions):
                for deeper in self.ways(condition, depth - 1):
                    yield [*conditions[:at], *deeper, *conditions[at + 1 :]]

    def _direct(self, goal: Formula, depth: int) -> Iterator[list[Formula]]:
        wanted = [part for word in _words(goal) for part in demands(goal, f"Goal {depth}", partial(_has_word, word))]
        wanted = [part for part in wanted if not {*part.variables, *part.witnesses}.issuperset(part.atom.terms)]
        by_atom = [list(self._rules_for(part, depth)) for part in wanted]
        yield from (conditions for ways in by_atom for conditions in ways)
        if len(settled := [ways[0] for ways in by_atom if ways]) > 1:  # a goal with several parts
            yield [condition for conditions in settled for condition in conditions]

    def _rules_for(self, wanted: Demand, depth: int) -> Iterator[list[Formula]]:
        word = wanted.atom.predicate.word
        unnamed = {*wanted.variables, *wanted.witnesses}
        terms = dict(zip(wanted.atom.predicate.slots, wanted.atom.terms, strict=True))
        for rule in self._rules.get(word, ()):
            for demand in demands(rule, f"Rule {depth}", partial(_has_word, word)):
                pairs = zip(demand.atom.predicate.slots, demand.atom.terms, strict=True)
                names = {
                    own: other
                    for slot, own in pairs
                    if own in demand.variables and isinstance(own, Name) and isinstance(other := terms.get(slot), Name)
                }
                if demand.affirmed == wanted.affirmed and demand.conditions:
                    free = [
                        name for name in renamed(demand, names).variables if name in unnamed or name in demand.variables
                    ]
                    yield _as_facts(renamed(demand, names).conditions, free)


def _words(formula: Formula) -> list[str]:
    return list(dict.fromkeys(symbol.word for symbol in symbols(formula) if isinstance(symbol, Predicate)))


def _has_word(word: str, predicate: Predicate) -> bool:
    return predicate.word == word


def _simplified(condition: Formula, others: Sequence[Formula]) -> Formula:
    """Drops what the other conditions say: beside "an employee", "not (senior and an employee)" is "not senior"."""
    if isinstance(condition, Not) and isinstance(condition.body, And):
        return negate(conjoin(part for part in condition.body.parts if part not in others))
    return condition


def _as_facts(conditions: Sequence[Formula], free: Sequence[Name]) -> list[Formula]:
    """The conditions on the `free` names are joined into one fact, that there are such individuals."""
    conditions = [_simplified(part, conditions) for part in conditions]
    loose = [part for part in conditions if not set(free).isdisjoint(symbols(part))]
    return [*(part for part in conditions if part not in loose), *[closed(conjoin(loose), free)] * bool(loose)]
