"""The duties, permissions and prohibitions of a text, and which of them are opposed.

Two rules seldom word an act alike, so acts are compared by their words and amounts. That proves nothing: it finds the
pairs that are worth a warning.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from math import inf
from typing import Literal, NamedTuple

from reasoner.english.lexicon import morphology, senses, wordnet
from reasoner.english.lexicon.lists import sections, word_list, word_table
from reasoner.english.lexicon.measures import TIME
from reasoner.english.lexicon.tokens import CLOSED
from reasoner.english.semantics.limits import Interval, Limit
from reasoner.english.semantics.vocabulary import Vocabulary
from reasoner.logic.demands import Demand, about, demands, renamed
from reasoner.logic.formulas import Atom, Degree, Exceeds, Formula, Name, Not, Predicate
from reasoner.logic.premises import Premise
from reasoner.logic.structure import symbols, walk

Force = Literal["duty", "permission", "prohibition", "exemption"]

_DUTIES = frozenset({"must", "should"})
_PERMISSIONS = frozenset({"may", "may at all", "advisedly", "can"})
_STANDINGS: dict[str, Force] = {
    word: force  # type: ignore[misc]
    for force in ("duty", "permission", "prohibition", "exemption")
    for word in word_list("norms", f"words of {force}")
}
_DENIED: dict[Force, Force] = {
    "duty": "exemption",
    "exemption": "duty",
    "permission": "prohibition",
    "prohibition": "permission",
}
_SAME = {word: group.split()[0] for group in sections("norms")["same acts"] for word in group.split()}
_ENDING = word_table("norms", "ending")
_EMPTY = word_list("norms", "empty words") | CLOSED
_LIGHT = word_list("norms", "light verbs")
_ANY_ACT = ""
_WORD = re.compile(r"[^\W\d_]{2,}")
_PLACES = frozenset({"in", "on", "at", "within"})
_ASIDE = re.compile(r"\(.*?\)|\bexcept .*|\bso that .*")
_SUFFIX = re.compile(r"(?<=\w{4})(?:ation|ion|ment|al|ance|ence|e)$")


class Bound(NamedTuple):
    interval: Interval
    is_stated_as_range: bool


@dataclass(frozen=True)
class Norm:
    """`position` is that of its premise. One that `is_plain` has no modal: "Members pay no fee"."""

    position: int
    demand: Demand
    force: Force
    is_plain: bool
    limits: tuple[Limit, ...]

    @cached_property
    def terms(self) -> dict[str, Name]:
        atom = self.demand.atom
        return {
            slot: term for slot, term in zip(atom.predicate.slots, atom.terms, strict=True) if isinstance(term, Name)
        }

    @cached_property
    def verb(self) -> str:
        first = self.demand.atom.predicate.word.removeprefix("be ").partition(" ")[0]
        if first in _STANDINGS or first in _LIGHT:
            return _ANY_ACT
        return stem(_ENDING.get(first, first) if self.limits else first)

    @cached_property
    def own_words(self) -> frozenset[str]:
        """Of the act, less its verb, its amounts and its arguments."""
        predicate, limited = self.demand.atom.predicate, {limit.words for limit in self.limits}
        manners = [words for words in predicate.manner if words not in limited]
        settings = [mode for mode in predicate.mode if mode not in _DUTIES | _PERMISSIONS and " " in mode]
        of_amounts = [limit.role.partition(" of ")[2] for limit in self.limits]
        return stems([predicate.word.removeprefix("be ").partition(" ")[2], *manners, *settings, *of_amounts])

    @cached_property
    def excepted(self) -> frozenset[str]:
        predicate = self.demand.atom.predicate
        return frozenset().union(
            *(stems([text.partition("except ")[2]]) for text in (predicate.word, *predicate.manner))
        )

    def description(self, name: Name) -> list[Formula]:
        return about(name, (*self.demand.conditions, *self.demand.described))

    def words_of(self, name: Name) -> frozenset[str]:
        if name not in (*self.demand.variables, *self.demand.witnesses):
            return stems([name.text])
        return _words_in(part for part in self.description(name) if not isinstance(part, Not))

    @cached_property
    def all_words(self) -> frozenset[str]:
        """Of the act and its circumstances. Who does it is no part of it, though what is measured is."""
        doer = self.terms.get("subject") if self.verb or self.has_standing else None
        circumstances = _words_in(part for part in self.demand.conditions if doer is None or doer not in symbols(part))
        arguments = (self.words_of(name) for name in self.terms.values() if name != doer or len(self.terms) == 1)
        return self.own_words.union(circumstances, *arguments, [self.verb])

    @cached_property
    def has_standing(self) -> bool:
        return self.demand.atom.predicate.word.partition(" ")[0] in _STANDINGS

    @cached_property
    def bounds(self) -> dict[object, Bound]:
        found: dict[object, Bound] = {}
        is_ending = self.demand.atom.predicate.word.partition(" ")[0] in _ENDING
        for limit in self.limits:
            if (interval := limit.interval(limit.cycle)) is None:
                continue
            key, is_range = _dimension(limit), limit.is_range
            if limit.role == "until":
                interval, is_range = Interval(high=interval.high), True
            elif limit.role in ("from", "since"):
                interval, is_range = Interval(low=interval.low), True
            elif is_ending and limit.amount is not None:  # what is deleted after a month is kept for no longer
                key, interval = (TIME, "", False), Interval(high=interval.low if limit.loose else interval.high)
            earlier = found.get(key, Bound(interval, is_range)).interval
            found[key] = Bound(Interval(max(earlier.low, interval.low), min(earlier.high, interval.high)), is_range)
        if self.demand.more_than is not None:
            found["count"] = Bound(Interval(low=(self.demand.more_than + 1, 0)), True)
        for slot, name in self.terms.items():
            if slot != "subject" and (measures := _measures(self.description(name), name)):
                found.update(measures)
        return found


def _dimension(limit: Limit) -> object:
    if limit.amount is None:
        return limit.cycle
    rate = limit.role.partition(" per ")[2]
    return limit.amount.dimension, rate, limit.role.startswith("in ") and limit.amount.dimension == TIME


def _measures(description: Sequence[Formula], name: Name) -> dict[object, Bound]:
    """Of "a fee of $5"."""
    found: dict[object, Interval] = defaultdict(Interval)
    for part in description:
        match part:
            case Exceeds(Degree(scale, term), Fraction() as value) if term == name:
                found[scale] = found[scale].bounded(">", value)
            case Exceeds(Fraction() as value, Degree(scale, term)) if term == name:
                found[scale] = found[scale].bounded("<", value)
            case Not(Exceeds(Degree(scale, term), Fraction() as value)) if term == name:
                found[scale] = found[scale].bounded("<=", value)
            case Not(Exceeds(Fraction() as value, Degree(scale, term))) if term == name:
                found[scale] = found[scale].bounded(">=", value)
    return {scale: Bound(interval, interval.low != interval.high) for scale, interval in found.items()}


@lru_cache(maxsize=1 << 14)
def stem(word: str) -> str:
    """One form for "approve", "approved" and "approval", and for the verbs that the lexicon lists as one act."""
    verbs = (found for stems in morphology.verb_stems(word).values() for found in stems[:1])
    known = [found for found in verbs if wordnet.uses(found, "verb") is not None]
    base = next(iter([*morphology.singulars(word)[:1], *known]), word) if word not in _SAME else word
    return _SUFFIX.sub("", _SAME.get(base, base))


def stems(texts: Iterable[str]) -> frozenset[str]:
    words = (word for text in texts for word in _WORD.findall(_ASIDE.sub("", text)))
    return frozenset(stem(word) for word in words if word not in _EMPTY)


def _words_in(formulas: Iterable[Formula]) -> frozenset[str]:
    found = []
    for symbol in (symbol for formula in formulas for symbol in symbols(formula)):
        if isinstance(symbol, Predicate):
            found += [symbol.word, *symbol.manner]
        elif isinstance(symbol, str) or not symbol.text.startswith("Case "):
            found.append(symbol if isinstance(symbol, str) else symbol.text)
    return stems(found)


def _force(predicate: Predicate) -> Force | None:
    if not _DUTIES.isdisjoint(predicate.mode):
        return "duty"
    if not _PERMISSIONS.isdisjoint(predicate.mode):
        return "permission"
    return _STANDINGS.get(predicate.word.partition(" ")[0])


def is_normative(predicate: Predicate) -> bool:
    return _force(predicate) is not None or "must, or else another" in predicate.mode


def norms(premises: Sequence[Premise], vocabulary: Vocabulary, first: int = 0) -> list[Norm]:
    """None for a text that lays nothing down: there "can" is about ability."""
    if not any(_force(predicate) and "can" not in predicate.mode for predicate in vocabulary.predicates):
        return []
    found = []
    for position, premise in enumerate(premises, first):
        if premise.background or premise.columns:
            continue
        formula = premise.strict or premise.general or premise.formula
        formula = premise.readings[0] if premise.readings and formula is premise.formula else formula
        is_plain = not any(isinstance(symbol, Predicate) and is_normative(symbol) for symbol in symbols(formula))
        last = [node.predicate for node in walk(formula) if isinstance(node, Atom) and node.predicate.kind != "hidden"][
            -1:
        ]
        is_demanded = (
            (lambda predicate, last=last: [predicate] == last and predicate.kind != "class") if is_plain else _has_force
        )
        for demand in demands(formula, str(position), is_demanded):
            force = _force(demand.atom.predicate) or "duty"
            if not demand.affirmed:
                force = "prohibition" if is_plain or demand.more_than is not None else _DENIED[force]
            found.append(Norm(position, demand, force, is_plain, vocabulary.limits.get(demand.atom.predicate, ())))
    return found


def _has_force(predicate: Predicate) -> bool:
    return _force(predicate) is not None


class Opposition(NamedTuple):
    """The act of the `wide` norm takes in that of the `narrow` one, if each of the `open_slots` holds what it should."""

    wide: Norm
    narrow: Norm
    open_slots: tuple[str, ...]


def oppositions(found: Sequence[Norm]) -> Iterator[Opposition]:
    by_word: dict[str, list[int]] = defaultdict(list)
    for at, norm in enumerate(found):
        for word in norm.all_words - {_ANY_ACT}:
            by_word[word].append(at)
    pairs = {
        (min(at, other), max(at, other))
        for at, norm in enumerate(found)
        for word in ([norm.verb] if norm.verb else _act_words(norm, with_subject=bool(norm.bounds)))
        for other in by_word[word]
    }
    for first, second in ((found[at], found[other]) for at, other in sorted(pairs)):
        if first.position != second.position and not (first.is_plain and second.is_plain and not first.bounds):
            for wide, narrow in _opposed(first, second):
                if (open_slots := _takes_in(wide, narrow)) is not None:
                    yield Opposition(wide, narrow, open_slots)


def _act_words(norm: Norm, *, with_subject: bool) -> frozenset[str]:
    names = (name for slot, name in norm.terms.items() if slot != "subject" or with_subject)
    return norm.own_words.union(*map(norm.words_of, names))


def bearing(rule: Norm, asked: Norm) -> tuple[bool, Opposition] | None:
    """Whether the rule grants what is asked or goes against it; None if it does neither."""
    for wide, narrow in _opposed(rule, asked):
        if wide.force != narrow.force or wide.force == "duty":
            if (open_slots := _takes_in(wide, narrow)) is not None:
                return False, Opposition(wide, narrow, open_slots)
    if rule.force != asked.force or rule.bounds.keys() != asked.bounds.keys():
        return None
    pairs = [(rule.bounds[key].interval, asked.bounds[key].interval) for key in rule.bounds]
    if not all(own.within(other) if rule.force == "duty" else other.within(own) for own, other in pairs):
        return None
    # Only acts that are worded with the same words: a permission to do it in one way proves no other.
    open_slots = _takes_in(rule, asked)
    return None if open_slots is None or _takes_in(asked, rule) is None else (True, Opposition(rule, asked, open_slots))


def _opposed(first: Norm, second: Norm) -> list[tuple[Norm, Norm]]:
    """Each order in which the first one's act may be the wider, if their forces and amounts cannot both be met."""
    order = ("prohibition", "duty", "exemption", "permission")
    first, second = sorted((first, second), key=lambda norm: order.index(norm.force))
    shared = [(first.bounds[key], second.bounds[key]) for key in first.bounds.keys() & second.bounds.keys()]
    either = [(first, second), (second, first)]
    match first.force, second.force:
        case "prohibition", "permission" if len(shared) == len(first.bounds):
            return [(first, second)] * all(own.interval.meets(other.interval) for own, other in shared)
        case "prohibition", "duty" if len(shared) == len(first.bounds):
            is_only_a_cap = bool(second.bounds) and all(map(_is_a_cap, second.bounds.items()))  # none at all will do
            return [(first, second)] * (
                not is_only_a_cap and all(other.interval.within(own.interval) for own, other in shared)
            )
        case "duty", "exemption" if first.verb or not first.bounds:
            return either * all(own.interval.meets(other.interval) for own, other in shared)
        case "duty", "duty":
            return either * any(not own.interval.meets(other.interval) for own, other in shared)
        case "duty", "permission":
            return either * any(_has_an_end_outside(other.interval, own.interval) for own, other in shared)
        case "permission", "permission":
            return either * any(_are_rival_allowances(own.interval, other.interval) for own, other in shared)
    return []


