"""The symbols of a text, and what must be known of them to lower its sentences and to write them back."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, fields
from fractions import Fraction
from functools import cached_property
from itertools import pairwise
from typing import Any

from reasoner.english.lexicon import entries
from reasoner.english.lexicon.entries import Lexicon
from reasoner.english.lexicon.lists import word_list
from reasoner.english.lexicon.measures import TIME, UNITS, could_be_equal
from reasoner.english.lexicon.tokens import TITLES
from reasoner.english.semantics import drs
from reasoner.english.semantics.drs import Box, Fact, Referent
from reasoner.english.semantics.limits import Limit
from reasoner.english.syntax.nodes import Refusal
from reasoner.english.trees import find, walk
from reasoner.logic.formulas import Formula, Name, Predicate, Standard

_BEFORE_TITLES = word_list("function-words", "before titles")


@dataclass
class Vocabulary:
    """Dictionaries serve as sets, to keep the order of first use."""

    lexicon: Lexicon
    predicates: dict[Predicate, str] = field(default_factory=dict)  # each with how it was first worded
    things: dict[str, None] = field(default_factory=dict)  # nouns for what "everyone" does not cover
    persons: dict[str, None] = field(default_factory=dict)  # "person", if any word speaks of persons at large
    names: dict[Name, str] = field(default_factory=dict)  # each with its spelling, if it has one
    identified: dict[tuple[Name, Name], None] = field(default_factory=dict)
    counts: dict[str, None] = field(default_factory=dict)  # not empty if it matters who is who
    standards: dict[Standard, None] = field(default_factory=dict)
    compared: dict[str, None] = field(default_factory=dict)  # adjectives that are used with a degree
    dimensions: dict[str, str] = field(default_factory=dict)  # what each scale is measured in
    scales: dict[str, None] = field(default_factory=dict)
    # The lengths of time on each scale, by their nearest whole number of months and whether they were given in months.
    durations: dict[tuple[str, int, bool], frozenset[Fraction]] = field(default_factory=dict)
    limits: dict[Predicate, tuple[Limit, ...]] = field(default_factory=dict)
    quantified: dict[tuple[Predicate, str], None] = field(default_factory=dict)
    unlicensed: dict[tuple[str, str], None] = field(default_factory=dict)  # verbs with adjuncts that must stay
    possessed: dict[str, None] = field(default_factory=dict)  # nouns of which each owner is taken to have one
    uniqueness: dict[tuple[str, Formula], None] = field(default_factory=dict)

    @property
    def persons_apart(self) -> bool:
        return bool(self.persons and self.things)

    def note(self, box: Box) -> None:
        """Raises `Refusal` where one scale is measured in two dimensions."""
        variables: set[Referent] = set()
        for node in walk(box):
            kind = type(node)
            if kind is Fact:
                self._note_fact(node, variables)
            elif kind is Name:
                self.names.setdefault(node, "")
            elif kind is drs.Mention:
                self.names[node.names[0]] = self.names.get(node.names[0]) or node.traits.words
            elif kind is drs.Duplex:
                variables.update([node.referent] if node.traits.role == "subject" else [])
                self.counts.update({"": None} if node.counted else {})
                self._note_outcomes(node.scope if node.traits.modified else ())
            elif kind is drs.Implication:
                variables.update(variable.referent for variable in node.shared[:1])
                self._note_outcomes(node.result)
            elif kind is drs.Sort:
                (self.persons if node.person else self.things)["person" if node.person else "thing"] = None
                self.things.update({"non-person": None} if node.person and node.predicated else {})
            elif kind is drs.Introduction and node.traits.possessed and node.specific and node.traits.noun:
                self.possessed[node.traits.noun] = None
            elif kind is drs.DegreeOf:
                self.scales[node.scale] = None
            elif kind is drs.Inequality:
                self._note_inequality(node)
            elif kind is drs.Identity or kind is drs.Cardinality:
                self.counts[""] = None

    def _note_fact(self, fact: Fact, variables: set[Referent]) -> None:
        predicate, terms, part, unlicensed, limits = fact
        self.limits.update({predicate: limits} if limits else {})
        self.unlicensed.update({(predicate.word, adjunct): None for adjunct in unlicensed})
        self.note_class(predicate, part)
        if len(terms) > 1:
            self.quantified.update(
                {
                    (predicate, slot): None
                    for slot, term in zip(predicate.slots, terms, strict=True)
                    if term in variables
                }
            )

    def _note_outcomes(self, result: Box) -> None:
        """Marks each "can" in a rule's result, since "can be fined" there may be meant as "is fined"."""
        self.unlicensed.update(
            {(fact.predicate.word, "can"): None for fact in find(result, Fact) if fact.predicate.mode == ("can",)}
        )

    def note_class(self, predicate: Predicate, part: str) -> None:
        if self.predicates.get(predicate, "bare") == "bare" or part == "noun":
            self.predicates[predicate] = part
        if part == "noun" and self.lexicon.is_thing(predicate.word):
            self.things[predicate.word] = None

    def _note_inequality(self, node: drs.Inequality) -> None:
        if isinstance(node.right, Standard):
            self.standards[node.right] = None
        if node.adjective:
            self.compared[node.adjective] = None
        if node.dimension and isinstance(node.left, drs.DegreeOf):
            earlier = self.dimensions.setdefault(node.left.scale, node.dimension)
            if earlier != node.dimension:
                reason = f'"{node.left.scale}" is measured in {node.dimension} here and in {earlier} elsewhere'
                raise Refusal(-1, reason, "Use units that convert into each other.", final=True)
            if node.dimension == TIME and isinstance(node.right, Fraction):
                self._note_duration(node.left.scale, node.right, node.calendar)

    def _note_duration(self, scale: str, days: Fraction, calendar: bool) -> None:
        """Refuses a comparison of months with days whose outcome would depend on the length of the months."""
        months = round(days / UNITS["month"].size)
        for other in self.durations.get((scale, months, not calendar), ()):
            if could_be_equal(*((days, other) if calendar else (other, days))):
                reason = "months and years differ in length, so this cannot be compared with a figure in days elsewhere"
                raise Refusal(-1, reason, "Give both in days, or both in months.", final=True)
        if months:
            self.durations[scale, months, calendar] = self.durations.get((scale, months, calendar), frozenset()) | {
                days
            }

    def note_identities(self, node: Any) -> None:
        """Names that a premise says are one, or may be. What it denies or supposes identifies nothing."""
        if type(node) is drs.Identity and type(node.left) is Name and type(node.right) is Name:
            self.identified[node.left, node.right] = None
        elif type(node) is drs.Implication:
            self.note_identities((node.result, *find((node.condition, node.shared), drs.Aside)))
        elif type(node) is tuple:
            for part in node:
                self.note_identities(part)
        elif type(node) in (drs.Disjunction, drs.Aside, drs.Presupposed):
            self.note_identities(node[0])
        elif type(node) in (drs.Introduction, drs.Duplex, drs.Negation):
            self.note_identities(tuple(find(node, drs.Aside)))

    @cached_property
    def known_aliases(self) -> dict[Name, set[Name]]:
        return self.aliases()

    def aliases(self, new: Iterable[Name] | None = None) -> dict[Name, set[Name]]:
        """Each name that may be an alias, with the names that it may stand for. With `new`, only for those names."""
        found: dict[Name, set[Name]] = defaultdict(set)
        for left, right in self.identified:
            if left.proper and right.proper and left != right:
                free, other = (right, left) if left in found else (left, right)
                found[free].add(other)
        by_word = defaultdict(list)
        proper = [name for name in self.names if name.proper]
        if any(" " in name.text for name in proper):
            for name in proper:
                for word in _words(name):
                    by_word[word].append(name)
        fresh = None if new is None else set(new)
        for name in proper if by_word else ():
            words = _words(name)
            for other in min((by_word[word] for word in words), key=len, default=()):
                if other != name and _is_form_of(name, other) and name not in found.get(other, ()):
                    free, kept = (other, name) if fresh is not None and other in fresh else (name, other)
                    found[free].add(kept)
        return found if fresh is None else {name: others for name, others in found.items() if name in fresh}

    def joined(self, other: "Vocabulary") -> "Vocabulary":
        """This vocabulary with another's additions; the same object if there are none."""
        tables = {table.name: (getattr(self, table.name), getattr(other, table.name)) for table in fields(self)[1:]}
        tables["things"] = self.things, {} if self.things else other.things
        tables["quantified"] = self.quantified, {}
        if all(new.keys() <= old.keys() for old, new in tables.values()):
            return self
        return Vocabulary(
            self.lexicon,
            **{name: old if new.keys() <= old.keys() else old | new | old for name, (old, new) in tables.items()},
        )

    def size(self) -> int:
        return len(self.predicates) + len(self.names) + len(self.standards) + len(self.compared)


def _words(name: Name) -> list[str]:
    return [word for word in name.text.split() if (word not in TITLES and len(word) > 1) or word.isdigit()] or [
        name.text
    ]


def _is_form_of(name: Name, other: Name) -> bool:
    """ "Dr. Okoro" may be Tovi Okoro. "Order" is not "Order 12", "Mr Li" not "Mrs Li", and no chair the vice chair."""
    short, long = _words(name), _words(other)
    genders = {entries.gender(own.text.partition(" ")[0]) for own in (name, other)} - {None}
    if len(genders) > 1 or any(word in _BEFORE_TITLES and after == short[0] for word, after in pairwise(long)):
        return False
    rest = iter(long)
    numbers = [word for word in long if word[0].isdigit()]
    return all(word in rest for word in short) and all(number in short for number in numbers)
