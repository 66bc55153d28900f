"""What the meanings of a text's words add to its sentences."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations

import networkx as nx

from reasoner.english.lexicon.inflection import with_article
from reasoner.english.lexicon.lists import word_list
from reasoner.english.semantics import events, scales
from reasoner.english.semantics.drs import PERHAPS_REAL, REAL_OR_NOT
from reasoner.english.semantics.lowering import PERSON
from reasoner.english.semantics.steps import doubts, implication, with_fewer_adverbs
from reasoner.english.semantics.tenses import in_the_past
from reasoner.english.semantics.usage import Usage
from reasoner.english.semantics.vocabulary import Vocabulary
from reasoner.english.writing.wording import name_of
from reasoner.logic.formulas import (
    TRUE,
    Atom,
    Every,
    Formula,
    Name,
    Of,
    Predicate,
    Same,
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

Axioms = Iterator[tuple[Formula, str]]
_MOST_CLASSES_COMPARED = 6
_MOST_NAMES_KEPT_APART = 50


def background(
    vocabulary: Vocabulary, usage: Usage, aliases: Mapping[Name, set[Name]], premises: Sequence[Premise]
) -> list[Premise]:
    # Plain nouns need no axioms. Skipping them keeps a large taxonomy fast.
    marked = [predicate for predicate, part in vocabulary.predicates.items() if part != "noun" or predicate.mode]
    facts = [
        *_weakenings(marked, vocabulary),
        *_intransitives(marked, vocabulary),
        *_real_instances(marked, vocabulary),
        *in_the_past(premises, vocabulary),
        *events.axioms(vocabulary),
        *scales.axioms(vocabulary),
        *_nouns_with_prepositions(marked, vocabulary),
        *_contraries(marked, vocabulary),
        *_scales(vocabulary, usage),
        *_persons(vocabulary, aliases, premises),
        *_names(vocabulary, aliases),
    ]
    for noun, formula in vocabulary.uniqueness:
        if noun in vocabulary.possessed:
            facts.append((formula, f'the "{noun}" that someone has is taken to be the only one'))
    return [*(Premise(text, None, formula, background=True) for formula, text in facts), *_tenses(marked, vocabulary)]


def _tenses(predicates: Sequence[Predicate], vocabulary: Vocabulary) -> Iterator[Premise]:
    """Ties past to present as evidence only: "tested positive" makes "tests positive" likely, but is no proof."""
    for past in predicates:
        if (
            past.mode == ("past",)
            and len(past.slots) == 1
            and (present := past._replace(mode=())) in vocabulary.predicates
        ):
            evidence = both(Every(Atom(past), Atom(present)), Every(Atom(present), Atom(past)))
            text = f'for the probability, "{past.word}" is one predicate in the past and the present'
            yield Premise(text, None, TRUE, evidence=(evidence,), background=True)


def _weakenings(predicates: Sequence[Predicate], vocabulary: Vocabulary) -> Axioms:
    for family in (family for family in events.families(predicates) if len(family) > 1):
        for strong, weak in with_fewer_adverbs(family):
            if doubts(strong, weak, vocabulary.unlicensed) == []:
                yield implication(strong, weak), f'"{name_of(strong)}" implies "{name_of(weak)}"'


def _intransitives(predicates: Sequence[Predicate], vocabulary: Vocabulary) -> Axioms:
    """A transitive verb implies its intransitive: what is broken breaks, and to sleep in a barn is to sleep."""
    for verb in (predicate for predicate in predicates if predicate.kind == "verb" and "object" in predicate.slots):
        alone = Predicate(verb.word.removesuffix(" in"), "verb", mode=verb.mode)
        if alone not in vocabulary.predicates:
            continue
        if verb.word in word_list("verb-classes", "object does it"):
            yield implication(verb, alone, slots=("object",)), f'what is made to "{alone.word}" does so'
        is_place = verb.word != alone.word and verb.word not in word_list("verbs", "object need not exist")
        if is_place and "subject" in verb.slots and (verb.word, "object") not in vocabulary.unlicensed:
            yield implication(verb, alone), f'"{name_of(verb)}" implies "{alone.word}"'


def _real_instances(predicates: Sequence[Predicate], vocabulary: Vocabulary) -> Axioms:
    """A real instance also counts as a possibly unreal one: to look for Bo, a plumber, is to look for a plumber."""
    for predicate in predicates:
        real = predicate._replace(mode=predicate.mode[:-1])
        if predicate.mode[-1:] in ((REAL_OR_NOT,), (PERHAPS_REAL,)) and real in vocabulary.predicates:
            yield implication(real, predicate), f'what is really "{real.word}" counts wherever one is spoken of'


def _nouns_with_prepositions(predicates: Sequence[Predicate], vocabulary: Vocabulary) -> Axioms:
    """Whoever has a friend has someone, and an employee who is on probation is an employee on probation."""
    for relation in predicates:
        if relation.kind != "class" or len(relation.slots) != 2 or relation.slots[1] == "object":
            continue
        noun, preposition = Predicate(relation.word, mode=relation.mode), relation.slots[1]
        having = Predicate("have", "verb", ("subject", "object"), mode=relation.mode)
        being = Predicate(preposition, slots=("subject", "object"), mode=relation.mode)
        if preposition == "of" and having in vocabulary.predicates and vocabulary.lexicon.is_person(relation.word):
            formula = Every(TRUE, Every(Atom(relation, (1, 0)), Atom(having, (0, 1))))
            yield formula, f"whoever has {with_article(relation.word)} has someone"
        elif preposition != "of" and being in vocabulary.predicates:
            formula = Every(Atom(noun), Every(Atom(being, (1, 0)), Atom(relation, (1, 0))))
            indefinite = with_article(relation.word)
            yield formula, f"{indefinite} that is {preposition} something is {indefinite} {preposition} it"


def _contraries(predicates: Sequence[Predicate], vocabulary: Vocabulary) -> Axioms:
    for contrary in predicates:
        if contrary.word.startswith("un") and vocabulary.predicates[contrary] == "adjective":
            base = contrary._replace(word=contrary.word[2:])
            if base in vocabulary.predicates:
                yield Every(Atom(contrary), negate(Atom(base))), f'"{contrary.word}" excludes "{base.word}"'


def _scales(vocabulary: Vocabulary, usage: Usage) -> Axioms:
    standards = list(vocabulary.standards)
    for word in vocabulary.compared:
        verb = usage.participle(word)
        predicate = Predicate(verb, "verb", ("object",)) if verb else Predicate(word.replace("-", " "))
        if predicate in vocabulary.predicates and vocabulary.lexicon.adjective_class(word) != "gradable":
            scale, high = usage.pole(word)
            plain, degree = Atom(predicate), graded(scale, high)
            standards.append(Standard(scale, high, TRUE))
            yield both(Every(plain, degree), Every(degree, plain)), f'"{word}" holds above some degree'
    by_scale = defaultdict(list)
    for standard in dict.fromkeys(standards):
        by_scale[standard.scale].append(standard)
    for scale, marks in by_scale.items():
        for first, second in combinations(marks, 2):
            if first.among == second.among:
                graded_as, other = (graded(scale, mark.high, among=mark.among) for mark in (first, second))
                yield Every(graded_as, negate(other)), f'"{scale}" excludes its opposite'
            elif first.high == second.high and len(marks) <= _MOST_CLASSES_COMPARED:
                alike = both(Every(first.among, second.among), Every(second.among, first.among))
                yield implies(alike, compare(first, "=", second)), f'classes with the same members agree on "{scale}"'


def _names(vocabulary: Vocabulary, aliases: Mapping[Name, set[Name]]) -> Axioms:
    """Unique names for aliases: a name that may be a form of another still differs from all unrelated names."""
    proper = [name for name in vocabulary.names if name.proper] if aliases and vocabulary.counts else []
    ties = nx.Graph((name, other) for name, others in aliases.items() for other in others)
    for name in aliases if len(proper) <= _MOST_NAMES_KEPT_APART else ():
        related = nx.node_connected_component(ties, name)
        others = [other._replace(proper=other not in aliases) for other in proper if other not in related]
        if others:
            different = both(*(negate(Same(0, other)) for other in others))
            yield Of(name._replace(proper=False), different), "different names are different individuals"


def _persons(vocabulary: Vocabulary, aliases: Mapping[Name, set[Name]], premises: Sequence[Premise]) -> Axioms:
    """Everything is a person except what the lexicon, or a chain of the text's own "is a", says is not."""
    if not vocabulary.persons_apart:
        return
    person = Atom(PERSON)
    nouns = [
        predicate
        for predicate, part in vocabulary.predicates.items()
        if part in ("noun", "bare", "mass") and not predicate.mode
    ]
    is_a = nx.DiGraph()
    is_a.add_edges_from((Atom(noun), person) for noun in nouns if vocabulary.lexicon.is_thing(noun.word))
    for premise in premises:
        for formula in (premise.formula, *(taken.formula for taken in premise.presuppositions)):
            for part in leaves(formula):
                match part:
                    case Every(subject, body) | Of(subject, body) | Share(subject, body, _):
                        above = [*conjuncts(body), *(leaf for leaf in leaves(body) if leaf == person)]
                        is_a.add_edges_from((subject, wider) for wider in above)
    spoken_for = nx.ancestors(is_a, person) if person in is_a else set()
    for noun in nouns:
        if Atom(noun) not in spoken_for:
            yield Every(Atom(noun), person), f'every "{noun.word}" is taken to be a person'
    for name in vocabulary.names:
        constant = name._replace(proper=False) if name in aliases else name
        if constant not in spoken_for and (name.proper or name.text in ("i", "we", "he", "she", "you")):
            yield Of(constant, person), f'"{name.text}" is taken to be a person'
