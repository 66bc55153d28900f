"""Which inferences a word licenses. A gap in these lists costs a proof, and never makes a false one.

An invented word, as in a logic exercise, licenses them all.
"""

from functools import lru_cache
from typing import Literal

from reasoner.english.lexicon import morphology, senses, wordnet
from reasoner.english.lexicon.lists import word_list


@lru_cache(maxsize=1 << 14)
def is_invented(word: str) -> bool:
    last = word.replace("-", " ").rpartition(" ")[2]
    stems = [
        last,
        *morphology.singulars(last),
        *(one for found in morphology.verb_stems(last).values() for one in found),
    ]
    return not any(map(wordnet.is_known, stems))


def of_adjective(word: str, noun: str, *, stands_alone: bool) -> Literal["intersective", "subsective"] | None:
    """Whether it holds apart from the noun, only keeps the noun, or is not known to do either.

    It `stands_alone` if the text says it of something with no noun, and so shows that it is a property of its own.
    """
    head = noun.rpartition(" ")[2]
    if word in word_list("adjectives", "materials") and (
        wordnet.listed(head, "animal") or wordnet.listed(head, "person")
    ):
        return None
    if stands_alone or is_invented(word) or is_invented(head) or word in word_list("adjective-classes", "intersective"):
        is_subject = head in word_list("nouns", "take a subject") and word in word_list("adjectives", "subjects")
        return "subsective" if is_subject or not _is_one_noun(noun) else "intersective"  # a French teacher
    return "subsective" if word in word_list("adjective-classes", "subsective") else None


def _is_one_noun(noun: str) -> bool:
    """Whether an adjective must go with all of it. A wild animal trainer need not be wild."""
    first, *others = noun.split()
    if not others or is_invented(others[-1]) or others[-1] == "player":  # whatever the game is called
        return True
    return not wordnet.listed(first, "concrete") and bool(senses.senses(noun, "n"))  # "a red sports car"


def is_droppable(adverb: str) -> bool:
    return adverb in word_list("adverb-classes", "droppable") or not wordnet.is_known(adverb)


def takes_back(adverb: str) -> bool:
    return adverb in word_list("adverb-classes", "non-committal")


def is_real_setting(noun: str) -> bool:
    """Whether what is done in, on or for one is done."""
    head = noun.rpartition(" ")[2]
    is_unreal = head in word_list("nouns", "unreal settings", "depictions")
    return not is_unreal and (wordnet.listed(head, "concrete") or is_invented(head))


def object_exists(verb: str) -> bool:
    return (
        verb in word_list("verb-classes", "object exists")
        or verb in ("have", "do")
        or wordnet.uses(verb, "verb") is None
    )


def is_distributive(verb: str) -> bool:
    return verb in word_list("verb-classes", "distributive") or wordnet.uses(verb, "verb") is None
