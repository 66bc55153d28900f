"""The assumption that a question about a duty or a permission speaks of the act that a rule does, in other words."""

from collections.abc import Iterator

from reasoner.english.norms.alignment import aligned
from reasoner.english.norms.lemmas import CASE
from reasoner.english.norms.matching import bearing
from reasoner.english.norms.norms import Norm, norms
from reasoner.english.reader import Question, ReadText
from reasoner.logic.demands import Demand, about, closed
from reasoner.logic.formulas import Every, Formula, Name, conjoin, implies, negate
from reasoner.logic.premises import Assumption
from reasoner.logic.structure import map_terms, symbols


def for_question(asked: Question) -> Iterator[Assumption]:
    own = [norm for norm in norms([asked.premise], asked.reading, asked.vocabulary, first=-1) if not norm.is_implied]
    if not own or own[0].is_plain or len({norm.demand.atom.predicate.word for norm in own}) > 1:
        return
    question = own[0]
    if any(
        not about(name, (condition,))
        for condition in question.demand.conditions
        for name in question.demand.variables or [Name("")]
    ):
        return  # it is no question about one case
    for rule in asked.reading.once(_norms):
        if (found := bearing(rule, question)) is None or not (pair := aligned(rule, question, asked.vocabulary)):
            continue
        is_granted, opposition = found
        if (opposition.open_slots and opposition.wide is not rule) or (is_granted and len(own) > 1):
            continue
        unsettled = [rule.terms[slot] for slot in opposition.open_slots]
        if any(name not in rule.demand.variables for name in unsettled):
            continue
        outcome = asked.premise.formula if is_granted else negate(asked.premise.formula)
        text = f"The question speaks of the same act as {asked.reading.stated[rule.position].place}."
        yield Assumption(text, "same act", implies(_applies(*pair), outcome))


def _norms(reading: ReadText) -> list[Norm]:
    return norms(reading.stated, reading, reading.vocabulary)


def _applies(rule: Demand, question: Demand) -> Formula:
    """That the rule's conditions hold of whatever the question speaks of, and of something for its other variables."""
    unnamed = (*question.variables, *question.witnesses)
    formula = closed(
        conjoin(rule.conditions),
        [name for name in rule.variables if name.text.startswith(CASE) and name not in unnamed],
    )
    for name in (name for name in unnamed if name in symbols(formula)):
        described = conjoin(
            part
            for part in about(name, (*question.conditions, *question.described))
            if set(unnamed).intersection(symbols(part)) == {name}
        )
        formula = Every(map_terms(described, {name: 0}), map_terms(formula, {name: 0}))
    return formula
