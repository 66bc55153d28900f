"""What follows among predicates that have amounts and times."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import permutations, product
from typing import NamedTuple

from reasoner.english.lexicon import inflection, wordnet
from reasoner.english.lexicon.lists import word_list
from reasoner.english.lexicon.times import Cycle
from reasoner.english.semantics import limits
from reasoner.english.semantics.limits import Limit
from reasoner.english.semantics.steps import doubts, implication, in_slot_order, universal_closure
from reasoner.english.semantics.usage import is_stative
from reasoner.english.semantics.vocabulary import Vocabulary
from reasoner.english.writing.wording import name_of
from reasoner.logic.formulas import (
    Atom,
    Degree,
    Every,
    Formula,
    Name,
    Predicate,
    Term,
    both,
    compare,
    conjoin,
    negate,
)

Limits = Mapping[Predicate, Sequence[Limit]]
_MOMENTARY = word_list("amounts", "verbs of a moment")
_ONCE_ONLY = word_list("amounts", "verbs of one time")
_EPISODIC = frozenset({"past", "will", "must", "should", "may", "may at all"})


class Step(NamedTuple):
    """An inference between predicates. It assumes `provisos` of their limits, and `doubts` of their other words."""

    strong: Predicate
    weak: Predicate
    provisos: tuple[str, ...]
    doubts: tuple[str, ...]


def is_momentary(verb: str) -> bool:
    return verb in _MOMENTARY or not wordnet.is_known(verb.partition(" ")[0])


def is_state(predicate: Predicate) -> bool:
    return predicate.kind != "verb" or is_stative(predicate.word.partition(" ")[0]) or "progressive" in predicate.mode


def time_scale(mode: tuple[str, ...], verb_phrase: str) -> str:
    """The scale of an event's time. It is the one that "arrived later than" uses, so that the two agree."""
    return " ".join((*mode, "late", *(() if verb_phrase == "be" else ("to", verb_phrase))))


def without_limits(predicate: Predicate, table: Limits) -> Predicate:
    words = {limit.words for limit in table.get(predicate, ())}
    return predicate._replace(manner=tuple(adverb for adverb in predicate.manner if adverb not in words))


def families(predicates: Iterable[Predicate]) -> list[list[Predicate]]:
    """Groups the predicates that have the same word, and differ only in slots, manner or mode."""
    found = defaultdict(list)
    for predicate in predicates:
        found[predicate.word, predicate.kind].append(predicate)
    return list(found.values())


def _pairs(family: Sequence[Predicate], table: Limits) -> Iterator[tuple[Predicate, Predicate]]:
    """The pairs that could be a step. Pairs of unequal exact values never are, and a table has thousands."""
    exact, inexact = defaultdict(list), []
    for predicate in family:
        if all(limit.is_exact and not (limit.times and limit.role) for limit in table[predicate]):
            exact[frozenset(limit.interval(limit.cycle) for limit in table[predicate])].append(predicate)
        else:
            inexact.append(predicate)
    yield from permutations(inexact, 2)
    for alike in exact.values():
        yield from (*permutations(alike, 2), *product(alike, inexact), *product(inexact, alike))


def steps(vocabulary: Vocabulary) -> Iterator[Step]:
    """The steps that change a limit. Those that only drop one are found with the adverbs, in `axioms.py`."""
    table = vocabulary.limits
    for strong, weak in (pair for family in families(table) for pair in _pairs(family, table)):
        if set(weak.manner) <= set(strong.manner):
            continue
        provisos = [_proviso(table[strong], limit, weak) for limit in table[weak]]
        plain = without_limits(strong, table), without_limits(weak, table)
        if None in provisos or (taken := doubts(*plain, vocabulary.unlicensed)) is None:
            continue
        roles = {limit.role for limit in table[weak]}
        dropped = [limit.words for limit in table[strong] if limit.role not in roles and not limits.ends(table[strong])]
        is_part = bool(dropped) or (plain[0].slots, plain[0].manner) != (plain[1].slots, plain[1].manner)
        # Spending $20 on tea does not imply spending under $50, nor "must pay on Monday" "must pay".
        is_capped = any(limit.is_capped for limit in table[weak])
        is_needed = any(
            (strong.word, key) in vocabulary.unlicensed
            for words in dropped
            for key in (words, f"{strong.mode} {words}")
        )
        taken += ["adjunct"] * ((is_part and is_capped and "may at all" not in weak.mode) or is_needed)
        yield Step(strong, weak, tuple(dict.fromkeys(filter(None, provisos))), tuple(taken))


def _proviso(given: Sequence[Limit], wanted: Limit, predicate: Predicate) -> str | None:
    """The weakest proviso under which a given limit implies the wanted one: "" if none is needed, None if none does."""
    found = [proviso for limit in given if (proviso := limits.entails(limit, wanted)) is not None]
    if "" in found and wanted not in given and not _needs_one_case(wanted, predicate):
        return "where one case is enough"
    if (span := limits.ends(given)) is not None:
        length = limits.length(*span)
        if length is not None and limits.entails(length, wanted) is not None:
            found.append(by_difference(span[0].cycle))
        inside = Limit("", "", times=((">=", span[0]), ("<=", span[1])))
        if is_state(predicate) and wanted.cycle == "calendar" and not wanted.is_range:
            inner = Limit("", "", times=((">", span[0]), ("<", span[1])))
            found += [""] * (limits.entails(wanted, inner) == "")
            found += ["counting both ends"] * (limits.entails(wanted, inside) == "")
    return min(found, key=len, default=None)