def _is_a_cap(bound: tuple[object, Bound]) -> bool:
    dimension, (interval, _) = bound
    return isinstance(dimension, tuple) and not dimension[2] and interval.low[0] == -inf


def _has_an_end_outside(allowed: Interval, required: Interval) -> bool:
    ends = [end for end in allowed if abs(end[0]) != inf]
    return any(not Interval(end, end).within(required) for end in ends)


def _are_rival_allowances(first: Interval, second: Interval) -> bool:
    return first.high != second.high and inf not in (first.high[0], second.high[0])


def _takes_in(wide: Norm, narrow: Norm) -> tuple[str, ...] | None:
    """The slots that words alone do not settle; None if the acts differ."""
    has = narrow.all_words
    if (wide.excepted and wide.excepted <= has) or not _have_like_verbs(wide, narrow):
        return None
    if not _are_mostly_among(wide.own_words, has) or not (
        wide.verb in has - {_ANY_ACT} or _act_words(wide, with_subject=bool(wide.bounds)) & has
    ):
        return None
    open_slots = []
    shared = dict(shared_slots(wide, narrow))
    for slot, name in wide.terms.items():
        if slot == "subject" and slot in shared and (wide.verb or _act_words(wide, with_subject=False)):
            continue
        if not _are_mostly_among(wide.words_of(name), has):
            if slot in shared:
                open_slots.append(slot)
            elif slot != "subject" or wide.bounds:
                return None
    return tuple(open_slots)


