"""What a reader would grant, though the text does not license it."""

from collections.abc import Iterable

from reasoner.english.assumptions import acts, amounts, individuals, orders, readings, rewordings, roles, scenes, words
from reasoner.english.reader import Question, Reading
from reasoner.logic.formulas import Predicate
from reasoner.logic.premises import RELIABILITIES, Assumption
from reasoner.logic.structure import symbols


def for_question(asked: Question) -> list[Assumption]:
    """The surest first."""
    spoken_of = [one for one in symbols(asked.premise.formula) if isinstance(one, Predicate)]
    found = [
        *readings.best(asked),
        *readings.exclusive(asked.reading, asked.premise),
        *readings.as_rules(asked),
        *readings.as_definitions(asked),
        *readings.without_exceptions(asked),
        *words.links(asked.vocabulary, asked.reading.usage, spoken_of),
        *individuals.identities(asked.reading, asked.vocabulary),
        *individuals.described_names(asked.vocabulary),
        *individuals.memberships(asked),
        *orders.of_items(asked.vocabulary, asked.reading.usage),
        *amounts.for_question(asked),
        *scenes.one_scene(asked),
        *rewordings.for_question(asked),
        *roles.for_question(asked),
        *acts.for_question(asked),
    ]
    return _surest_first(found)


def for_check(reading: Reading) -> list[list[Assumption]]:
    """Those whose failure is worth a warning, once for each way to read the text. A generic's exception is not."""
    found = [
        *readings.exclusive(reading, None),
        *words.links(reading.vocabulary, reading.usage, ()),
        *individuals.identities(reading, reading.vocabulary),
        *orders.of_items(reading.vocabulary, reading.usage),
        *amounts.for_check(reading),
    ]
    found = [assumption for assumption in found if assumption.source not in ("tense", "ability")]
    return [_surest_first([*chosen, *found]) for chosen in readings.each(reading)]


def _surest_first(found: Iterable[Assumption]) -> list[Assumption]:
    distinct: dict[object, Assumption] = {}
    for one in sorted(found, key=lambda one: -RELIABILITIES[one.source]):
        distinct.setdefault((one.formula, one.question), one)
    return list(distinct.values())
