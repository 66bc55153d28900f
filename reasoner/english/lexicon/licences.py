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
    stems = [last, *morphology.singulars(last), *morphology.all_verb_stems(last)]
    return not any(map(wordnet.is_known, stems))


def of_adjective(word: str, noun: str, *, stands_alone: bool) -> Literal["intersective", "subsective"] | None:
    """The class of an adjective before this noun; None if no inference is known to be safe.

    It `stands_alone` if the text also uses it with no noun, which shows that it is a property of its own.
    """
    head = noun.rpartition(" ")[2]
    if word in word_list("adjectives", "materials") and (
        wordnet.listed(head, "animal") or wordnet.listed(head, "person")
    ):
        return None
    if stands_alone or is_invented(word) or is_invented(head) or word in word_list("adjective-classes", "intersective"):
        is_subject = head in word_list("nouns", "take a subject") and word in word_list("adjectives", "subjects")
        return "subsective" if is_subject or not _is_modified_whole(noun) else "intersective"  # a French teacher
    return "subsective" if word in word_list("adjective-classes", "subsective") else None


def _is_modified_whole(noun: str) -> bool:
    """Whether an adjective must modify the whole compound. A wild animal trainer need not be wild."""
    first, *others = noun.split()
    if not others or is_invented(others[-1]) or others[-1] == "player":  # whatever the game is called
        return True
    return not wordnet.listed(first, "concrete") and bool(senses.senses(noun, "n"))  # "a red sports car"


def is_droppable(adverb: str) -> bool:
    return adverb in word_list("adverb-classes", "droppable") or not wordnet.is_known(adverb)


def is_non_committal(adverb: str) -> bool:
    """Whether the adverb, like "allegedly", leaves open that the verb holds."""
    return adverb in word_list("adverb-classes", "non-committal")


def is_real_setting(noun: str) -> bool:
    """Whether an act in, on or for this noun really happens: in a barn it does, in a dream it need not."""
    head = noun.rpartition(" ")[2]
    is_unreal = head in word_list("nouns", "unreal settings", "depictions")
    return not is_unreal and (wordnet.listed(head, "concrete") or is_invented(head))


def object_exists(verb: str) -> bool:
    """Whether the verb is extensional: what one owns exists, but what one seeks need not."""
    return (
        verb in word_list("verb-classes", "object exists")
        or verb in ("have", "do")
        or wordnet.uses(verb, "verb") is None
    )


def is_distributive(verb: str) -> bool:
    return verb in word_list("verb-classes", "distributive") or wordnet.uses(verb, "verb") is None
