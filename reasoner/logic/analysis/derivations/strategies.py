"""Ways to reach a goal. Each gives an inference of the goal, or of a contradiction in the branch, or None."""

from collections.abc import Iterator
from functools import partial

from reasoner.logic.analysis.derivations.branch import Branch
from reasoner.logic.analysis.derivations.inferences import Fact, Inference, Rule
from reasoner.logic.analysis.derivations.sentences import abstracted, instance, key, names_in
from reasoner.logic.analysis.derivations.shares import Bound, Shares
from reasoner.logic.formulas import FALSE, TRUE, Every, Formula, Not, Or, Some, conjoin, disjoin, negate
from reasoner.logic.structure import conjuncts, disjuncts

_GENERATIONS = 3  # of witnesses, since each can call for another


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
    proofs = filter(None, [_by_cases(branch, goal, depth - 1), indirect])
    return min(proofs, key=lambda proof: len(proof.ancestry()), default=None)


def _propagate(branch: Branch, goal: Formula) -> Inference | None:
    while not branch.contradiction:
        if (facts := branch.shown(goal)) is not None:
            return branch.search.conclude(goal, facts)
        if not branch.advance():
            facts = branch.shown(goal)  # an instance of a rule may be all that it takes
            return None if facts is None else branch.search.conclude(goal, facts)
    return branch.contradiction


def _with_witnesses(branch: Branch, goal: Formula) -> Inference | None:
    for _ in range(_GENERATIONS):
        if not branch.name_witnesses():
            break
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


def _splits(branch: Branch) -> Iterator[tuple[Fact, list[Formula], list[Fact], Formula]]:
    """Each side of each open disjunction. Those that read as "either … or" come before those that read as rules."""
    unmet = (
        fact for fact in branch.disjunctions if all(branch.shown(side) is None for side in disjuncts(fact.formula))
    )
    found = [(fact, *branch.open_sides(fact)) for fact in unmet]
    tried = set()
    for fact, sides, against in sorted(found, key=lambda entry: sum(isinstance(side, Not) for side in entry[1])):
        for side in sides if len(sides) > 1 else ():
            if key(side) not in tried:
                tried.add(key(side))
                yield fact, sides, against, side


def _by_cases(branch: Branch, goal: Formula, depth: int) -> Inference | None:
    """A side that leads to a contradiction is struck off. One that leads to the goal is the first of two cases."""
    search = branch.search
    for fact, sides, against, side in _splits(branch):
        first = search.step(side, Rule.SUPPOSED)
        if (result := prove(branch.supposing(first), goal, depth)) is None:
            continue
        if first not in result.suppositions:
            return result
        if result.formula == FALSE:
            branch.learn(search.discharge(negate(side), Rule.REDUCTIO, first, result).fact)
            return _propagate(branch, goal) or _with_witnesses(branch, goal) or _by_cases(branch, goal, depth)
        second = search.step(disjoin(other for other in sides if other != side), Rule.SUPPOSED)
        is_single = len(disjuncts(second.formula)) == 1
        if (other := prove(branch.supposing(second), goal, depth if is_single else depth + 1)) is None:
            continue
        if second not in other.suppositions:
            return other
        if other.formula == FALSE:
            branch.learn(search.discharge(negate(second.formula), Rule.REDUCTIO, second, other).fact)
            return _propagate(branch, goal) or _with_witnesses(branch, goal) or _by_cases(branch, goal, depth)
        either = branch.narrowed(fact, sides, against)
        return search.step(goal, Rule.CASES, (either, result, other), discharges=[(first, result), (second, other)])
    return None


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
        if found := _propagate(branch, goal) or _with_witnesses(branch, goal):
            return found
    return None


def _without_shares(branch: Branch, goal: Formula) -> Inference | None:
    plain = branch.supposing(Inference(TRUE, Rule.INFERRED))
    plain.bounds = []
    found = prove(plain, goal, 0) or prove(plain, goal, 1)
    return None if found is None or found.formula == FALSE else found
