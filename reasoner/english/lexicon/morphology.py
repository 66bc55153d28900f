"""The stems that an inflected word can have."""

import re
from collections.abc import Iterator
from typing import Literal

from reasoner.english.lexicon import wordnet
from reasoner.english.lexicon.lists import sections, word_list, word_table

SAME_IN_PLURAL = word_list("nouns", "same in the plural")
IRREGULAR_PLURALS = word_table("nouns", "irregular plurals")
IRREGULAR_VERBS = {
    stem: {"past": past.split("/"), "participle": participle.split("/")}
    for stem, past, participle in map(str.split, sections("verbs")["irregular"])
}
IRREGULAR_COMPARISON = word_table("adjectives", "irregular comparison")
_DOUBLES = re.compile(r"[^aeiouy]+[aeiou][bdgmnprt]")
_SINGULARS = {plural: noun for noun, plural in IRREGULAR_PLURALS.items()}


def _irregular_stems() -> dict[str, dict[str, list[str]]]:
    found = {"has": {"third": ["have"]}, "does": {"third": ["do"]}, "being": {"ing": ["be"]}}
    for stem, forms in IRREGULAR_VERBS.items():
        for form, spellings in forms.items():
            for spelling in spellings:
                found.setdefault(spelling, {})[form] = [stem]
    return found


_IRREGULAR_STEMS = _irregular_stems()


def _strip(word: str, *endings: str) -> Iterator[str]:
    """The possible stems, by endings written as "ies>y". A doubled consonant is tried both doubled and single."""
    for ending in endings:
        old, _, new = ending.partition(">")
        if word.endswith(old) and len(word) > len(old):
            stem = word[: -len(old)]
            if new or old not in ("ed", "ing") or not _DOUBLES.fullmatch(stem):  # "fined" is no past of "fin"
                yield stem + new
            if not new and old != "s" and len(stem) > 3 and stem[-1] == stem[-2]:
                yield stem[:-1]


def _best_first(stems: list[str], part: wordnet.PartOfSpeech) -> list[str]:
    """The stems that WordNet has, commonest first; for an unknown word, all of them."""
    known = [stem for stem in dict.fromkeys(stems) if wordnet.uses(stem, part) is not None]
    return sorted(known, key=lambda stem: -(wordnet.uses(stem, part) or 0)) or stems


def _without_s(word: str) -> list[str]:
    if not word.endswith("s") or word.endswith("ss"):
        return []
    sibilants = ("sses>ss", "uses>us", "xes>x", "ches>ch", "shes>sh", "zzes>zz")
    return list(_strip(word, *sibilants, "ies>y", "s", "ses>s", "zes>z", "oes>o"))


def singulars(word: str) -> list[str]:
    """What a word can be the plural of."""
    before, hyphen, last = word.rpartition("-")
    if hyphen:
        return [f"{before}-{stem}" for stem in singulars(last)]
    if word in SAME_IN_PLURAL:
        return [word]
    if word in _SINGULARS:
        return [_SINGULARS[word]]
    stems = [*wordnet.irregular("noun").get(word, ()), *_without_s(word)]
    if not stems and word.endswith("men") and wordnet.uses(word, "noun") is None:
        stems = [word[:-2] + "an"]
    return _best_first(stems, "noun")


def verb_stems(word: str) -> dict[str, list[str]]:
    """For each form that a word can be (third, past, participle, ing), the verbs that it is that form of."""
    if word in _IRREGULAR_STEMS:
        return _IRREGULAR_STEMS[word]
    before, hyphen, last = word.rpartition("-")
    if hyphen:
        return {form: [f"{before}-{stem}" for stem in stems] for form, stems in verb_stems(last).items()}
    irregular = [stem for stem in wordnet.irregular("verb").get(word, ()) if stem != word]
    if word.endswith("ing"):
        return {"ing": _best_first([*irregular, *_strip(word, "ing", "ing>e")], "verb")}
    if word.endswith("s"):
        return {"third": _best_first([*irregular, *_without_s(word)], "verb")}
    if word.endswith("eed") and wordnet.uses(word, "verb") is not None:  # "need" is no past of "nee"
        return {}
    past = _best_first([*irregular, *_strip(word, "ied>y", "ed", "ed>e")], "verb")
    return {"past": past, "participle": past}


def all_verb_stems(word: str) -> list[str]:
    """The verbs that a word can be any form of."""
    return [stem for stems in verb_stems(word).values() for stem in stems]


def positive_form(word: str, ending: Literal["er", "est"]) -> str | None:
    """The adjective of a comparative or superlative."""
    if word in IRREGULAR_COMPARISON:
        return IRREGULAR_COMPARISON[word] if word.endswith("st") == (ending == "est") else None
    stems = list(_strip(word, f"i{ending}>y", ending, f"{ending}>e"))
    return _best_first(stems, "adj")[0] if stems else None
