"""When one use of a word implies another: with fewer adjuncts, or under a weaker modal."""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import product

from reasoner.english.lexicon.lists import word_list
from reasoner.logic.formulas import TRUE, Atom, Every, Formula, Predicate, negate

_WEAKER_MODES = {
    "must": ("may", "may at all", "must, or else another"),
    "must, or else another": ("may", "may at all"),
    "may": ("may at all",),
    "should": ("advisedly",),
    **dict.fromkeys(("always", "usually", "often", "frequently", "regularly"), ("sometimes", "more than rarely")),
    **dict.fromkeys(("occasionally", "more than rarely"), ("sometimes",)),
}
CAPPED = "capped"  # marks an adjunct that is an upper bound on an amount
_TENSES = frozenset({"past", "progressive", "will"})


def implication(strong: Predicate, weak: Predicate, *, denied: bool = False, slots: tuple[str, ...] = ()) -> Formula:
    """`slots` names, for each slot of the weak one, the slot of the strong one that fills it."""
    index = {slot: position for position, slot in enumerate(reversed(strong.slots))}
    result = Atom(weak, tuple(index[slot] for slot in slots or weak.slots))
    return universal_closure(Atom(strong, tuple(index.values())[::-1]), negate(result) if denied else result)


def universal_closure(condition: Atom, result: Formula) -> Formula:
    """That the condition implies the result, for all values of the condition's variables."""
    formula = Every(condition, result)
    for _ in range(sum(isinstance(term, int) for term in condition.terms) - 1):
        formula = Every(TRUE, formula)
    return formula


def in_slot_order(slots: Iterable[str]) -> tuple[str, ...]:
    """The subject, the object, then the rest by name, so that word order makes no new predicate."""
    return tuple(sorted(slots, key=lambda slot: (slot != "subject", slot != "object", slot)))


def with_fewer_adverbs(family: Sequence[Predicate]) -> Iterator[tuple[Predicate, Predicate]]:
    """The pairs that could be a step. A table can give one verb thousands of dates, so not all pairs are tried."""
    by_first: dict[tuple[str, ...], list[Predicate]] = defaultdict(list)
    for predicate in family:
        by_first[predicate.manner[:1]].append(predicate)
    for strong in family:
        for first in ((), *((adverb,) for adverb in dict.fromkeys(strong.manner))):
            yield from ((strong, weak) for weak in by_first.get(first, ()) if weak != strong)


def doubts(strong: Predicate, weak: Predicate, unlicensed: Container[tuple[str, str]]) -> list[str] | None:
    """What must be assumed for `strong` to imply `weak`, ignoring their words: [] if nothing, None if it cannot.

    An object can seldom be dropped: to run a shop is not to run.
    """
    dropped = [*(set(strong.slots) - set(weak.slots)), *(set(strong.manner) - set(weak.manner))]
    if not (set(weak.slots) <= set(strong.slots) and set(weak.manner) <= set(strong.manner)):
        return None
    if "object" in dropped and not (
        strong.word in word_list("verb-classes", "object can be dropped") and weak.slots == ("subject",)
    ):
        return None
    if strong.kind != "verb" and "object" not in strong.slots and len(weak.slots) < len(strong.slots):
        return None
    is_condition = "may at all" not in weak.mode and any(
        (strong.word, f"{strong.mode} {adjunct}") in unlicensed for adjunct in dropped
    )
    # Spending less than $50 on tea does not imply spending less than $50.
    is_part = bool(dropped) and "may at all" not in weak.mode
    is_part = is_part and any((weak.word, f"{CAPPED} {adjunct}") in unlicensed for adjunct in weak.manner)
    found = ["adjunct"] * (is_condition or is_part or any((strong.word, adjunct) in unlicensed for adjunct in dropped))
    if _is_weaker(strong, weak.mode):
        return found
    if strong.mode == ("can",) and not weak.mode and (strong.word, "can") in unlicensed:
        return [*found, "ability"]
    tenseless = [tuple(mode for mode in predicate.mode if mode not in _TENSES) for predicate in (strong, weak)]
    return [*found, "tense"] if tenseless[0] == tenseless[1] else None


def _is_weaker(strong: Predicate, mode: tuple[str, ...]) -> bool:
    if strong.mode[-2:] == ("may", "together") and _is_weaker(strong._replace(mode=strong.mode[:-1]), mode):
        return True
    if mode[-2:] == ("may", "together") and strong.mode == (*mode[:-2], "must"):
        return True
    options = [(modal, *_WEAKER_MODES.get(modal, ())) for modal in strong.mode]
    if mode in product(*options) or mode == (*strong.mode, "sometimes"):
        return True
    # Doing implies ability.
    return mode == ("can",) and strong.kind != "class" and strong.mode in ((), ("progressive",))