def by_difference(cycle: Cycle) -> str:
    return f"from start to end {limits.frame(cycle).replace('within', 'in less than')}".strip()


def _needs_one_case(limit: Limit, predicate: Predicate) -> bool:
    """Whether one value in the range is enough, as in "left after May". "Was ill after May" may mean all of it."""
    if limit.each or not (limit.times or limit.is_range):
        return True
    if not {"can", "could"}.isdisjoint(predicate.mode):  # an ability, or a permission
        return limit.amount is not None and limit.amount.bounds[-1][0][0] != "<"
    if limit.amount is not None:
        return True
    return not is_state(predicate) and (
        predicate.word == "be" or is_momentary(predicate.word) or bool(_EPISODIC & {*predicate.mode})
    )


def placing(predicate: Predicate, limit: Limit, table: Limits) -> tuple[str, Formula] | None:
    """The scale that "before" or "more than" compares the event on, and its place there if it happens only once."""
    interval, is_passive = limit.interval(limit.cycle), "object" in predicate.slots
    name = f"be {inflection.past(predicate.word, 'participle')}" if is_passive else predicate.word
    if interval is None or (limit.role if limit.times else not limit.is_object):
        return None
    scale = time_scale(predicate.mode, name) if limit.times else " ".join((*predicate.mode, name))
    degree = Degree(scale, predicate.slots[::-1].index("object" if is_passive else "subject"))
    (low, above), (high, below) = interval
    bounds = [compare(degree, ">" if above else ">=", low)] if isinstance(low, Fraction) else []
    bounds += [compare(degree, "<" if below else "<=", high)] if isinstance(high, Fraction) else []
    formula = universal_closure(Atom(predicate, tuple(range(len(predicate.slots)))[::-1]), conjoin(bounds))
    if len(predicate.slots) == 1 and predicate.manner == (limit.words,):
        plain = without_limits(predicate, table)
        formula = both(formula, Every(both(Atom(plain), *bounds), Atom(predicate)), implication(predicate, plain))
    return scale, formula


def happens_once(predicate: Predicate) -> bool:
    is_whole = ("object" in predicate.slots) == (predicate.word == "bear")
    return predicate.word in _ONCE_ONLY and predicate.mode == ("past",) and is_whole


def axioms(vocabulary: Vocabulary) -> Iterator[tuple[Formula, str]]:
    table = vocabulary.limits
    for strong, weak, provisos, taken in steps(vocabulary):
        if not (provisos or taken):
            yield implication(strong, weak), f'"{name_of(strong)}" implies "{name_of(weak)}"'
    for family in families(table):
        for predicate, limit in [(member, own) for member in family for own in table[member]]:
            dated = placing(predicate, limit, table) if happens_once(predicate) and limit.cycle == "calendar" else None
            if dated and (len(family) > 1 or dated[0] in vocabulary.scales):
                yield dated[1], f'"{name_of(predicate)}" gives the date of what happens once'
            yield from _named_times(predicate, limit, vocabulary)
        duties = [
            member for member in family if "must" in member.mode and len(table[member]) == 1 and table[member][0].single
        ]
        for duty, other in product(duties, family):
            yield from _required(duty, other, table)


def _named_times(dated: Predicate, limit: Limit, vocabulary: Vocabulary) -> Iterator[tuple[Formula, str]]:
    """Links "works on Monday" as a time to "works on" with the name Monday, where the text also has that name."""
    time = limit.times[0][1] if limit.times and not (limit.role or limit.is_range) else None
    if time is None or (name := Name(str(time).lower())) not in vocabulary.names:
        return
    plain = dated._replace(manner=tuple(adverb for adverb in dated.manner if adverb != limit.words))
    own: dict[str, Term] = {slot: index for index, slot in enumerate(reversed(dated.slots))}
    for word, slot in ((plain.word, time.preposition), (f"{plain.word} {time.preposition}", "object")):
        slots = in_slot_order((*plain.slots, slot))
        if (related := plain._replace(word=word, slots=slots)) in vocabulary.predicates and slot not in own:
            short, full = (
                Atom(predicate, tuple(own.get(slot, name) for slot in predicate.slots))
                for predicate in (dated, related)
            )
            yield (
                both(universal_closure(short, full), universal_closure(full, short)),
                f'"{limit.words}" speaks of {time}',
            )


def _required(duty: Predicate, other: Predicate, table: Limits) -> Iterator[tuple[Formula, str]]:
    """An attribute has one value, so to require one range of it is to forbid the rest."""
    modes = {
        tuple(own_mode if own_mode != "must" else mode for own_mode in duty.mode)
        for mode in ("must", "may", "may at all")
    }
    is_alike = without_limits(other, table)._replace(mode=duty.mode) == without_limits(duty, table)
    if not is_alike or other.mode not in modes or len(table[other]) > 1:
        return
    own, theirs = table[duty][0], table[other][0]
    if limits.excludes(own, theirs):
        yield implication(duty, other, denied=True), f'"{name_of(duty)}" excludes "{name_of(other)}"'
    if other.mode != duty.mode and len(duty.slots) == 1 and not theirs.each and limits.cover_all(own, theirs):
        yield Every(negate(Atom(other)), Atom(duty)), f'to forbid "{theirs.words}" is to require "{own.words}"'
