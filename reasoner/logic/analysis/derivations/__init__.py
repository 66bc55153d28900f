"""Short natural deductions, in which each line follows from at most three others and the solver has checked it."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial

from reasoner.logic.analysis.consistency import shrink
from reasoner.logic.analysis.derivations.branch import Branch, Exhausted, Search
from reasoner.logic.analysis.derivations.checking import first_fault
from reasoner.logic.analysis.derivations.inferences import MOST_USES, Fact, Inference, Line, Rule, as_lines
from reasoner.logic.analysis.derivations.sentences import inlined, names_in, with_subjects
from reasoner.logic.analysis.derivations.strategies import prove
from reasoner.logic.formulas import FALSE, TRUE, Formula, Name, negate
from reasoner.logic.solve.decide import Claim, refute
from reasoner.logic.structure import hoist, leaves, substitute
from reasoner.session import Session

MOST_LINES = 100
_EFFORT = 150_000  # about half a second
_DEEPEST = 3
_MOST_SWITCHES = 3


def derivations(
    given: Sequence[Formula], goal: Formula, session: Session, is_switch: Callable[[Name], bool] = lambda _: False
) -> Iterator[list[Line]]:
    """Checked derivations of the goal, the most helpful first. To show a conflict, the goal is FALSE.

    A switch is a name in a statement that chooses between readings. No line has one, except to suppose it.
    """
    premises = [Inference(inlined(sentence), Rule.GIVEN, source=at) for at, sentence in enumerate(given)]
    for conclusion in _conclusions(premises, inlined(goal), session, is_switch):
        lines = [_restored(line, given) for line in as_lines(conclusion)]
        if lines[-1].rule is not Rule.GIVEN:
            lines[-1] = lines[-1]._replace(formula=goal)
        if len(lines) <= MOST_LINES and first_fault(lines, given, goal, session) is None:
            yield lines


def _restored(line: Line, given: Sequence[Formula]) -> Line:
    return line._replace(formula=with_subjects(line.formula) if line.source is None else given[line.source])


def _conclusions(
    premises: Sequence[Inference], goal: Formula, session: Session, is_switch: Callable[[Name], bool]
) -> Iterator[Inference]:
    """Candidates for the checker. What is found under one reading often holds under all."""
    search, facts = Search(_EFFORT, session), [premise.fact for premise in premises]
    parts = (leaf for sentence in (*(fact.formula for fact in facts), goal) for leaf in leaves(sentence))
    switches = list(dict.fromkeys(leaf for leaf in parts if any(map(is_switch, names_in(leaf)))))
    with suppress(Exhausted):
        for chosen in [None, *switches[:_MOST_SWITCHES]]:
            reading = {switch: TRUE if switch == chosen else FALSE for switch in switches}
            read = [fact._replace(formula=substitute(fact.formula, reading)) for fact in facts] if switches else facts
            yield from filter(None, [_search(search, read, substitute(goal, reading))])
        if 0 < len(switches) <= _MOST_SWITCHES:
            yield from filter(None, [_by_readings(search, facts, goal, switches)])
    yield from filter(None, [_in_one_step(premises, goal, session)])


def _search(search: Search, facts: Sequence[Fact], goal: Formula) -> Inference | None:
    for depth in range(_DEEPEST + 1):
        branch = Branch(search)
        for fact in facts:
            branch.learn(fact)
        if found := prove(branch, goal, depth):
            return found
    return None


def _by_readings(search: Search, facts: Sequence[Fact], goal: Formula, switches: Sequence[Formula]) -> Inference | None:
    if not switches:
        return _search(search, facts, goal)
    cases = []
    for supposed, truth in ((negate(switches[0]), FALSE), (switches[0], TRUE)):
        supposition, read = search.step(supposed, Rule.SUPPOSED), partial(substitute, replacements={switches[0]: truth})
        meant = [
            fact
            if read(fact.formula) == fact.formula
            else search.infer(read(fact.formula), [supposition.fact, fact]).fact
            for fact in facts
        ]
        if (result := _by_readings(search, meant, read(goal), switches[1:])) is None:
            return None
        if result.formula not in (goal, FALSE) and read(goal) != goal:
            result = search.infer(goal, [supposition.fact, result.fact])
        if supposition not in result.suppositions:
            return result
        cases.append((supposition, result))
    return search.step(goal, Rule.CASES, [result for _, result in cases], discharges=cases)


def _in_one_step(premises: Sequence[Inference], goal: Formula, session: Session) -> Inference | None:
    """Where the search has no rule for it, but so few premises are needed that the solver's word makes a step."""

    def failing_part(subset: list[Inference]) -> list[Inference] | None:
        claims = [Claim(hoist(with_subjects(premise.formula)), (at,)) for at, premise in enumerate(subset)]
        core = refute(claims, [negate(with_subjects(goal))], session)
        return None if core is None else [subset[at] for at in sorted(core)]

    if (core := failing_part(list(premises))) is None or len(needed := shrink(core, failing_part)) > MOST_USES:
        return None
    return Inference(goal, Rule.INFERRED, tuple(needed))
