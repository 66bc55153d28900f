"""Finds the pairs of norms whose forces or amounts are opposed, and whose acts are the same."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import product
from math import inf
from typing import NamedTuple

from reasoner.english.norms.alignment import shared_slots
from reasoner.english.norms.bounds import ends, is_a_cap
from reasoner.english.norms.lemmas import are_alike, are_covered, meanings, uncovered
from reasoner.english.norms.norms import OF_THINGS, STANDINGS, Norm
from reasoner.english.semantics.limits import Interval

_IDLE = frozenset({"except", "notwithstanding", "despite"})
_ORDER = ("prohibition", "duty", "exemption", "permission")


class Opposition(NamedTuple):
    """The act of the `wide` norm takes in that of the `narrow` one, if the `open_slots` hold what they should."""

    wide: Norm
    narrow: Norm
    open_slots: tuple[str, ...]


def oppositions(found: Sequence[Norm]) -> Iterator[Opposition]:
    by_meaning: dict[str, list[int]] = defaultdict(list)
    for at, norm in enumerate(found):
        for meaning in {meaning for word in norm.all_words for meaning in meanings(word)}:
            by_meaning[meaning].append(at)
    pairs = {
        (min(at, other), max(at, other))
        for at, norm in enumerate(found)
        for word in ([norm.verb] if norm.verb else norm.act_words(with_subject=_is_about_its_subject(norm)))
        for meaning in meanings(word)
        for other in by_meaning[meaning]
    }
    for first, second in ((found[at], found[other]) for at, other in sorted(pairs)):
        is_idle = first.is_implied and second.is_implied
        if first.position != second.position and not is_idle:
            for wide, narrow in _opposed(first, second):
                if (open_slots := _takes_in(wide, narrow)) is not None:
                    yield Opposition(wide, narrow, open_slots)


def _is_about_its_subject(norm: Norm) -> bool:
    return bool(norm.bounds) or norm.standing in OF_THINGS


def bearing(rule: Norm, asked: Norm) -> tuple[bool, Opposition] | None:
    """Whether the rule grants what is asked or goes against it; None if it does neither."""
    for wide, narrow in _opposed(rule, asked):
        is_rival = wide.force == narrow.force == "permission"
        is_open = not _are_qualified_alike(wide, narrow) and wide.force == "prohibition"  # the proviso may be met
        if not (is_rival or is_open) and (open_slots := _takes_in(wide, narrow)) is not None:
            return False, Opposition(wide, narrow, open_slots)
    if rule.force != asked.force or rule.bounds.keys() != asked.bounds.keys():
        return None
    pairs = [(rule.bounds[key], asked.bounds[key]) for key in rule.bounds]
    if not all(own.within(other) if rule.force == "duty" else other.within(own) for own, other in pairs):
        return None
    # A permission to do it in one way proves no other, so each act must take in the other.
    open_slots = _takes_in(rule, asked)
    is_same = open_slots is not None and _takes_in(asked, rule) is not None and _are_qualified_alike(rule, asked)
    return (True, Opposition(rule, asked, open_slots or ())) if is_same else None


def _are_qualified_alike(rule: Norm, asked: Norm) -> bool:
    return rule.is_implied or rule.qualifiers.keys() - _IDLE == asked.qualifiers.keys() - _IDLE


def _opposed(first: Norm, second: Norm) -> list[tuple[Norm, Norm]]:
    """Each order in which the first one's act may be the wider, if their forces and amounts cannot both be met."""
    first, second = sorted((first, second), key=lambda norm: _ORDER.index(norm.force))
    shared = [(first.bounds[key], second.bounds[key]) for key in first.bounds.keys() & second.bounds.keys()]
    either = [(first, second), (second, first)]
    match first.force, second.force:
        case "prohibition", "permission" if len(shared) == len(first.bounds):
            return [(first, second)] * all(own.meets(other) for own, other in shared)
        case "prohibition", "duty" if len(shared) == len(first.bounds):
            is_only_a_cap = bool(second.bounds) and all(is_a_cap(*bound) for bound in second.bounds.items())
            is_about_amounts = bool(second.bounds) and not (second.verb or first.bounds)
            is_within = all(other.within(own) for own, other in shared)
            return [(first, second)] * (is_within and not (is_only_a_cap or is_about_amounts))
        case "duty", "exemption" if first.verb or not first.bounds:
            return either * all(own.meets(other) for own, other in shared)
        case "duty", "duty":
            return either * any(not own.meets(other) for own, other in shared)
        case "duty", "permission":
            return either * any(not end.within(own) for own, other in shared for end in ends(other))
        case "permission", "permission":
            return either * any(_are_rival_allowances(own, other) for own, other in shared)
    return []


