"""Short natural deductions, in which each line follows from at most three others and the solver has checked it."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from reasoner.logic.analysis.consistency import shrink
from reasoner.logic.analysis.derivations.branch import Search
from reasoner.logic.analysis.derivations.checking import first_fault, follows
from reasoner.logic.analysis.derivations.inferences import MOST_LINES, MOST_USES, Fact, Inference, Line, Rule, as_lines
from reasoner.logic.analysis.derivations.sentences import inlined, names_in, with_subjects
from reasoner.logic.analysis.derivations.strategies import deepening
from reasoner.logic.formulas import FALSE, TRUE, Formula, Name, conjoin, negate
from reasoner.logic.solve.claims import Claim, hoisted
from reasoner.logic.solve.decide import refute, rules_out
from reasoner.logic.structure import conjuncts, leaves, substitute, symbols
from reasoner.session import Session

_FEW = 12  # optional sentences; past this the solver, and not their order, says which to start from
_LONG = 5  # words and names in a line
_MOST_SWITCHES = 4


def derivations(
    needed: Sequence[Formula],
    optional: Sequence[Formula],
    goal: Formula,
    session: Session,
    is_switch: Callable[[Name], bool] = lambda _: False,
) -> Iterator[list[Line]]:
    """Checked derivations of the goal, the most helpful first. To show a conflict, the goal is FALSE.

    A line's `source` counts through `needed` and then `optional`, of which the last are the first to be left out.
    A switch is the name in a statement that chooses between readings.
    """
    given = [*needed, *optional]
    if len(needed) > MOST_LINES or (kept := _enough(needed, optional, goal, session)) is None:
        return
    premises = [Inference(inlined(given[at]), Rule.GIVEN, source=at) for at in (*range(len(needed)), *kept)]
    for conclusion in _conclusions(premises, inlined(goal), session, is_switch):
        lines = [_restored(line, given) for line in as_lines(conclusion)]
        if lines[-1].rule is not Rule.GIVEN:
            lines[-1] = lines[-1]._replace(formula=goal)
        if len(lines) <= MOST_LINES and first_fault(lines := _trimmed(lines, session), given, goal, session) is None:
            yield lines


def _enough(
    needed: Sequence[Formula], optional: Sequence[Formula], goal: Formula, session: Session
) -> list[int] | None:
    """The sources of a minimal set of the optional sentences; None if the goal does not follow even from all."""
    claims = hoisted(Claim(sentence, (at,)) for at, sentence in enumerate([*needed, *optional]))

    def failing_part(sources: list[int]) -> list[int] | None:
        core = refute([*claims[: len(needed)], *(claims[at] for at in sources)], [negate(goal)], session)
        return None if core is None else [at for at in sources if at in core or len(sources) <= _FEW]

    if rules_out(claims[: len(needed)], [negate(goal)], session):
        return []
    firsts = {sentence: at for at, sentence in reversed(list(enumerate(optional, len(needed))))}
    core = failing_part(sorted(firsts.values()))
    return None if core is None else shrink(core, failing_part)


def _restored(line: Line, given: Sequence[Formula]) -> Line:
    return line._replace(formula=with_subjects(line.formula) if line.source is None else given[line.source])


def _trimmed(lines: Sequence[Line], session: Session) -> list[Line]:
    """Without the parts of a long line that no later one needs."""
    kept = list(lines)
    for at in reversed(range(len(kept) - 1)):
        sentence, users = inlined(kept[at].formula), [line for line in kept if at in line.uses]
        parts = list(conjuncts(sentence))
        if len(symbols(sentence)) < _LONG or any(line.rule is not Rule.INFERRED for line in (kept[at], *users)):
            continue
        for part in list(parts):
            shorter = with_subjects(conjoin(rest := [other for other in parts if other != part]))
            cited = ([shorter if used == at else kept[used].formula for used in line.uses] for line in users)
            if rest and all(
                follows(grounds, line.formula, session) for grounds, line in zip(cited, users, strict=True)
            ):
                parts, kept[at] = rest, kept[at]._replace(formula=shorter)
    return kept


def _conclusions(
    premises: Sequence[Inference], goal: Formula, session: Session, is_switch: Callable[[Name], bool]
) -> Iterator[Inference]:
    """Candidates for the checker. What is found under one reading often holds under all."""
    search, facts = Search(session), [premise.fact for premise in premises]
    switches = _switches([*(fact.formula for fact in facts), goal], is_switch)
    for chosen in [None, *switches[:_MOST_SWITCHES]]:
        reading: dict[Formula, Formula] = {switch: TRUE if switch == chosen else FALSE for switch in switches}
        read = [fact._replace(formula=substitute(fact.formula, reading)) for fact in facts]
        yield from filter(None, [deepening(search, read, substitute(goal, reading))])
    if 0 < len(switches) <= _MOST_SWITCHES:
        parts = [Fact(part, fact.inference) for fact in facts for part in conjuncts(fact.formula)]
        fixed = {switch: part for switch in switches for part in parts if part.formula in (switch, negate(switch))}
        yield from filter(None, [_by_readings(search, facts, goal, is_switch, fixed)])
    if len(premises) <= MOST_USES:  # the search has no rule for it, but the solver's word makes it one step
        yield Inference(goal, Rule.INFERRED, tuple(premises))


def _switches(sentences: Iterable[Formula], is_switch: Callable[[Name], bool]) -> list[Formula]:
    parts = (leaf for sentence in sentences for leaf in leaves(sentence))
    return list(dict.fromkeys(leaf for leaf in parts if any(map(is_switch, names_in(leaf)))))


def _by_readings(
    search: Search, facts: Sequence[Fact], goal: Formula, is_switch: Callable[[Name], bool], chosen: dict[Formula, Fact]
) -> Inference | None:
    """A case for each way to set the switches. In each, a sentence with several readings is first restated."""
    reading: dict[Formula, Formula] = {
        switch: TRUE if fact.formula == switch else FALSE for switch, fact in chosen.items()
    }
    read = [substitute(fact.formula, reading) for fact in facts]
    if left := _switches([*read, substitute(goal, reading)], is_switch):
        cases = []
        for side in (negate(left[0]), left[0]):
            supposition = search.step(side, Rule.SUPPOSED)
            result = _by_readings(search, facts, goal, is_switch, chosen | {left[0]: supposition.fact})
            if result is None or supposition not in result.suppositions:
                return result
            cases.append((supposition, result))
        return search.step(goal, Rule.CASES, [result for _, result in cases], discharges=cases)

    def restated(old: Formula, new: Formula, fact: Fact) -> Inference:
        choices = [chosen[switch] for switch in _switches([old], is_switch) if switch in chosen]
        return search.infer(new, [fact, *choices]) if choices else fact.inference

    meant = [restated(fact.formula, sentence, fact).fact for fact, sentence in zip(facts, read, strict=True)]
    result = deepening(search, meant, substitute(goal, reading))
    return result and restated(goal, goal, result.fact)