def _have_like_verbs(wide: Norm, narrow: Norm) -> bool:
    if wide.verb == narrow.verb:
        return bool(wide.verb) or wide.is_plain == narrow.is_plain or bool(wide.bounds and narrow.bounds)
    if wide.verb and narrow.verb:
        return wide.verb in narrow.own_words  # "allow users to delete" and "delete"
    vague, particular = (narrow, wide) if wide.verb else (wide, narrow)
    if particular.verb in vague.all_words or vague.bounds.keys() & particular.bounds.keys():
        return True  # "make a payment", "the retention must be 30 days"
    is_lifted = vague.has_standing and vague.force != "permission" and not particular.is_plain
    return (
        is_lifted and vague is wide and _STANDINGS[vague.demand.atom.predicate.word.partition(" ")[0]] != "permission"
    )


def _are_mostly_among(wanted: frozenset[str], present: frozenset[str]) -> bool:
    missing = [word for word in wanted if word not in present and not any(_is_wider(word, other) for other in present)]
    return 4 * len(missing) <= len(wanted) - 1 or not missing


@lru_cache(maxsize=1 << 16)
def _is_wider(word: str, other: str) -> bool:
    """By the commonest sense of each noun."""
    own, theirs = (senses.senses(text, "n") or senses.senses(f"{text}e", "n") for text in (word, other))
    return bool(own and theirs) and own[0] in senses.wider(theirs[0])


