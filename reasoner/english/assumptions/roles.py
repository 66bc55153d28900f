"""The assumption that what a text lays down for "the tenant" or "the device" holds of each one that it names."""

from collections.abc import Iterator

from reasoner.english.norms.norms import is_normative
from reasoner.english.reader import Question, ReadText
from reasoner.english.writing.describe import Describer
from reasoner.logic.formulas import Atom, Formula, Name, Of, Predicate, conjoin, implies
from reasoner.logic.premises import Assumption
from reasoner.logic.structure import map_terms, symbols


def for_question(asked: Question) -> Iterator[Assumption]:
    names = [symbol for symbol in symbols(asked.premise.formula) if isinstance(symbol, Name) and symbol.proper]
    describer = Describer(asked.vocabulary)
    for role, rules in asked.reading.once(_rules_by_role).items() if names else ():
        noun = Predicate(role.text.removeprefix("the "))
        for name in (name for name in names if name != role and noun in asked.vocabulary.predicates):
            own = conjoin(map_terms(rule, {role: name}) for rule in rules)
            text = f"What is laid down for the {noun.word} holds for {describer.name(name)}."
            yield Assumption(text, "rule", implies(Of(name, Atom(noun)), own))


def _rules_by_role(reading: ReadText) -> dict[Name, list[Formula]]:
    found: dict[Name, list[Formula]] = {}
    for premise in reading.stated:
        used = symbols(premise.formula)
        if any(isinstance(symbol, Predicate) and is_normative(symbol) for symbol in used):
            for role in (symbol for symbol in used if isinstance(symbol, Name)):
                found.setdefault(role, []).append(premise.formula)
    return found
