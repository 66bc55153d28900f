"""What a reader would grant, though the text does not license it."""

from collections.abc import Iterable

from reasoner.english.assumptions import acts, amounts, individuals, orders, readings, rewordings, roles, scenes, words
from reasoner.english.reader import Question, ReadText
from reasoner.logic.formulas import Predicate
from reasoner.logic.premises import Assumption
from reasoner.logic.structure import symbols

# Fitted by tests/benchmarks/reliabilities.py. Where assumptions are rivals, the earlier source is preferred.
RELIABILITIES = {
    "spelling": 0.91,
    "same individual": 0.49,
    "WordNet": 0.81,
    "relation": 0.84,
    "compound": 0.88,
    "synonym": 0.92,
    "adjunct": 0.77,
    "existence": 0.84,
    "order": 0.95,
    "time frame": 0.99,
    "generic": 0.87,
    "reading": 0.74,
    "adjective": 0.91,
    "scale": 0.84,
    "upper limit": 0.84,
    "membership": 0.92,
    "rule": 0.65,
    "tense": 0.91,
    "one scene": 0.89,
    "one event": 0.81,
    "exclusive or": 0.55,
    "same act": 0.78,
    "other reading": 0.88,
    "ability": 0.97,
}
IN_THE_BOXES = frozenset({"generic", "membership"})  # the box model weighs these already
_RANKS = {source: rank for rank, source in enumerate(RELIABILITIES)}


def for_question(asked: Question) -> list[Assumption]:
    """The surest first."""
    spoken_of = [symbol for symbol in symbols(asked.premise.formula) if isinstance(symbol, Predicate)]
    found = [
        *readings.best(asked),
        *readings.exclusive(asked.reading, asked.premise),
        *readings.as_rules(asked),
        *readings.as_definitions(asked),
        *readings.without_exceptions(asked),
        *words.links(asked.vocabulary, asked.reading.usage, spoken_of),
        *individuals.identities(asked.reading, asked.vocabulary),
        *individuals.described_names(asked.reading, asked.vocabulary),
        *individuals.misspelt_names(asked),
        *individuals.unique_descriptions(asked),
        *individuals.memberships(asked),
        *orders.of_items(asked.vocabulary, asked.reading.usage),
        *amounts.for_question(asked),
        *scenes.one_scene(asked),
        *rewordings.for_question(asked),
        *roles.for_question(asked),
        *acts.for_question(asked),
    ]
    return _surest_first(found)


def for_check(reading: ReadText) -> list[list[Assumption]]:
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
    for assumption in sorted(found, key=lambda assumption: _RANKS[assumption.source]):
        distinct.setdefault((assumption.formula, assumption.question), assumption)
    return list(distinct.values())