def shared_slots(first: Norm, second: Norm) -> list[tuple[str, str]]:
    """The slots that hold the same individual in the two. One who is exempt may be the object of the duty."""
    if (first.verb == _ANY_ACT) != (second.verb == _ANY_ACT):
        standing, deed = (first, second) if first.verb == _ANY_ACT else (second, first)
        own = standing.words_of(standing.terms["subject"]) if "subject" in standing.terms else frozenset()
        overlaps = {slot: len(own & deed.words_of(name)) for slot, name in deed.terms.items()}
        if overlaps.get("object", 0) > overlaps.get("subject", 0):
            return [("subject", "object") if standing is first else ("object", "subject")]
    places = [[slot for slot in norm.terms if slot in _PLACES] for norm in (first, second)]
    same = [(slot, slot) for slot in first.terms if slot in second.terms]
    return same + [(own, other) for own, other in zip(*places, strict=False) if own not in second.terms]


def may_overlap(opposition: Opposition, vocabulary: Vocabulary) -> bool:
    """One person can be many things, but a dog is no cat. Allowances for different groups are just different."""
    wide, narrow, open_slots = opposition
    if wide.force == narrow.force == "permission" or (wide.is_plain and narrow.is_plain):
        return False
    for slots in shared_slots(wide, narrow):
        nouns = [
            head_noun(norm, norm.terms[slot], vocabulary) for norm, slot in zip((wide, narrow), slots, strict=True)
        ]
        names = [norm.terms[slot] for norm, slot in zip((wide, narrow), slots, strict=True)]
        particular = [name for name in names if not name.text.startswith("Case ")]
        if particular and any(nouns) and slots[0] == "subject" and not stems(nouns) <= stems([particular[0].text]):
            return False  # the caretaker is not taken for a resident
        differ = all(nouns) and len({noun.rpartition(" ")[2] for noun in nouns}) > 1
        if differ and any(map(vocabulary.lexicon.is_thing, nouns)) and slots[0] not in open_slots:
            return False
    return True


