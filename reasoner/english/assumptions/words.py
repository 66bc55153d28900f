"""Assumptions that lead from one predicate of a text to another."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, permutations, product
from typing import NamedTuple

from reasoner.english.assumptions import compounds, relations
from reasoner.english.lexicon import morphology, senses, wordnet
from reasoner.english.lexicon.lists import word_list, word_table
from reasoner.english.lexicon.senses import Part, Sense
from reasoner.english.semantics.drs import PERHAPS_REAL
from reasoner.english.semantics.steps import doubts, implication
from reasoner.english.semantics.usage import Usage
from reasoner.english.semantics.vocabulary import Vocabulary
from reasoner.english.writing.describe import Describer
from reasoner.english.writing.lookalikes import misspellings
from reasoner.logic.formulas import TRUE, Atom, Every, Predicate, Standard, both, graded
from reasoner.logic.premises import Assumption

MOST_PREDICATES = 400  # that are compared; the question's come first
_MOST_SENSE_RANK = {"n": 6, "v": 4, "a": 3}  # the most that the ranks of two linked senses, counted from 0, may sum to

_NON_SUBSECTIVE = word_list("adjectives", "privative", "non-committal")
_DOWNWARD_ENTAILING = word_list("function-words", "downward")
_DENIALS = word_list("function-words", "denials")


class Lemma(NamedTuple):
    word: str
    part: Part


class Link(NamedTuple):
    """The first word implies the second or, if `denied`, its negation."""

    first: Lemma
    second: Lemma
    source: str
    denied: bool = False


def links(vocabulary: Vocabulary, usage: Usage, asked: Iterable[Predicate]) -> Iterator[Assumption]:
    own = (predicate for predicate in asked if predicate in vocabulary.predicates)
    predicates = [
        predicate
        for predicate in dict.fromkeys(islice(chain(own, vocabulary.predicates), MOST_PREDICATES))
        if predicate.kind != "hidden"
    ]
    uses: dict[Lemma, list[Predicate]] = defaultdict(list)
    for predicate in predicates:
        uses[_lemma(predicate, vocabulary)].append(predicate)
    lemmas, describer = list(uses), Describer(vocabulary)
    found = [
        *(Link(lemma, other, "") for lemma in lemmas for other in _alike(lemma) if other in uses),
        *_in_wordnet(lemmas),
        *_near_synonyms(lemmas),
        *_to_heads(lemmas),
        *_by_modifiers(lemmas),
        *_to_shorter_phrases([lemma for lemma in lemmas if lemma.part == "v" and lemma.word.count(" ") > 1]),
        *_misspelt(lemmas),
    ]
    for first, second, source, denied in found:
        for strong, weak in product(uses[first], uses[second]):
            taken = doubts(strong, weak, vocabulary.unlicensed) if strong != weak else None
            if taken is None and strong.mode[-1:] == (PERHAPS_REAL,) and weak == strong._replace(mode=strong.mode[:-1]):
                taken = ["existence"]
            if (
                taken is not None
                and (source or taken)
                and not (denied and (taken or strong.slots != weak.slots or strong.manner != weak.manner))
            ):
                formula = implication(strong, weak, denied=denied)
                yield Assumption(describer.rule(strong, weak, denied=denied), taken[0] if taken else source, formula)
    yield from _modifiers(predicates, vocabulary, usage, describer)
    yield from _standards(vocabulary, describer)
    yield from compounds.paraphrases(predicates, vocabulary, describer)
    yield from relations.laws(predicates, describer)


def _alike(lemma: Lemma) -> list[Lemma]:
    """A class is the same whether it is worded as a noun or as an adjective."""
    return [lemma] if lemma.part == "v" else [Lemma(lemma.word, "n"), Lemma(lemma.word, "a")]


def _lemma(predicate: Predicate, vocabulary: Vocabulary) -> Lemma:
    is_adjective = vocabulary.predicates[predicate] == "adjective" or "object" in predicate.slots
    return Lemma(predicate.word, "v" if predicate.kind != "class" else "a" if is_adjective else "n")


def _senses(lemma: Lemma) -> tuple[Sense, ...]:
    return senses.senses(*lemma) if wordnet.is_known(lemma.word.rpartition(" ")[2]) else ()


def _in_wordnet(lemmas: Sequence[Lemma]) -> Iterator[Link]:
    """Each word keeps one sense, that of its likeliest link, so that no chain passes from one sense to another."""
    by_sense: dict[Sense, list[tuple[int, Lemma]]] = defaultdict(list)
    for lemma in lemmas if len(lemmas) > 1 else ():
        for rank, sense in enumerate(_senses(lemma)):
            by_sense[sense].append((rank, lemma))
    candidates = []
    for lemma in lemmas if by_sense else ():
        for rank, sense in enumerate(_senses(lemma) or _senses(_head(lemma))):
            implied = [(other, False) for other in senses.wider(sense)] + [
                (other, True) for other in senses.antonyms(sense)
            ]
            candidates += [
                (rank + other_rank, Link(lemma, second, "WordNet", denied), sense, other)
                for other, denied in implied
                for other_rank, second in by_sense.get(other, ())
                if second not in (lemma, _head(lemma))
                if rank + other_rank <= _MOST_SENSE_RANK[lemma.part]
                or (not other_rank and other in senses.parents(sense))
            ]
    chosen: dict[Lemma, Sense] = {}
    for _, link, sense, other in sorted(candidates):
        if chosen.get(link.first, sense) == sense and chosen.get(link.second, other) == other:
            chosen |= {link.first: sense, link.second: other}
            yield link


def _near_synonyms(lemmas: Sequence[Lemma]) -> Iterator[Link]:
    """A word also has the links of its synonym: a shirt is clothing, and so is among clothes."""
    known, stand_ins = set(lemmas), {}
    for pair in word_table("nouns", "near synonyms").items():
        for first, second in permutations(Lemma(word, "n") for word in pair):
            if first in known and second in known:
                yield Link(first, second, "synonym")
            elif first in known:
                stand_ins[second] = first
    for link in _in_wordnet([*lemmas, *stand_ins]) if stand_ins else ():
        if link.second in stand_ins and link.first in known and not link.denied:
            yield Link(link.first, stand_ins[link.second], "synonym")


def _head(lemma: Lemma) -> Lemma:
    """The head of a compound noun, unless a modifier cancels it ("fake gun"); otherwise the lemma itself."""
    *modifiers, head = lemma.word.split() or [""]
    return Lemma(head, "n") if lemma.part == "n" and _is_subsective(modifiers, head) else lemma


def _is_subsective(modifiers: Sequence[str], rest: str) -> bool:
    """Whether the modified phrase is still a kind of `rest`, unlike "fake gun" or an idiom."""
    is_idiom = bool(modifiers) and wordnet.listed(f"{modifiers[-1]} {rest}", "idiom")
    return not is_idiom and _NON_SUBSECTIVE.isdisjoint(modifiers)


def _to_heads(lemmas: Sequence[Lemma]) -> Iterator[Link]:
    """A school bus driver is a bus driver and a driver, and a good sailor is a good mariner. A sea lion is no lion."""
    nouns = [(lemma, words[:-1], words[-1]) for lemma in lemmas if lemma.part == "n" and (words := lemma.word.split())]
    by_head = defaultdict(list)
    by_modifiers: dict[tuple[str, ...], dict[Lemma, Lemma]] = defaultdict(dict)
    for lemma, modifiers, head in nouns:
        by_head[head].append((lemma, modifiers))
        by_modifiers[*modifiers][Lemma(head, "n")] = lemma
    for lemma, modifiers, head in nouns:
        for other, fewer in by_head[head]:
            is_within = _is_within(fewer, modifiers)
            if (
                is_within
                and _is_subsective([word for word in modifiers if word not in fewer], head)
                and not _is_other_animal(lemma, other)
            ):
                yield Link(lemma, other, "compound")
    for shared, wholes in by_modifiers.items():
        for link in _in_wordnet(list(wholes)) if shared else ():
            yield link._replace(first=wholes[link.first], second=wholes[link.second])


def _by_modifiers(lemmas: Sequence[Lemma]) -> Iterator[Link]:
    """A chess match is a game match, and a toy car is a toy."""
    by_head: dict[str, dict[Lemma, Lemma]] = defaultdict(dict)
    for lemma in lemmas:
        if lemma.part == "n" and len(words := lemma.word.split()) == 2:
            by_head[words[1]][Lemma(next(iter(morphology.singulars(words[0])), words[0]), "n")] = lemma
            if words[0] in word_list("nouns", "likenesses") and Lemma(words[0], "n") in lemmas:
                yield Link(lemma, Lemma(words[0], "n"), "compound")
    for wholes in by_head.values():
        for link in _in_wordnet(list(wholes)):
            yield from () if link.denied else [Link(wholes[link.first], wholes[link.second], "compound")]


def _to_shorter_phrases(phrases: Sequence[Lemma]) -> Iterator[Link]:
    """Who enjoys "reading old books in bed" enjoys "reading books". After a denial the step goes the other way."""
    plain = [
        (phrase, words)
        for phrase in phrases
        if (_DOWNWARD_ENTAILING - _DENIALS).isdisjoint(words := phrase.word.split())
    ]
    for (long, more), (short, fewer) in permutations(plain, 2):
        if more[:2] != fewer[:2] or not _is_within(fewer, more) or not _NON_SUBSECTIVE.isdisjoint({*more} - {*fewer}):
            continue
        shared = next((at for at, word in enumerate(fewer) if word != more[at]), len(fewer))
        if _DENIALS.isdisjoint(more[shared:]):
            is_denied = sum(word in _DENIALS for word in fewer[:shared]) % 2
            yield Link(short, long, "adjunct") if is_denied else Link(long, short, "adjunct")


def _is_within(fewer: Sequence[str], more: Sequence[str]) -> bool:
    remaining = iter(more)
    return len(fewer) < len(more) and all(word in remaining for word in fewer)


def _is_other_animal(compound: Lemma, head: Lemma) -> bool:
    listed = _senses(compound) if wordnet.listed(head.word, "animal") else ()
    return bool(listed) and all(senses.wider(sense).isdisjoint(_senses(head)) for sense in listed)


def _misspelt(lemmas: Sequence[Lemma]) -> Iterator[Link]:
    by_word = defaultdict(list)
    for lemma in lemmas:
        by_word[lemma.word].append(lemma)
    for words in misspellings(list(by_word)):
        for first, second in product(*(by_word[word] for word in words)):
            if (first.part == "v") == (second.part == "v"):
                yield from (Link(first, second, "spelling"), Link(second, first, "spelling"))


def _modifiers(
    predicates: Sequence[Predicate], vocabulary: Vocabulary, usage: Usage, describer: Describer
) -> Iterator[Assumption]:
    """Assumes that a modifier is intersective, where the lexicon does not say: "a used car" and "the car is used"."""
    for whole in predicates:
        word, _, rest = whole.word.partition(" ")
        if whole.kind != "class" or len(whole.slots) > 1 or not rest or not _is_subsective([word], rest):
            continue
        verb = usage.participle(word)
        apart = Predicate(verb, "verb", ("object",), mode=whole.mode) if verb else whole._replace(word=word)
        takes_back = vocabulary.lexicon.adjective_class(word) in ("privative", "non-committal")
        if apart in vocabulary.predicates and not takes_back and (verb or vocabulary.predicates[apart] == "adjective"):
            parts = both(Atom(whole._replace(word=rest)), Atom(apart))
            for formula in (Every(Atom(whole), Atom(apart)), Every(parts, Atom(whole))):
                yield Assumption(describer.sentence(formula), "adjective", formula)


def _standards(vocabulary: Vocabulary, describer: Describer) -> Iterator[Assumption]:
    """A car that is loud is a loud car. A small elephant need not be small."""
    for mark in islice(vocabulary.standards, MOST_PREDICATES):
        if mark.among != TRUE and Standard(mark.scale, mark.high, TRUE) in vocabulary.standards:
            plain, relative = graded(mark.scale, mark.high), graded(mark.scale, mark.high, among=mark.among)
            formula = Every(both(mark.among, plain), relative)
            yield Assumption(describer.sentence(formula), "adjective", formula)
