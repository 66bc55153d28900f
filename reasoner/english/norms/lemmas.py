"""The content words of an act, and when one word may stand for another."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import cache, lru_cache

from reasoner.english.lexicon import morphology, senses, wordnet
from reasoner.english.lexicon.lists import sections, word_list
from reasoner.english.lexicon.tokens import CLOSED
from reasoner.logic.formulas import Formula, Predicate
from reasoner.logic.structure import symbols

Lemmas = frozenset[str]
CASE = "Case "  # how the name of a rule's variable begins
_EMPTY = word_list("norms", "empty words") | CLOSED
_WORD = re.compile(r"[^\W\d_]{2,}")
_ASIDE = re.compile(r"\(.*?\)|\bso that .*")
_SUFFIX = re.compile(r"(?<=\w{4})(?:ation|ion|ment|al|ance|ence|ly|e)$")
_COMMON_SENSES = 2


@lru_cache(maxsize=1 << 14)
def lemma(word: str) -> str:
    word = word if word in _groups() else next(iter(morphology.singulars(word)), word)
    verbs = (found for stems in morphology.verb_stems(word).values() for found in stems[:1])
    return word if word in _groups() else next((verb for verb in verbs if wordnet.uses(verb, "verb") is not None), word)


def lemmas(texts: Iterable[str]) -> Lemmas:
    words = (word for text in texts for word in _WORD.findall(_ASIDE.sub("", text)))
    return frozenset(lemma(word) for word in words if word not in _EMPTY)


def lemmas_in(formulas: Iterable[Formula]) -> Lemmas:
    found = []
    for symbol in (symbol for formula in formulas for symbol in symbols(formula)):
        if isinstance(symbol, Predicate):
            found += [symbol.word, *symbol.manner]
        elif isinstance(symbol, str) or not symbol.text.startswith(CASE):
            found.append(symbol if isinstance(symbol, str) else symbol.text)
    return lemmas(found)


@cache
def _groups() -> dict[str, set[str]]:
    found = defaultdict(set)
    for group in sections("norms")["same acts"]:
        for word in group.split():
            found[word].add(group)
    return dict(found)


@lru_cache(maxsize=1 << 14)
def meanings(word: str) -> frozenset[str]:
    """Two words are alike if they share one: "approve" and "approval", "erase" and "wipe", "car" and "automobile"."""
    stem = _SUFFIX.sub("", _SUFFIX.sub("", word)) if word.endswith("ly") else _SUFFIX.sub("", word)
    return frozenset({stem, *_groups().get(word, ()), *senses.senses(word, "n")[:1], *senses.senses(word, "v")[:1]})


@lru_cache(maxsize=1 << 14)
def _with_wider(word: str) -> frozenset[str]:
    return meanings(word).union(*map(senses.wider, senses.senses(word, "n")[:_COMMON_SENSES]))


@lru_cache(maxsize=1 << 14)
def _as_a_kind(word: str) -> frozenset[str]:
    return meanings(word).union(senses.senses(word, "n")[:_COMMON_SENSES])


def are_alike(first: str, second: str) -> bool:
    return not meanings(first).isdisjoint(meanings(second))


def uncovered(wanted: Iterable[str], present: Collection[str]) -> list[str]:
    """Those of the wanted words for which there is neither a like word nor a narrower one."""
    return [word for word in wanted if all(_as_a_kind(word).isdisjoint(_with_wider(other)) for other in present)]


def are_covered(wanted: Collection[str], present: Collection[str]) -> bool:
    """A long phrase may lack a word."""
    missing = len(uncovered(wanted, present))
    return not missing or 4 * missing < len(wanted)