def head_noun(norm: Norm, name: Name, vocabulary: Vocabulary) -> str:
    """Of a variable; "" if it has none."""
    atoms = (part for part in norm.description(name) if isinstance(part, Atom) and part.terms == (name,))
    nouns = [
        atom.predicate.word for atom in atoms if vocabulary.predicates.get(atom.predicate) in ("noun", "bare", "mass")
    ]
    return min(nouns, key=len, default="")


def aligned(wide: Norm, narrow: Norm, vocabulary: Vocabulary) -> tuple[Demand, Demand] | None:
    """The two demands, said of one case: by slot, and else by noun. None if they are of different individuals."""
    names: dict[Name, Name] = {}
    own = {*wide.demand.variables, *wide.demand.witnesses}
    theirs = {*narrow.demand.variables, *narrow.demand.witnesses}
    for slot in shared_slots(wide, narrow):
        first, second = wide.terms[slot[0]], narrow.terms[slot[1]]
        if first in own:
            names[first] = second
        elif second in theirs:
            names[second] = first
        elif first != second and slot == ("subject", "subject"):
            shorter, longer = sorted((stems([first.text]), stems([second.text])), key=len)
            if not (shorter and shorter <= longer):
                return None
    nouns = {head_noun(narrow, name, vocabulary): name for name in narrow.demand.variables}
    for name in (name for name in wide.demand.variables if name not in names):
        if other := nouns.get(head_noun(wide, name, vocabulary)):
            names[name] = names.get(other, other)
    return renamed(wide.demand, names), renamed(narrow.demand, names)
