"""When one use of a word implies another: with fewer adjuncts, or under a weaker modal."""

from collections import defaultdict
from collections.abc import Container, Iterator, Sequence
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
    formula = Every(Atom(strong, tuple(index.values())[::-1]), negate(result) if denied else result)
    for _ in strong.slots[1:]:
        formula = Every(TRUE, formula)
    return formula


def with_fewer_adverbs(family: Sequence[Predicate]) -> Iterator[tuple[Predicate, Predicate]]:
    """The pairs that could be a step. A table can give one verb thousands of dates, so not all pairs are tried."""
    by_first: dict[tuple[str, ...], list[Predicate]] = defaultdict(list)
    for one in family:
        by_first[one.manner[:1]].append(one)
    for strong in family:
        for first in ((), *((adverb,) for adverb in dict.fromkeys(strong.manner))):
            yield from ((strong, weak) for weak in by_first.get(first, ()) if weak != strong)


def doubts(strong: Predicate, weak: Predicate, unlicensed: Container[tuple[str, str]]) -> list[str] | None:
    """What the step takes for granted, their words apart: nothing if it is licensed, and None if it is no step.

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
        (strong.word, f"{strong.mode} {one}") in unlicensed for one in dropped
    )
    # Who spent less than $50 on tea need not have spent less than $50.
    is_part = bool(dropped) and "may at all" not in weak.mode
    is_part = is_part and any((weak.word, f"{CAPPED} {one}") in unlicensed for one in weak.manner)
    found = ["adjunct"] * (is_condition or is_part or any((strong.word, one) in unlicensed for one in dropped))
    if _is_weaker(strong, weak.mode):
        return found
    if strong.mode == ("can",) and not weak.mode and (strong.word, "can") in unlicensed:
        return [*found, "ability"]
    tenseless = [tuple(one for one in predicate.mode if one not in _TENSES) for predicate in (strong, weak)]
    return [*found, "tense"] if tenseless[0] == tenseless[1] else None


def _is_weaker(strong: Predicate, mode: tuple[str, ...]) -> bool:
    if strong.mode[-2:] == ("may", "together") and _is_weaker(strong._replace(mode=strong.mode[:-1]), mode):
        return True
    if mode[-2:] == ("may", "together") and strong.mode == (*mode[:-2], "must"):
        return True
    options = [(one, *_WEAKER_MODES.get(one, ())) for one in strong.mode]
    if mode in product(*options) or mode == (*strong.mode, "sometimes"):
        return True
    return mode == ("can",) and strong.kind != "class" and strong.mode in ((), ("progressive",))  # what is done can be
