"""A verb with amounts and times. Unless it gives an attribute, they belong to one event, and are limits on it."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

from reasoner.english.lexicon.lists import word_list
from reasoner.english.lexicon.measures import LENGTH, TIME, Amount, bound_words
from reasoner.english.semantics import limits
from reasoner.english.semantics.composition import adjectives, attributes, order
from reasoner.english.semantics.composition.bounding import for_each, is_factual, is_modal, is_permitted, limited
from reasoner.english.semantics.composition.context import Context, say
from reasoner.english.semantics.composition.order import VerbMeaning
from reasoner.english.semantics.drs import Box, Fact, Term
from reasoner.english.semantics.limits import Limit, bounds_in_words
from reasoner.english.semantics.steps import CAPPED
from reasoner.english.semantics.usage import is_stative
from reasoner.english.syntax.nodes import (
    Adverbial,
    Argument,
    Comparison,
    Determined,
    Leaf,
    Measure,
    Measured,
    Refusal,
    Verb,
    When,
    Words,
)
from reasoner.english.trees import rewrite
from reasoner.logic.formulas import Relation

_BOUNDING = bound_words("bounding verbs")
_OF_CAPACITY = word_list("amounts", "verbs of capacity")
_OF_CHANGE = word_list("amounts", "verbs of change")
_OF_LENGTH = word_list("amounts", "take a length of time")
_DELAYS: dict[str, Relation] = {"in": "=", "within": "<=", "before": "<", "after": ">="}
_TIME_WORDS = {"<": "before", "<=": "no later than", ">": "after", ">=": "no earlier than"}
_RATES = ("a", "an", "each", "every")


def is_extended(verb: Verb) -> bool:
    """Whether it has an amount or a span of time: "inactive for a year" says more than "not active for a year"."""
    bounds = [bound for part in verb.complements if isinstance(part, When) for bound in part.bounds]
    is_measured = any(isinstance(part, Measure) for part in verb.complements)
    return is_measured or any(role or relation != "=" for role, relation, _ in bounds)


def measured(verb: Verb, word: str, term: Term, context: Context, verb_meaning: VerbMeaning) -> Box | None:
    """None for a verb with no amount, time or comparison. Each is taken off, and `verb_meaning` reads the rest."""
    if (in_order := order.ordered(verb, word, term, context, verb_meaning)) is not None:
        return in_order
    found = [part for kind in (Comparison, Measure, When) for part in verb.complements if isinstance(part, kind)]
    if not found:
        return None
    part = found[0]
    rest = verb.without(part)
    if isinstance(part, When):
        return _with_limits(rest, word, list(_time_limits(part, word, context)), term, context, verb_meaning)
    if isinstance(part, Measure):
        return _with_amount(rest, word, part, term, context, verb_meaning)
    is_a_term = part.word == "long" and getattr(part.rival, "dimension", "") == TIME and is_modal(context)
    if isinstance(part.rival, Amount) and (is_a_term or not part.word):  # "may last longer than a week"
        measure = Measure(part.rival.read_as(part.relation), "", Words(attributes.spelled(part)))
        return _with_amount(rest, word, measure, term, context, verb_meaning)
    if (name := attributes.name_of(rest, word, rest.complements)) is None:
        whole = Adverbial(Words(attributes.spelled(part)), fixed=True)
        return verb_meaning(rest._replace(complements=(*rest.complements, whole)), word, term, context)
    if part.word and not (part.word == "long" and word in _OF_LENGTH):  # "takes longer" is on the scale of "takes"
        return adjectives.compared(part, term, context, f"to {name}")
    # "earns more than Pia"
    return adjectives.compared_on_scale(attributes.scale_of(name, context), part, term, context)


def _time_limits(when: When, word: str, context: Context) -> Iterator[Limit]:
    first, *others = when.words.texts
    is_name = len(others) == 1 and others[0].isalpha() and others[0] in context.usage.stated_names
    is_margin = word in _OF_CHANGE and first in ("by", "from") and others[0].isdigit()
    if (is_name and when.bounds[0][2].month and first not in ("in", "during")) or (is_margin and len(others[0]) == 4):
        raise Refusal(when.words.leaves[1].position, "this may not be a time", "Give the date in full.")
    for role, bounds in groupby(when.bounds, key=lambda bound: bound[0]):
        times = tuple((relation, time) for _, relation, time in bounds)
        if role:
            yield Limit(f"{role} {times[0][1]}", role, times=times)
        elif times[0][0] == "=":
            yield from (Limit(f"{part.preposition} {part}", "", times=(("=", part),)) for part in times[0][1].parts())
        else:
            limit = Limit(" and ".join(f"{_TIME_WORDS[relation]} {time}" for relation, time in times), "", times=times)
            yield for_each(limit) if is_permitted(context) else limit


def _with_amount(
    verb: Verb, word: str, measure: Measure, term: Term, context: Context, verb_meaning: VerbMeaning
) -> Box:
    amount, is_time = measure.amount, measure.amount.dimension == TIME
    first = measure.words.leaves[0]
    before = first.text if measure.respect.partition(" ")[0] == first.text else ""
    lead, _, rest = measure.respect.removeprefix(before).strip().partition(" ")
    after = f"{'per' if lead in _RATES else lead} {rest}".strip()
    if word in _BOUNDING and amount.bare and not measure.respect and not verb.complements:
        return say(Measured(amount.read_as(_BOUNDING[word]), "", verb.span), term, context)
    amount = amount.read_as(_BOUNDING[word]) if word in _BOUNDING and amount.bare and not measure.respect else amount
    is_plain = not before or (before == "for" and is_time and word in word_list("amounts", "lasting"))
    single = is_plain and verb.voice == "active" and attributes.is_attribute(word, amount, context)
    name = attributes.name_of(verb, word, verb.complements)
    if single and name in attributes.SCALES and not after:
        return adjectives.measured(attributes.SCALES[name], amount, term, context)
    if single and name is not None and not is_modal(context):
        return adjectives.on_scale(attributes.scale_of(f"{name} {after}".strip(), context), term, amount)
    is_of_noun = before == "of" and any(isinstance(part, Argument) for part in verb.complements)  # "a fee of $5"
    if is_of_noun or (after.startswith("of ") and not (is_time or before) and is_factual(context)):
        raise Refusal(first.position, "this is an amount of something", "Name that as the object.")
    if word in _OF_CAPACITY and "can" in context.mode and amount.bare and not before:
        amount = amount.read_as(">=")
    if first.text in ("above", "below") and not single:  # to fly above 300 m is not to fly that far
        before = "at"
    is_delay, loose = is_time and before in _DELAYS, is_time and before == "after" and amount.bare
    if amount.bare and (is_delay or before == "within"):
        amount = amount.read_as(_DELAYS[before])

    since = rest if is_time and (lead, is_delay or bool(before)) in (("of", True), ("after", False)) else ""
    since = since if before in ("", "within") and word not in _OF_LENGTH else ""

    def limit(bounds: Amount) -> Limit:
        if since:  # "within a week of leaving" is "at most a week after leaving"
            return Limit(f"{bounds_in_words(bounds)} after {since}", f"in {TIME} of {since}", bounds, single=single)
        slot = "in" if is_delay else before
        words = f"after {bounds_in_words(bounds.read_as('='))}" if loose else f"{slot} {bounds_in_words(bounds)}"
        role = limits.LENGTH if is_time and slot in ("", "for") else f"{slot} {bounds.dimension}"
        return Limit(f"{words} {after}".strip(), f"{role} {after}".strip(), bounds, loose=loose, single=single)

    def fact(bound: Limit) -> Box:
        is_needed = not _can_be_dropped(verb, word, before, amount)
        return _with_limits(verb, word, [bound], term, context, verb_meaning, is_needed=is_needed)

    box = limited(amount, limit, fact, context, is_quota=before in ("", "for"))
    if before == "for" and is_time and name is not None and _is_current_state(verb, word, context):
        box += adjectives.on_scale(attributes.scale_of(f"{name} so far for {after}".strip(), context), term, amount)
    return box


def _is_current_state(verb: Verb, word: str, context: Context) -> bool:
    """Whether it is a state that still lasts, and so has one length: "has been a member", "has lived here"."""
    has_been = "been" in context.source.words.texts[max(0, verb.span[0] - 2) : verb.span[0]]
    is_state = verb.voice != "active" or is_stative(word)
    return context.mode == ("past",) and is_state and (has_been or (verb.voice == "active" and verb.word.tag == "Ven"))


def _can_be_dropped(verb: Verb, word: str, preposition: str, amount: Amount) -> bool:
    """Whether the verb holds without its amount. It does not in "lost 5 kg", or in "wrote a report for an hour"."""
    if not preposition:
        return amount.dimension in (LENGTH, TIME) and word not in _OF_CHANGE and not amount.is_upper_bound
    is_made = any(isinstance(phrase, Determined) and phrase.determiner.kind == "a" for phrase in verb.objects)
    return not (preposition == "for" and amount.dimension == TIME and is_made and not is_stative(word))


def _with_limits(
    verb: Verb,
    word: str,
    found: list[Limit],
    term: Term,
    context: Context,
    verb_meaning: VerbMeaning,
    *,
    is_needed: bool = False,
) -> Box:
    adverbs = [Adverbial(Words((Leaf(limit.words, "LIMIT", verb.span[0]),))) for limit in found]
    needed = [limit.words for limit in found if is_needed] + [
        f"{CAPPED} {limit.words}" for limit in found if limit.is_capped
    ]

    def marked(node: Any) -> Any:
        if type(node) is not Fact or found[0].words not in node.predicate.manner or found[0] in node.limits:
            return node
        return node._replace(limits=(*node.limits, *found), unlicensed=(*node.unlicensed, *needed))

    return rewrite(verb_meaning(verb._replace(complements=(*verb.complements, *adverbs)), word, term, context), marked)
