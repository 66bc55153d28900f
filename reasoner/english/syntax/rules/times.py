"""The grammar of dates and clock times, and of the phrases that say when."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from functools import wraps
from typing import Any

from reasoner.english.lexicon.lists import word_table
from reasoner.english.lexicon.measures import NUMBERS, TIME, Amount, Figure, Unit, bound_words, bounded
from reasoner.english.lexicon.times import WEEKDAYS, Time, clock_time, month_of
from reasoner.english.syntax.grammar import constant, rule, same
from reasoner.english.syntax.nodes import (
    Argument,
    Clause,
    Coordination,
    Copula,
    Leaf,
    Located,
    Measure,
    Pronoun,
    Refusal,
    Sequenced,
    Verb,
    When,
    Words,
)
from reasoner.english.syntax.phrases import Phrase
from reasoner.english.syntax.rules.coordination import plain_list
from reasoner.english.syntax.rules.relatives import with_complement
from reasoner.english.syntax.rules.verbs import FORMS, Frame, measured
from reasoner.english.trees import find
from reasoner.logic.formulas import Relation

_BOUNDS = bound_words("bounds before a time")


def _checked(action: Callable[..., Time]) -> Callable[..., Time]:
    @wraps(action)
    def checked(phrase: Phrase, *parts: Any) -> Time:
        try:
            return action(phrase, *parts)
        except ValueError:
            raise Refusal(phrase.start, "there is no such date or time", "Check its figures.") from None

    return checked


@rule("Day -> the? DAY of? MONTH YEAR?", -1)
@rule("Day -> the? DAY of? MONTH , YEAR", -1)
@rule("Day -> MONTH the? DAY YEAR?", -1)
@rule("Day -> MONTH the? DAY , YEAR", -1)
@rule("Day -> the? NTH", 0.5)
@rule("Time -> MONTH YEAR?")
@rule("Time -> MONTH of|, YEAR")
@rule("Time -> YEAR")
@rule("Time -> the year YEAR", -1)
@_checked
def dated(_: Phrase, *leaves: Leaf | None) -> Time:
    given = {leaf.tag: leaf.text for leaf in leaves if leaf}
    day = given.get("DAY") or given.get("NTH")
    return Time(
        int(given["YEAR"]) if "YEAR" in given else None,
        month_of(given["MONTH"]) if "MONTH" in given else None,
        int(day.rstrip("stndrh")) if day else None,
    )


@rule("Day -> ISODATE", -1)
@_checked
def iso_date(_: Phrase, leaf: Leaf) -> Time:
    year, month, day = map(int, leaf.text.split("-"))
    return Time(year, month, day)


@rule("Weekday -> WEEKDAY")
@rule("Weekday -> WEEKDAY ,? Day", -0.5)
def weekday(_: Phrase, leaf: Leaf, day: Time | None = None) -> Time:
    return replace(day or Time(), weekday=WEEKDAYS.index(leaf.text))


@rule("Clock -> CLOCK|DAY|DOTTED <am|pm|a.m.|p.m.|a.m|p.m|o'clock>", -1.5)
@rule("Clock -> CLOCK", -0.5)
@_checked
def on_the_clock(_: Phrase, digits: Leaf, mark: Leaf | None = None) -> Time:
    text = digits.text.replace(".", ":") + (mark.text.replace(".", "").replace("o'clock", "") if mark else "")
    return clock_time(text[:-2], text[-2:]) if text.endswith("m") else clock_time(text)


@rule("Clock -> a? <quarter|half> <past|to> DAY|NUM", -3)
@_checked
def past_the_hour(_: Phrase, part: Leaf, side: Leaf, hour: Leaf) -> Time:
    whole = int(NUMBERS.get(hour.text) or hour.text)
    if side.text == "to" and part.text == "half":
        raise ValueError(side.text)
    whole, minutes = (whole - 1 or 12, 45) if side.text == "to" else (whole, 30 if part.text == "half" else 15)
    return clock_time(f"{whole}:{minutes}")


for _word, _minute in word_table("amounts", "clock words").items():
    constant(f"Clock -> {_word}", Time(minute=Fraction(_minute)))


@rule("Time -> Clock on? Day|Weekday", -3)
def clock_first(_: Phrase, clock: Time, day: Time) -> Time:
    return replace(day, minute=clock.minute, unmarked=clock.unmarked)


rule("Time -> Day|Weekday at Clock", -3)(lambda phrase, day, clock: clock_first(phrase, clock, day))
same("Time -> Day|Weekday|Clock")


def _when(phrase: Phrase, role: str, *bounds: tuple[Relation, Time]) -> When:
    return When(tuple((role, relation, time) for relation, time in bounds), phrase.words)


for _words, _relation in _BOUNDS.items():

    @rule(f"When -> {_words} Time", -0.5 * _words.count(" "))
    def at_or_around(phrase: Phrase, time: Time, relation: Relation = _relation) -> When:
        word, fitting = phrase.words.texts[0], "during" if time.minute is None else "on"  # "on Monday at noon"
        if relation == "=" and word not in (time.preposition, fitting):
            raise Refusal(phrase.start, f'"{word}" does not go with this time', f'Write "{time.preposition}".')
        return _when(phrase, "", (relation, time))


@rule("When -> between Time and Time", -1)
def between(phrase: Phrase, first: Time, last: Time) -> When:
    if _passes_midnight(first, last):
        raise Refusal(phrase.start, "this span passes midnight", 'Write "after ... or before ...".')
    return _when(phrase, "", (">=", _completed(first, last)), ("<=", last))


@rule("Adjunct -> between Clock and Clock", -2.5)
def overnight(phrase: Phrase, first: Time, last: Time) -> tuple[Coordination]:
    """ "Between 10 pm and 7 am" is late on one day, or early on the next."""
    if first.unmarked or not _passes_midnight(first, last):
        raise Refusal(phrase.start, "this span does not pass midnight", 'Add "am" and "pm".')
    return (Coordination("or", (_when(phrase, "", (">=", first)), _when(phrase, "", ("<=", last)))),)


def _passes_midnight(first: Time, last: Time) -> bool:
    is_of_clock = {first.cycle, last.cycle} <= {"day", "dial"}
    return is_of_clock and first.minute is not None and last.minute is not None and first.minute > last.minute


@rule("Lasting -> from Time to|until|till|through|- Time", -1)
def from_to(phrase: Phrase, first: Time, last: Time) -> When:
    return When((("from", "=", _completed(first, last)), ("until", "=", last)), phrase.words)


def _completed(first: Time, last: Time) -> Time:
    """ "From March to May 2020" names its year once."""
    if first.cycle == "year" and last.year and last.month and (first.month or 0) < last.month:
        return replace(first, year=last.year) if (first.month, first.day) != (2, 29) else first
    return first


rule("Lasting -> until|till Time")(lambda phrase, time: _when(phrase, "until", ("=", time)))
rule("Lasting -> since Time")(lambda phrase, time: _when(phrase, "since", ("=", time)))
rule("Adjunct -> Weekday", 0.4)(lambda phrase, day: (_when(phrase, "", ("=", day)),))  # "signed it Friday"
same("When -> Lasting")
same("Prepositional -> When", cost=-1.5)

rule("Moment -> Time")(lambda phrase, time: _when(phrase, "", ("=", time)))
plain_list("Moments", "Moment", "and", 0)
plain_list("Moments", "Moment", "or", 0)


@rule("Prepositional -> <in|on|at> Moments", -1.5)
def several_times(_: Phrase, word: Leaf, listed: Coordination) -> Coordination:
    return listed._replace(parts=tuple(when._replace(words=Words((word, *when.words.leaves))) for when in listed.parts))


@rule("Place -> When", -1.75)
def at_a_time(phrase: Phrase, when: When) -> Located:
    return Located(phrase.words.texts[0], when, phrase.span)


def _no_duration(phrase: Phrase) -> Refusal:
    return Refusal(phrase.start, "this is no length of time", "Give it in days or hours, say.")


@rule("Duration -> <for> Measure")
@rule("Delay -> <in|within|before|after> Measure")
def duration(phrase: Phrase, word: Leaf, amount: Amount) -> Measure:
    if amount.dimension != TIME:
        raise _no_duration(phrase)
    found: Measure = measured(phrase, word, amount, None)[0]
    return found


@rule("Attribute -> ~Circumstanced Lasting|Duration", -1.5)
def for_a_time(phrase: Phrase, words: Words, how_long: When | Measure) -> Coordination:
    """ "Was a member for five years". The state's words become a predicate, so they must hold no pronoun."""
    state = phrase.part(0).build()
    if any(find(state, kind) for kind in (Pronoun, Coordination, Verb, Copula)):
        raise Refusal(phrase.start, "this state is too involved to be timed", "Use a name or a noun.")
    word = Leaf(str(words), "ADJ", phrase.start)
    return Coordination("and", (state, Verb(word, phrase.span, (how_long,), "adjective")))


