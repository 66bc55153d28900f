"""Ways to reach a goal. Each gives an inference of the goal, or of a contradiction in the branch, or None."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from reasoner.logic.analysis.derivations.branch import Branch, Exhausted, Search
from reasoner.logic.analysis.derivations.inferences import MOST_LINES, Fact, Inference, Rule
from reasoner.logic.analysis.derivations.sentences import abstracted, instance, key, names_in
from reasoner.logic.analysis.derivations.shares import Bound, Shares
from reasoner.logic.formulas import FALSE, TRUE, Every, Formula, Not, Or, Some, conjoin, disjoin, negate
from reasoner.logic.structure import conjuncts, disjuncts

# How deep suppositions may nest, and how many generations of witnesses may be named.
_ATTEMPTS = (0, 0), (0, 1), (1, 0), (0, 3), (1, 1), (2, 0), (1, 3), (2, 1), (3, 0), (2, 3), (4, 1)
_INDIRECTNESS = 3  # the steps that it is worth to avoid supposing a denial


def deepening(search: Search, facts: Sequence[Fact], goal: Formula) -> Inference | None:
    """The plainest means are tried first."""
    for depth, generations in _ATTEMPTS:
        search.begin_attempt()
        with suppress(Exhausted, RecursionError):
            branch = Branch(search, generations)
            for fact in facts:
                branch.learn(fact)
            if found := prove(branch, goal, depth):
                return found
    return None


def prove(branch: Branch, goal: Formula, depth: int) -> Inference | None:
    """`depth` limits how deep cases and suppositions for contradiction are nested."""
    branch.mention(names_in(goal))
    if found := _propagate(branch, goal):
        return found
    match goal:
        case _ if len(conjuncts(goal)) > 1:
            return _each_part(branch, goal, depth)
        case Every(subject, body):
            return _for_any(branch, goal, subject, body, depth)
        case Not(Some(held)):
            first, *rest = conjuncts(held) or (TRUE,)
            subject, body = (conjoin([first, *rest[:-1]]), negate(rest[-1])) if rest else (first, FALSE)
            return _for_any(branch, goal, subject, body, depth)
        case Or((Not(condition), *results)):
            return _conditional(branch, goal, condition, disjoin(results), depth)
    if (found := _with_witnesses(branch, goal) or _by_shares(branch, goal)) or not depth:
        return found
    indirect = None if goal == FALSE else _by_contradiction(branch, goal, depth - 1)
    direct = _by_cases(branch, goal, depth - 1)
    if direct and indirect:
        is_on_a_rule = direct.rule is Rule.CASES and _denials(disjuncts(direct.parents[0].formula))
        return indirect if _length(indirect) + (-1 if is_on_a_rule else 1) * _INDIRECTNESS < _length(direct) else direct
    return direct or indirect


def _length(proof: Inference) -> int:
    return len(proof.ancestry())


def _propagate(branch: Branch, goal: Formula) -> Inference | None:
    while not branch.contradiction:
        if (facts := branch.shown(goal)) is not None:
            return branch.search.conclude(goal, facts)
        if not branch.advance():
            facts = branch.shown(goal)  # an instance of a rule may be all that it takes
            return None if facts is None else branch.search.conclude(goal, facts)
    return branch.contradiction


def _with_witnesses(branch: Branch, goal: Formula) -> Inference | None:
    while branch.name_witnesses():
        if found := _propagate(branch, goal):
            return found
    return None


def _each_part(branch: Branch, goal: Formula, depth: int) -> Inference | None:
    facts = []
    for part in conjuncts(goal):
        if (known := branch.shown(part)) is None:
            if (found := prove(branch, part, depth)) is None or found.formula == FALSE:
                return found
            branch.learn(found.fact)
            known = [found.fact]
        facts += known
    return branch.search.conclude(goal, facts)


def _for_any(branch: Branch, goal: Formula, subject: Formula, body: Formula, depth: int) -> Inference | None:
    search = branch.search
    name = search.new_name()
    arbitrary = search.step(instance(subject, name), Rule.ARBITRARY, name=name)
    if (result := prove(branch.supposing(arbitrary), instance(body, name), depth)) is None:
        return None
    if arbitrary in result.suppositions:
        general = Every(subject, abstracted(result.formula, name))
        result = search.lifted(arbitrary, result) or search.discharge(general, Rule.GENERALISED, arbitrary, result)
    return result if result.formula == FALSE else search.conclude(goal, [result.fact])


def _conditional(branch: Branch, goal: Formula, condition: Formula, wanted: Formula, depth: int) -> Inference | None:
    search = branch.search
    supposition = search.step(condition, Rule.SUPPOSED)
    if (result := prove(branch.supposing(supposition), wanted, depth)) is None:
        return None
    if supposition in result.suppositions:
        if result.formula != FALSE:
            return search.discharge(goal, Rule.CONDITIONAL, supposition, result)
        result = search.discharge(negate(condition), Rule.REDUCTIO, supposition, result)
    return result if result.formula == FALSE else search.conclude(goal, [result.fact])


def _by_contradiction(branch: Branch, goal: Formula, depth: int) -> Inference | None:
    supposition = branch.search.step(negate(goal), Rule.SUPPOSED)
    result = prove(branch.supposing(supposition), FALSE, depth)
    if result is None or supposition not in result.suppositions:
        return result
    return branch.search.discharge(goal, Rule.REDUCTIO, supposition, result)


class _Case(NamedTuple):
    """One side of a disjunction, and what it leads to. `against` rules out those that are not among `sides`."""

    supposition: Inference
    result: Inference
    disjunction: Fact
    sides: list[Formula]
    against: list[Fact]

    @property
    def cost(self) -> int:
        """Cases on a rule ("either it is not a poet or it sings") are harder to follow than any others."""
        is_refuted = self.result.formula == FALSE
        return _length(self.result) + (MOST_LINES if not is_refuted and _denials(self.sides) else 0)


def _denials(sides: Sequence[Formula]) -> int:
    return sum(isinstance(side, Not) for side in sides)


def _fruitful_cases(branch: Branch, disjunctions: Sequence[Fact], goal: Formula, depth: int) -> Iterator[_Case]:
    """Disjunctions that read as "either … or" come before those that read as rules."""
    unmet = [fact for fact in disjunctions if all(branch.shown(side) is None for side in disjuncts(fact.formula))]
    narrowed = [(fact, *branch.open_sides(fact)) for fact in unmet]
    tried = set()
    for fact, sides, against in sorted(narrowed, key=lambda entry: _denials(entry[1])):
        for side in sides if len(sides) > 1 else ():
            if key(side) not in tried:
                tried.add(key(side))
                supposition = branch.search.step(side, Rule.SUPPOSED)
                if result := prove(branch.supposing(supposition), goal, depth):
                    yield _Case(supposition, result, fact, sides, against)


def _by_cases(branch: Branch, goal: Formula, depth: int, only: Fact | None = None) -> Inference | None:
    """A side that leads to a contradiction is struck off. One that leads to the goal is the first of two cases."""
    search, cases = branch.search, _fruitful_cases(branch, [only] if only else branch.disjunctions, goal, depth)
    # Where cases are cheap to try, the shortest is taken.
    for first, result, fact, sides, against in cases if depth else sorted(cases, key=lambda case: case.cost):
        if first not in result.suppositions or result.formula == FALSE:
            return _without_case(branch, goal, depth, first, result)
        rest = [side for side in sides if side != first.formula]
        second = search.step(disjoin(rest), Rule.SUPPOSED)
        inner = branch.supposing(second)
        other = prove(inner, goal, depth) or (len(rest) > 1 and _by_cases(inner, goal, depth, second.fact))
        if not other:
            continue
        if second not in other.suppositions or other.formula == FALSE:
            return _without_case(branch, goal, depth, second, other)
        either = branch.narrowed(fact, sides, against)
        return search.step(goal, Rule.CASES, (either, result, other), discharges=[(first, result), (second, other)])
    return None


def _without_case(branch: Branch, goal: Formula, depth: int, case: Inference, result: Inference) -> Inference | None:
    """The case is either not needed for its result, or impossible."""
    if case not in result.suppositions:
        return result
    branch.learn(branch.search.discharge(negate(case.formula), Rule.REDUCTIO, case, result).fact)
    return _propagate(branch, goal) or _with_witnesses(branch, goal) or _by_cases(branch, goal, depth)


def _by_shares(branch: Branch, goal: Formula) -> Inference | None:
    if not (branch.bounds or Bound.of(goal)):
        return None
    search, bounds = branch.search, list(branch.bounds)
    shares = Shares(bounds, search, partial(_without_shares, branch))
    if (facts := shares.shown(goal)) is not None:
        return search.conclude(goal, facts)
    for member in shares.members(combined=False):
        if (against := branch.shown(negate(member.formula))) is not None:
            return search.conclude(FALSE, [member.fact, *against])
    for fact in sorted(bounds, key=lambda fact: not ((bound := Bound.of(fact.formula)) and bound.is_upper)):
        denial = negate(fact.formula)
        if (facts := branch.shown(denial) or shares.shown(denial)) is not None:
            return search.infer(FALSE, [fact, *facts])
    for combined in (False, True):
        for member in list(shares.members(combined=combined)):
            branch.learn(member.fact)
        branch.generations += 1
        if found := _propagate(branch, goal) or _with_witnesses(branch, goal):
            return found
    return None


def _without_shares(branch: Branch, goal: Formula) -> Inference | None:
    plain = branch.supposing(Inference(TRUE, Rule.INFERRED))
    plain.bounds, plain.generations = [], 1
    found = prove(plain, goal, 0) or prove(plain, goal, 1)
    return None if found is None or found.formula == FALSE else found
