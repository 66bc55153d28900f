"""What the meanings of a text's words add to its sentences."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations, permutations

import networkx as nx

from reasoner.english import lexicon
from reasoner.english.adjectives import adjective
from reasoner.english.describe import name_of
from reasoner.english.nouns import PERSON
from reasoner.english.scene import Scene
from reasoner.english.vocabulary import Vocabulary
from reasoner.logic.formulas import (
    TRUE,
    Atom,
    Every,
    Formula,
    Of,
    Predicate,
    Share,
    Standard,
    both,
    compare,
    graded,
    implies,
    negate,
)
from reasoner.logic.premises import Premise
from reasoner.logic.structure import conjuncts, leaves

_WEAKER_MODE = {"must": "may", "should": "advisedly"}
_MOST_CLASSES_COMPARED = 6


def background(vocabulary: Vocabulary, premises: Sequence[Premise]) -> list[Premise]:
    facts = [*_weakenings(vocabulary), *_scales(vocabulary), *_persons(vocabulary, premises)]
    return [*(Premise(text, None, formula, background=True) for formula, text in facts), *_tenses(vocabulary)]


def _tenses(vocabulary: Vocabulary) -> Iterator[Premise]:
    """ "Tested positive" does not prove "tests positive", but the boxes do best to take them as one."""
    for past in vocabulary.predicates:
        if (
            past.mode == ("past",)
            and len(past.slots) == 1
            and (present := past._replace(mode=())) in vocabulary.predicates
        ):
            evidence = both(Every(Atom(past), Atom(present)), Every(Atom(present), Atom(past)))
            text = f'for the probability, "{past.word}" is one predicate in the past and the present'
            yield Premise(text, None, TRUE, evidence=(evidence,), background=True)


def _weakenings(vocabulary: Vocabulary) -> Iterator[tuple[Formula, str]]:
    """Adverbs, prepositions and agents can be dropped; objects cannot, since to run a shop is not to run."""
    families = defaultdict(list)
    for predicate in vocabulary.predicates:
        families[predicate.word, predicate.kind].append(predicate)
    for family in (family for family in families.values() if len(family) > 1):
        for strong, weak in permutations(family, 2):
            if (
                weak.mode in (strong.mode, tuple(_WEAKER_MODE.get(word, word) for word in strong.mode))
                and set(weak.slots) <= set(strong.slots)
                and set(weak.manner) <= set(strong.manner)
                and ("object" in strong.slots) == ("object" in weak.slots)
                and (strong.word not in vocabulary.unreal or ("in" in strong.slots) == ("in" in weak.slots))
                and (strong.kind != "phrase" or strong.slots == weak.slots)
            ):
                index = {slot: position for position, slot in enumerate(reversed(strong.slots))}
                formula = Every(*(Atom(one, tuple(index[slot] for slot in one.slots)) for one in (strong, weak)))
                for _ in strong.slots[1:]:
                    formula = Every(TRUE, formula)
                yield formula, f'"{name_of(strong)}" implies "{name_of(weak)}"'


def _scales(vocabulary: Vocabulary) -> Iterator[tuple[Formula, str]]:
    standards = list(vocabulary.standards)
    for word, (scale, high) in vocabulary.compared.items():
        if word in vocabulary.adjectives and vocabulary.lexicon.adjective_class(word) != "gradable":
            scene = Scene([], vocabulary, {})
            plain, degree = scene.abstract(lambda one: adjective(scene, word, one, ())), graded(scale, high)  # noqa: B023
            standards.append(Standard(scale, high, TRUE))
            yield both(Every(plain, degree), Every(degree, plain)), f'"{word}" holds above some degree'
    by_scale = defaultdict(list)
    for standard in dict.fromkeys(standards):
        by_scale[standard.scale].append(standard)
    for scale, marks in by_scale.items():
        for first, second in combinations(marks, 2):
            if first.among == second.among:
                one, other = (graded(scale, mark.high, among=mark.among) for mark in (first, second))
                yield Every(one, negate(other)), f'"{scale}" excludes its opposite'
            elif first.high == second.high and len(marks) <= _MOST_CLASSES_COMPARED:
                alike = both(Every(first.among, second.among), Every(second.among, first.among))
                yield implies(alike, compare(first, "=", second)), f'classes with the same members agree on "{scale}"'


def _persons(vocabulary: Vocabulary, premises: Sequence[Premise]) -> Iterator[tuple[Formula, str]]:
    """Everything is a person except what the lexicon, or a chain of the text's own "is a", says is not."""
    if not vocabulary.choices.persons_apart:
        return
    person = Atom(PERSON)
    is_a = nx.DiGraph()
    is_a.add_edges_from(
        (Atom(Predicate(noun)), person) for noun in vocabulary.nouns if vocabulary.lexicon.is_thing(noun)
    )
    for premise in premises:
        for part in (
            leaf for one in (premise.formula, *(p.formula for p in premise.presuppositions)) for leaf in leaves(one)
        ):
            match part:
                case Every(subject, body) | Of(subject, body) | Share(subject, body, _):
                    above = [*conjuncts(body), *(leaf for leaf in leaves(body) if leaf == person)]
                    is_a.add_edges_from((subject, wider) for wider in above)
    spoken_for = nx.ancestors(is_a, person) if person in is_a else set()
    for noun in vocabulary.nouns:
        if (members := Atom(Predicate(noun))) not in spoken_for and members.predicate in vocabulary.predicates:
            yield Every(members, person), f'every "{noun}" is taken to be a person'
    # Where nobody else is about, as in a fable, "someone" can only mean the animals.
    fable = not any(name.proper for name in vocabulary.names) and all(
        vocabulary.lexicon.is_thing(noun) or lexicon.listed(noun, "animal") for noun in vocabulary.nouns
    )
    for name in vocabulary.names:
        if fable and lexicon.listed(name.text.rpartition(" ")[2], "animal"):
            yield Of(name, person), f'"{name.text}" is taken to be someone, since the text has no persons'
        if name not in spoken_for and (name.proper or name.text in ("i", "we", "he", "she", "you")):
            yield Of(name, person), f'"{name.text}" is taken to be a person'