@rule(f"Verb{FORMS} -> Lasts{{}} a|an Unit Adjuncts?", -1)
def one_unit_long(phrase: Phrase, verb: Leaf, unit: Unit, more: Frame | None) -> Verb:
    return Verb(verb, phrase.span, (*for_one_unit(phrase, None, unit), *(more or ())))


@rule("Adjunct -> <for|within|in|after> a|an Unit", -1)
def for_one_unit(phrase: Phrase, word: Leaf | None, unit: Unit) -> tuple[Measure]:
    if unit.dimension != TIME:
        raise _no_duration(phrase)
    amount = bounded("=", Figure(Fraction(1)).of(unit), bare=True)
    return (Measure(amount, word.text if word else "", Words(phrase.words.leaves[0 if word else 1 :][:3])),)


@rule("Sentence -> Delay ,? Plain", -0.5)
def delay_first(phrase: Phrase, delay: Measure, clause: Any) -> Clause:
    if not isinstance(clause, Clause) or not (moved := with_complement(clause.predicate, delay)):
        raise Refusal(phrase.start, "this phrase has no verb to go with", "Move it after its verb.")
    return clause._replace(predicate=moved)


# One event before or after another.

rule("Adjunct -> <before|after> NP did|does|do|was|were|will|had|has", -0.5)(
    lambda _, word, rival: (Argument(word.text, rival),)
)
rule("Clausal -> <before|after> Past", -0.5)(lambda phrase, word, clause: (Sequenced(word.text, clause, phrase.words),))


@rule("Sentence -> <before|after> Past , Past", -0.75)
def sequence_first(phrase: Phrase, word: Leaf, other: Clause, main: Clause) -> Clause | Coordination:
    words = Words((word, *phrase.part(1).words.leaves))
    moved = with_complement(main.predicate, Sequenced(word.text, other, words))
    if not moved or (find(main, Pronoun) and word.text == "before"):
        raise Refusal(phrase.start, "this clause cannot be moved to its verb", "Put it last.")
    main = main._replace(predicate=moved)
    return Coordination("and", (other, main)) if find(main.subject, Pronoun) else main  # its antecedent comes first
