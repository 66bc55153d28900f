"""A derivation in numbered steps of plain English, from the premises of a proof or of a conflict."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from reasoner.answers.steps.narration import CASE, Given, Narration, Unsayable, as_sentence
from reasoner.answers.steps.step import Step as Step
from reasoner.answers.steps.step import in_steps as in_steps
from reasoner.answers.steps.step import table as table
from reasoner.english.semantics.readings import is_switch
from reasoner.english.semantics.vocabulary import Vocabulary
from reasoner.english.writing.derivations import with_letters
from reasoner.errors import Undecided
from reasoner.logic.analysis.derivations import derivations
from reasoner.logic.analysis.derivations.sentences import abstracted, inlined, with_subjects
from reasoner.logic.formulas import FALSE, Formula, Name, Of, Share, conjoin
from reasoner.logic.premises import Assumption, Premise, Presupposition
from reasoner.logic.solve.claims import is_fact
from reasoner.logic.structure import conjuncts, disjuncts, is_categorical, leaves, symbols, universal
from reasoner.session import Session

_LONGEST_SEARCH = 10  # seconds


def steps_to_answer(
    proved: Formula,
    question: Premise,
    premises: Sequence[Premise],
    assumptions: Sequence[Assumption],
    vocabulary: Vocabulary,
    timeout: float,
) -> tuple[Step, ...]:
    given = [*_given(premises, assumptions), *(_presupposed(taken, None) for taken in question.presuppositions)]
    return _steps(given, proved, question, vocabulary, timeout)


def steps_to_conflict(
    premises: Sequence[Premise],
    vocabulary: Vocabulary,
    timeout: float,
    assumptions: Sequence[Assumption] = (),
    case: Sequence[Formula] = (),
    individuals: Sequence[Name] = (),
) -> tuple[Step, ...]:
    """`case` holds what is supposed of some `individuals` that the text does not name."""
    supposed = inlined(conjoin(case))
    given = [Given(with_subjects(supposed), CASE, is_needed=True)] * bool(case) + [*_given(premises, assumptions)]
    kinds = {name: conjoin(abstracted(part, name) for part in conjuncts(supposed)) for name in individuals}
    return _steps(given, FALSE, None, with_letters(vocabulary, kinds), timeout)


def _given(premises: Sequence[Premise], assumptions: Sequence[Assumption]) -> Iterator[Given]:
    """What is stated comes first, so that it is preferred to what is only presupposed."""
    for premise in premises:
        parts = conjuncts(premise.formula)
        if premise.background:
            yield _granted(premise.formula, premise.text)
        elif premise.line is None:
            yield Given(premise.formula, "stated", premise.text, premise, is_needed=True)
        elif all(isinstance(leaf, Share) for leaf in leaves(premise.formula)):
            yield Given(premise.formula, premise.place, "", premise, is_needed=True)  # with a figure for "most"
        else:
            is_rule = any(universal(part) is not None or len(disjuncts(part)) > 1 for part in parts)
            yield Given(premise.formula, premise.place, premise.text, premise, is_cited=is_rule, is_needed=True)
    for assumption in assumptions:
        yield Given(assumption.formula, f"assumed ({assumption.source})", assumption.text, is_needed=True)
    presupposed = (_presupposed(taken, premise) for premise in premises for taken in premise.presuppositions)
    yield from sorted(presupposed, key=lambda given: len(symbols(given.formula)))


def _presupposed(taken: Presupposition, premise: Premise | None) -> Given:
    if taken.background:
        return _granted(taken.formula, taken.claim)
    if taken.supposed:
        return Given(taken.formula, "given in the question")
    return Given(
        taken.formula, f"presupposed by {premise.place if premise else 'the question'}", "", premise, claim=taken.claim
    )


def _granted(formula: Formula, claim: str) -> Given:
    """What the meanings of words add. The simplest such claims are plainer as sentences of the text's own kind."""
    is_simple = isinstance(formula, Of) and len(symbols(formula)) == 2
    return Given(formula, "taken for granted", "" if is_simple or is_categorical(formula) else as_sentence(claim))


def _steps(
    given: Sequence[Given], goal: Formula, question: Premise | None, vocabulary: Vocabulary, timeout: float
) -> tuple[Step, ...]:
    given = sorted(given, key=lambda source: 0 if source.is_needed else 1 if is_fact(source.formula) else 2)
    needed, optional = ([source.formula for source in given if source.is_needed == part] for part in (True, False))
    with suppress(Undecided):
        for lines in derivations(needed, optional, goal, Session(min(timeout, _LONGEST_SEARCH)), is_switch):
            with suppress(Unsayable):
                return Narration(lines, given, question, vocabulary).steps()
    return ()
