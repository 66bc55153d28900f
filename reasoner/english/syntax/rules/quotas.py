"""The amounts that rules set: how often, for how long, by when, and how much."""

from fractions import Fraction
from typing import Any

from reasoner.english.lexicon.lists import word_list
from reasoner.english.lexicon.measures import CURRENCIES, TIME, UNITS, Amount, Figure, Unit, bounded
from reasoner.english.syntax.grammar import rule, shape
from reasoner.english.syntax.nodes import (
    Clause,
    Leaf,
    Measure,
    Measured,
    Modal,
    Negated,
    Nominal,
    Predicate,
    Refusal,
    Verb,
    Words,
)
from reasoner.english.syntax.phrases import Phrase
from reasoner.english.syntax.rules.amounts import between
from reasoner.english.syntax.rules.noun_phrases import measure_of
from reasoner.english.syntax.rules.verbs import Frame

_SUMS = word_list("amounts", "for a sum")


@rule("Plain -> no|not more than Size of Nomsg|Nompl may|can|shall|must VPbase", -2)
def no_more_than(phrase: Phrase, size: Figure, stuff: Nominal, predicate: Predicate) -> Clause:
    more = measure_of(phrase, bounded(">", size), stuff)
    return Clause(more, Negated(Modal("may", "rule", predicate, phrase.span)))


@rule("Adjunct -> between Size and Size", -2)
def in_a_range(phrase: Phrase, low: Figure, high: Figure) -> Frame:
    amount = between(phrase, low, high)
    if amount.dimension != UNITS["celsius"].dimension:
        raise Refusal(phrase.start, "this is no range to keep something in", 'Put "at" before it.')
    return (Measure(amount, "at", Words((Leaf("at", "P", phrase.start), *phrase.words.leaves))),)


@rule("Adjunct -> Amount times", -1)
@rule("Adjunct -> Amount times ~Rate", -2)
def so_many_times(phrase: Phrase, amount: Amount, rate: object = None) -> Frame:
    amount = amount.read_as(">=") if amount.bare else amount
    return (Measure(amount._replace(unit=Unit("times", Fraction(1))), str(rate or ""), phrase.words),)


@rule("Adjunct -> Bound <once|twice> ~Rate?", -3.25)
@rule("Adjunct -> <once|twice> ~Rate", -2.25)
@rule("Adjunct -> <twice>", -0.5)
def once_or_twice(phrase: Phrase, *parts: Any) -> Frame:
    relation, word, rate, *_ = (*parts, None) if isinstance(parts[0], str) else (None, *parts, None)
    assert isinstance(word, Leaf)
    figure = Figure(Fraction(1 if word.text == "once" else 2))
    return so_many_times(phrase, bounded(relation or "=", figure, bare=relation is None), rate)


@rule("Adjunct -> a <second|third> time", -3)
def once_more(phrase: Phrase, ordinal: Leaf) -> Frame:
    return so_many_times(phrase, bounded(">=", Figure(Fraction(2 if ordinal.text == "second" else 3))))


@rule("Adjunct -> for <no|not>? longer than Size", -3)
def for_longer(phrase: Phrase, denied: Leaf | None, size: Figure) -> Frame:
    return (Measure(bounded("<=" if denied else ">", size), "for", phrase.words),)


@rule("Adjunct -> for Amount consecutive? night|nights", -2.5)
def for_nights(phrase: Phrase, amount: Amount) -> Frame:
    return (Measure(amount._replace(unit=Unit("nights", Fraction(1))), "for", phrase.words),)


@rule("Nomsg -> Nounsg of ~Priced", -1)
def at_a_price(phrase: Phrase, nominal: Nominal, words: Words) -> Nominal:
    """ "Rent of £900 per month" is on a scale of its own."""
    rate, amount = phrase.part(-1).part(-1).words, phrase.part(-1).part(0).build()
    unit = Unit(f"{amount.dimension} per {rate.texts[-1]}", Fraction(1))
    return nominal._replace(after=(Measured(amount._replace(unit=unit), "", words.span),), span=phrase.span)


shape("Priced -> Measure Rate")

# A time counted from an event.
shape("Offset -> in advance", "Offset -> in advance of NP", "Offset -> beforehand", cost=-1)
shape("Offset -> before|after NP|Gerund|Plain", "Offset -> prior to NP|Gerund", "Offset -> following NP")
shape("Since -> of|from NP|Gerund", "Since -> Offset")


@rule("Adjunct -> Measure ~Offset", -2)
def offset(phrase: Phrase, amount: Amount, words: Words) -> Frame:
    if amount.dimension != TIME and not amount.dimension.endswith("days"):
        raise Refusal(phrase.start, "this is no length of time", "Give it in days or hours, say.")
    return (Measure(amount, str(words), phrase.words),)


@rule("Attribute -> Measure ~Start", -1)
def period(phrase: Phrase, amount: Amount, words: Words) -> Verb:
    return Verb(Leaf("be", "Vbase", phrase.start), phrase.span, offset(phrase, amount, words))


shape("Start -> from NP")


@rule("Attribute -> Measure ~OfWhole", -2)
def percentage_of(phrase: Phrase, amount: Amount, words: Words) -> Verb:
    if amount.dimension != UNITS["%"].dimension:
        raise Refusal(phrase.start, "this is no percentage", "Give one.")
    return Verb(Leaf("be", "Vbase", phrase.start), phrase.span, (Measure(amount, str(words), phrase.words),))


rule("Amount -> as many|few as Figure", -2)(lambda _, figure: bounded("=", figure, bare=True))
rule("Measure -> as much|little|close|near|far as Size", -2.5)(lambda _, size: bounded("=", size, bare=True))
rule("Attribute -> worth Measure", -2)(lambda phrase, amount: Measured(amount, "", phrase.span))
rule("Post -> worth Measure", -1)(lambda phrase, amount: Measured(amount, "", phrase.span))
rule("Post -> <above|below> Size", 0)(
    lambda phrase, side, size: Measured(bounded(">" if side.text == "above" else "<", size), "", phrase.span)
)
rule("Attribute -> Bound Figure Npl", -0.5)(  # "must be at most 250 words"
    lambda phrase, relation, figure, unit: Measured(
        bounded(relation, figure.of(Unit(unit.text, Fraction(1)))), "", phrase.span
    )
)


shape("OfWhole -> of the|its|their|his|her|your Nomsg")


@rule("Post -> for Measure", -0.25)
def for_a_sum(phrase: Phrase, amount: Amount) -> Measured:
    if amount.dimension not in CURRENCIES or phrase.sentence[phrase.start - 1].token.text.rstrip("s") not in _SUMS:
        raise Refusal(phrase.start, "this amount goes with the verb", "Move it there.")
    return Measured(amount, "", phrase.span)


@rule("Adjunct -> within Measure ~Since", -1.75)
@rule("Adjunct -> no|not later than Measure ~Since", -3)
def deadline(phrase: Phrase, amount: Amount, words: Words) -> Frame:
    """Within a week "of", "from" or "after" something is the same deadline."""
    first, *others = words.leaves
    if first.text in ("before", "prior", "in"):
        return offset(phrase, amount.read_as(">=" if phrase.words.texts[0] != "within" else "<="), words)
    within = Words((Leaf("within", "P", phrase.start), *phrase.words.leaves[1:]))
    return (Measure(amount, " ".join(["within of", *(leaf.text for leaf in others)]), within),)


shape("Rate -> a|an|per|each|every TIME")
