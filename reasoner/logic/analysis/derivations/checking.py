"""Checks a derivation with the solver. It trusts nothing of the search that found it."""

from collections.abc import Sequence

from reasoner.logic.analysis.derivations.inferences import MOST_USES, OPENING, Line, Rule
from reasoner.logic.analysis.derivations.sentences import abstracted, names_in
from reasoner.logic.formulas import Every, Formula, Some, implies, negate
from reasoner.logic.solve.decide import rules_out
from reasoner.session import Session

Scope = tuple[int, ...]  # the positions of the suppositions that are open


def first_fault(lines: Sequence[Line], given: Sequence[Formula], goal: Formula, session: Session) -> int | None:
    """The position of the first line that is not justified; None if the lines prove the goal."""
    scopes: list[Scope] = []
    taken = {name for sentence in (*given, goal) for name in names_in(sentence)}
    for at, line in enumerate(lines):
        opens = line.rule in OPENING
        scopes.append((scopes[-1] if scopes else ())[: line.depth - opens] + (at,) * opens)
        if line.rule in (Rule.WITNESS, Rule.ARBITRARY):
            is_named_well = line.name is not None and not line.name.proper and line.name not in taken
        else:
            is_named_well = line.name is None
        if len(scopes[at]) != line.depth or not is_named_well or not _is_justified(lines, scopes, given, session):
            return at
        taken.update(names_in(line.formula), [line.name] if line.name else [])
    if lines and not lines[-1].depth and follows([lines[-1].formula], goal, session):
        return None
    return max(len(lines) - 1, 0)


def _is_justified(lines: Sequence[Line], scopes: Sequence[Scope], given: Sequence[Formula], session: Session) -> bool:
    """Of the last line that has a scope."""
    at = len(scopes) - 1
    line = lines[at]
    if line.rule in OPENING:
        return not line.uses
    if line.rule is Rule.GIVEN:
        return line.source in range(len(given)) and line.formula == given[line.source or 0]
    if len(line.uses) > MOST_USES or not all(0 <= used < at for used in line.uses):
        return False
    cited = [sentence for used in line.uses if (sentence := _cited(lines, scopes, used)) is not None]
    claimed = Some(abstracted(line.formula, line.name)) if line.name else line.formula
    return len(cited) == len(line.uses) and follows(cited, claimed, session)


def _cited(lines: Sequence[Line], scopes: Sequence[Scope], used: int) -> Formula | None:
    """What a line may be taken to say now. One under a supposition that has ended holds only if that does."""
    here, there, sentence = scopes[-1], scopes[used], lines[used].formula
    if here[: len(there)] == there:
        return sentence
    supposition = lines[there[-1]]
    witnesses = {line.name for line in lines[there[-1] + 1 : used + 1]}
    if there[:-1] != here or not witnesses.isdisjoint(names_in(sentence)):
        return None
    if supposition.name:
        return Every(abstracted(supposition.formula, supposition.name), abstracted(sentence, supposition.name))
    return implies(supposition.formula, sentence)


def follows(cited: Sequence[Formula], sentence: Formula, session: Session) -> bool:
    return sentence in cited or rules_out([], [*cited, negate(sentence)], session)
