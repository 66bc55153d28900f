"""Assumptions on amounts and times: one event, one day, week or year, an upper limit, an unnamed scale."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations, product

from reasoner.english.lexicon.lists import word_list, word_table
from reasoner.english.lexicon.measures import UNITS
from reasoner.english.lexicon.times import Time
from reasoner.english.reader import Question, ReadText
from reasoner.english.semantics import events, limits
from reasoner.english.semantics.events import Limits, without_limits
from reasoner.english.semantics.limits import Limit
from reasoner.english.semantics.scales import bare_scale
from reasoner.english.semantics.steps import implication
from reasoner.english.semantics.vocabulary import Vocabulary
from reasoner.english.writing.describe import Describer
from reasoner.logic.formulas import (
    TRUE,
    And,
    Atom,
    Degree,
    Every,
    Formula,
    Predicate,
    Same,
    Some,
    both,
    compare,
    conjoin,
    negate,
)
from reasoner.logic.premises import Assumption, Premise
from reasoner.logic.structure import free_variables, symbols, units

_MOST_COMPARED = 40  # ways to date or measure one event; the question's come first
_SUNDAY = 6  # the first day of the week, or the last
_DIMENSIONS = {scale: UNITS[unit].dimension for scale, unit in word_table("amounts", "scales of a dimension").items()}
_OF_ANY_AMOUNT = word_list("amounts", "scales of any amount")
_SINGLE = word_list("amounts", "nouns with one value")
_OF_MAKING = word_list("verb-classes", "making")
_EXCEEDS = Predicate("exceed", "verb", ("subject", "object"))
_BEGINNING, _ENDING, _LASTING = (word_list("amounts", name) for name in ("beginning", "ending", "lasting"))


def for_question(asked: Question) -> Iterator[Assumption]:
    yield from _unnamed_scales(asked.vocabulary)
    yield from _one_value(asked.vocabulary)
    yield from _on_limits(asked.vocabulary, (asked.premise, *asked.reading.stated), checking=False)


def for_check(reading: ReadText) -> Iterator[Assumption]:
    yield from _unnamed_scales(reading.vocabulary)
    yield from _on_limits(reading.vocabulary, reading.stated, checking=True)


def _one_value(vocabulary: Vocabulary) -> Iterator[Assumption]:
    for had in vocabulary.predicates if vocabulary.dimensions else ():
        if had.slots == ("subject", "of") and not had.mode and had.word.rpartition(" ")[2] in _SINGLE:
            only = Every(Atom(had, (0, 1)), Every(Atom(had, (0, 2)), Same(0, 1)))
            yield Assumption(f"Nothing has more than one {had.word}.", "one event", Every(TRUE, only))


def _on_limits(vocabulary: Vocabulary, premises: Sequence[Premise], *, checking: bool) -> Iterator[Assumption]:
    if vocabulary.limits:
        yield from _steps(vocabulary)
        yield from _upper_limits(vocabulary.limits)
        yield from _one_event(vocabulary.limits, premises, checking=checking)
        yield from _compared(vocabulary)
        yield from _lengths(vocabulary)


def _said(found: Sequence[Limit]) -> str:
    return f'"{" ".join(limit.words for limit in found)}"'


def _sentence(words: str) -> str:
    return f"{words[0].upper()}{words[1:]}."


def _steps(vocabulary: Vocabulary) -> Iterator[Assumption]:
    table = vocabulary.limits
    for strong, weak, provisos, doubts in events.steps(vocabulary):
        if doubts:
            yield Assumption(Describer(vocabulary).rule(strong, weak), doubts[0], implication(strong, weak))
        elif provisos:
            text = f"{' and '.join(provisos)}, {_said(table[strong])} counts as {_said(table[weak])}"
            yield Assumption(_sentence(text), "time frame", implication(strong, weak))


def _upper_limits(table: Limits) -> Iterator[Assumption]:
    """What is allowed up to a limit is not allowed beyond it."""
    for family in events.families(table):
        permissions = [predicate for predicate in family if any(limit.each for limit in table[predicate])]
        for allowed, other in product(permissions, family):
            if without_limits(allowed, table) != without_limits(other, table):
                continue
            for own, theirs in product(table[allowed], table[other]):
                if own.each and limits.excludes(own, theirs):
                    text = f'What is allowed "{own.words.partition(" (")[0]}" is not allowed "{theirs.words}".'
                    yield Assumption(text, "upper limit", implication(allowed, other, denied=True))


def _event_key(held: Formula, table: Limits) -> tuple[object, Predicate] | None:
    """If the property affirms one predicate with limits: a key for the event without them, and that predicate."""
    match held:
        case Atom(predicate, terms) if predicate in table:
            return (without_limits(predicate, table), terms), predicate
        case Some(body) if (found := _event_key(body, table)) and found[1].word not in _OF_MAKING:
            return ("some", found[0]), found[1]
        case Every(subject, body) if found := _event_key(body, table):
            return (subject, found[0]), found[1]
        case And((*others, last)) if found := _event_key(last, table):
            return (*others, found[0]), found[1]
    return None


def _could_be_one_event(predicate: Predicate, found: Sequence[Limit]) -> bool:
    """A habit, a permission or a state can hold at many times."""
    if not {"past", "will", "must", "progressive"}.issuperset(predicate.mode):
        return False
    is_habit = not predicate.mode and predicate.word != "be" and not events.is_momentary(predicate.word)
    return not (events.is_state(predicate) or is_habit) or all(limit.role for limit in found)


def _with_length(found: Sequence[Limit]) -> list[Limit]:
    span = limits.ends(found)
    return [*found, *filter(None, [span and limits.length(*span)])]


def _one_event(table: Limits, premises: Sequence[Premise], *, checking: bool) -> Iterator[Assumption]:
    """Two descriptions of the same act are of one event, so their times or amounts cannot differ."""
    by_event: dict[object, dict[Formula, Predicate]] = defaultdict(dict)
    for premise in premises:
        if table.keys().isdisjoint(symbols(premise.formula)):
            continue
        for unit in units(premise.formula):
            if (
                free_variables(unit) == {0}
                and (found := _event_key(unit, table))
                and len(by_event[found[0]]) < _MOST_COMPARED
            ):
                by_event[found[0]].update({unit: found[1]} if _could_be_one_event(found[1], table[found[1]]) else {})
    pairs = (pair for alike in by_event.values() for pair in combinations(alike.items(), 2))
    for (first, first_predicate), (second, second_predicate) in pairs:
        first_limits, second_limits = table[first_predicate], table[second_predicate]
        for own, theirs in product(_with_length(first_limits), _with_length(second_limits)):
            # Two plain figures are plainly two events, and worth no warning.
            if (checking and not (own.is_range or theirs.is_range)) or not limits.excludes(own, theirs):
                continue
            frame = limits.frame(own.cycle) if own.cycle == theirs.cycle else ""
            text = f"{_said(second_limits)} and {_said(first_limits)} speak of one event, {frame}".rstrip(", ")
            yield Assumption(f"{text}.", "one event", Every(first, negate(second)))
            break


def _compared(vocabulary: Vocabulary) -> Iterator[Assumption]:
    """The dates or amounts given for events are the ones that "before" or "more than" compares."""
    table = vocabulary.limits
    placed: dict[bool, list[tuple[Limit, Formula]]] = defaultdict(list)
    for predicate in (predicate for predicate in table if len(predicate.slots) == len(predicate.manner) == 1):
        limit = table[predicate][0]
        if (found := events.placing(predicate, limit, table)) and found[0] in vocabulary.scales:
            placed[bool(limit.times)].append((limit, found[1]))
    for is_time, alike in placed.items():
        axes = {(limit.cycle, limit.role) for limit, _ in alike}
        if len(axes) == 1 and all(time.weekday != _SUNDAY for limit, _ in alike for _, time in limit.times):
            given, frame = "times" if is_time else "amounts", limits.frame(alike[0][0].cycle)
            text = f"The {given} that are given are those that are compared, {frame}".rstrip(", ")
            yield Assumption(f"{text}.", "one event", conjoin(formula for _, formula in alike))


def _lengths(vocabulary: Vocabulary) -> Iterator[Assumption]:
    """What began at one time and ended at another lasted for the difference."""
    table = vocabulary.limits

    def moments(verbs: frozenset[str], role: str) -> list[tuple[Predicate, Time]]:
        plain = (
            predicate
            for predicate in table
            if predicate.slots == ("subject",) and " ".join((*predicate.mode, "last")) in vocabulary.scales
        )
        return [
            (predicate, limit.times[0][1])
            for predicate in plain
            for limit in table[predicate]
            if limit.times and not limit.is_range
            if (predicate.word in _LASTING and limit.role == role)
            or (predicate.word in verbs and len(table[predicate]) == 1 and not limit.role)
        ][:_MOST_COMPARED]

    for (first, start), (second, end) in product(moments(_BEGINNING, "from"), moments(_ENDING, "until")):
        length = limits.length(start, end) if first.mode == second.mode else None
        if length is not None and length.amount is not None:
            lasted = compare(Degree(" ".join((*first.mode, "last"))), "=", length.amount.bounds[0][1])
            text = f"From {start} to {end} is {limits.bounds_in_words(length.amount)}, in one event."
            yield Assumption(text, "one event", Every(both(Atom(first), Atom(second)), lasted))


def _unnamed_scales(vocabulary: Vocabulary) -> Iterator[Assumption]:
    """ "Is 180 cm" gives a height, if that is the only length that the text speaks of."""
    measured = {
        scale: dimension for scale, dimension in vocabulary.dimensions.items() if scale == bare_scale(dimension)
    }
    for scale, dimension in measured.items():
        fitting = [
            named
            for named in vocabulary.scales
            if named != scale and vocabulary.dimensions.get(named, dimension) == dimension
            if (named in _DIMENSIONS and _DIMENSIONS[named] == dimension)
            or (named in _OF_ANY_AMOUNT and len(measured) == 1)
        ]
        if len(fitting) == 1:
            text = f"A measure in {dimension} with no adjective says how {fitting[0]} a thing is."
            yield Assumption(text, "scale", Every(TRUE, compare(Degree(scale), "=", Degree(fitting[0]))))
        if len(measured) == 1 and _EXCEEDS in vocabulary.predicates:
            exceeds, is_more = Atom(_EXCEEDS, (1, 0)), compare(Degree(scale, 1), ">", Degree(scale, 0))
            formula = Every(TRUE, both(Every(exceeds, is_more), Every(is_more, exceeds)))
            yield Assumption(f'"Exceeds" compares the measures in {dimension}.', "scale", formula)
