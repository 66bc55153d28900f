"""Places in a sentence that leave a word one tag, whatever word it is: "Every can is a no"."""

from collections.abc import Sequence

from reasoner.english.lexicon import morphology, wordnet
from reasoner.english.lexicon.lists import word_list
from reasoner.english.lexicon.measures import NUMBERS, is_unit
from reasoner.english.lexicon.tokens import CLOSED, TITLES, fold
from reasoner.english.syntax.grammar import GRAMMAR

CLASS = "Class"  # a singular noun in a place where no rule for a particular word can apply
_BEFORE_SINGULAR = word_list("function-words", "singular determiners")
_BEFORE_PLURAL = frozenset({"all", "some", "no", "most", "many", "few", "of"})


def is_inclusion(spelled: Sequence[str]) -> bool:
    """Whether it is "Every X is a Y", with or without its stop."""
    is_short = len(spelled) == 5 or (len(spelled) == 6 and spelled[5] == ".")
    return is_short and spelled[2] == "is" and spelled[3] in ("a", "an") and spelled[0].lower() in _BEFORE_SINGULAR


def tags_by_place(spelled: Sequence[str]) -> list[tuple[int, str]]:
    """Each such place with its tag. A plural or a name has it only if the word `is_ordinary`."""
    if is_inclusion(spelled):
        return [(1, CLASS), (4, CLASS)]
    found = []
    last = len(spelled) - 1
    if last > 2 and spelled[1] == "is" and spelled[2 + (spelled[2] == "not")] in ("a", "an"):
        found.append((0, "NAME"))
    for at in range(1, last):
        following = spelled[at + 1]
        if following == "is" and spelled[at - 1].lower() in _BEFORE_SINGULAR:
            found.append((at, "Nsg"))
        elif (
            following == "are" and at <= 5 and spelled[0].lower() != "one" and spelled[at - 1].lower() in _BEFORE_PLURAL
        ):
            found.append((at, "Npl"))
    if last > 0 and (before := spelled[last - 1].lower()) in _BEFORE_SINGULAR and before != "no":
        found.append((last, "Nsg"))
    elif last > 1 and spelled[last - 1 - (spelled[last - 1] == "not")] == "are":
        found.append((last, "Npl"))
    return found


def is_ordinary(word: str, tag: str) -> bool:
    """Whether the word can have the tag, and no rule of the grammar treats it specially."""
    text = word.lower()
    is_cased = word.istitle() and word.isalpha() if tag == "NAME" else word == text
    if (
        not is_cased
        or len(text) < 2
        or not text[0].isalpha()
        or fold(word) != text
        or text.startswith(("non-", "not-"))
    ):
        return False
    if tag == CLASS:
        return text not in CLOSED and text not in NUMBERS and text not in ("lot", "little")
    if text in GRAMMAR.words or text in CLOSED or text in NUMBERS or text in TITLES or is_unit(text):
        return False
    if tag == "Npl":
        return text.endswith("s") and wordnet.uses(text, "adj") is None and _is_plural(text)
    return tag == "Nsg" or not text.endswith("s")


def _is_plural(text: str) -> bool:
    stems = morphology.singulars(text)
    is_known = any(wordnet.uses(stem, "noun") is not None for stem in stems)
    return is_known or (bool(stems) and not text.endswith(("us", "is")) and not wordnet.is_known(text))