def _are_rival_allowances(first: Interval, second: Interval) -> bool:
    return first.high != second.high and inf not in (first.high[0], second.high[0])


def _takes_in(wide: Norm, narrow: Norm) -> tuple[str, ...] | None:
    """The slots that words alone do not settle; None if the acts differ."""
    has = narrow.all_words
    if narrow.force == "duty" and wide.force == "prohibition" and _leaves_others(wide, narrow):
        return None
    if not _have_like_verbs(wide, narrow) or not are_covered(wide.words, has):
        return None
    if any(2 * len(uncovered(proviso, has)) <= len(proviso) for proviso in wide.provisos):
        return None
    if any(are_covered(proviso, wide.all_words) for proviso in narrow.provisos if narrow.force != "prohibition"):
        return None
    telling = {*filter(None, [wide.verb]), *wide.act_words(with_subject=_is_about_its_subject(wide))}
    if len(uncovered(telling, has)) == len(telling):
        return None
    open_slots = []
    shared = dict(shared_slots(wide, narrow))
    is_doer = bool(wide.verb or wide.act_words(with_subject=False)) and wide.standing not in OF_THINGS
    for slot, name in wide.terms.items():
        is_object = slot == "object" and slot in shared and are_alike(wide.verb, narrow.verb)
        offered = narrow.object_words if is_object else has
        if slot == "object" and not is_object:
            offered = narrow.with_terms(narrow.act_words(with_subject=True) | {"" if wide.verb else narrow.verb})
        if (slot == "subject" and slot in shared and is_doer) or are_covered(wide.words_of(name), offered):
            continue
        if slot in shared:
            open_slots.append(slot)
        elif slot != "subject" or _is_about_its_subject(wide) or (wide.verb and "object" not in wide.terms):
            return None
    return tuple(open_slots)


def _leaves_others(prohibition: Norm, duty: Norm) -> bool:
    """What must be done need not be done by those who may not, nor in the way that they may not."""
    doer = prohibition.terms.get("subject") if "subject" not in duty.terms and "object" in prohibition.terms else None
    can_meet_its_terms = prohibition.is_implied and (duty.is_plain or bool(duty.bounds and not prohibition.bounds))
    return (doer is not None and bool(prohibition.description(doer))) or can_meet_its_terms


def _have_like_verbs(wide: Norm, narrow: Norm) -> bool:
    if not (wide.verb or narrow.verb):
        return wide.is_plain == narrow.is_plain or bool(wide.bounds and narrow.bounds)
    if wide.verb and narrow.verb:  # "allow users to delete" has "delete"
        verbs = wide.words if wide.verb == "use" else ()  # "used for storing"
        return any(
            are_alike(*pair)
            for pair in product((wide.verb, *verbs), (narrow.verb, *(() if narrow.is_plain else narrow.words)))
        )
    vague, particular = (narrow, wide) if wide.verb else (wide, narrow)
    is_named = not (vague.is_implied and vague.force == "exemption") and not uncovered(
        [particular.verb], vague.all_words - particular.object_words
    )
    if is_named or vague.bounds.keys() & particular.bounds.keys():
        return True  # "make a payment", "the retention must be 30 days"
    if particular.is_plain:
        return False
    if {wide.force, narrow.force} == {"duty", "exemption"} and not wide.bounds:
        objects = particular.head_of(particular.terms["object"]) if "object" in particular.terms else particular.words
        heads = vague.words.union(*(vague.head_of(name) for name in vague.terms.values() if not vague.is_implied))
        is_of_one_thing = len(uncovered(objects, heads if "object" in particular.terms else vague.all_words)) < len(
            objects
        )
        return is_of_one_thing or (vague is wide and bool(vague.standing))
    is_lifted = vague.standing in OF_THINGS or STANDINGS.get(vague.standing, "permission") != "permission"
    return vague is wide and vague.force != "permission" and is_lifted
