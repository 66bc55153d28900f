"""How adjectives and nouns behave, by the built-in lists and a theory's own additions."""

from collections.abc import Mapping
from typing import Literal, NamedTuple, get_args

from reasoner.english.lexicon import wordnet
from reasoner.english.lexicon.lists import sections, word_list, word_table
from reasoner.english.lexicon.morphology import verb_stems
from reasoner.errors import BadInput

AdjectiveClass = Literal["intersective", "gradable", "subsective", "privative", "non-committal"]


class Pole(NamedTuple):
    scale: str
    high: bool


def _poles() -> dict[str, Pole]:
    found: dict[str, Pole] = {}
    for entry in sections("adjectives")["scales"]:
        high, low = map(str.split, entry.split("/"))
        found |= {word: Pole(high[0], word in high) for word in (*high, *low)}
    return found


_POLES = _poles()
_LISTED: tuple[AdjectiveClass, ...] = "subsective", "privative", "non-committal"
_CLASSES = {word: name for name in _LISTED for word in word_list("adjectives", name)} | dict.fromkeys(
    _POLES, "gradable"
)
_COMPLEMENTS = word_table("adjectives", "complements")
_COMPLEMENTED = word_list("adjectives", "complemented by un-")
_RELATIONAL = word_list("nouns", "relational")
_PERSONS_AS_SUCH = word_list("nouns", "persons as such")
_OF_PERSONS = word_list("nouns", "of persons")
_GENDERS = {word: gender for gender in ("male", "female") for word in word_list("nouns", gender)}


def gender(word: str) -> str | None:
    return _GENDERS.get(word)


class Lexicon:
    def __init__(self, additions: Mapping[str, str]) -> None:
        self.added = frozenset(word.casefold() for word in additions)
        self._classes: dict[str, str] = dict(_CLASSES)
        self._poles = dict(_POLES)
        self._things: dict[str, bool] = {}
        for word, entry in additions.items():
            word, entry = word.casefold(), entry.casefold().strip()
            if entry in get_args(AdjectiveClass):
                self._classes[word] = entry
            elif entry in ("person", "thing"):
                self._things[word] = entry == "thing"
            elif entry.startswith("opposite of "):
                other = entry.removeprefix("opposite of ").strip()
                pole = self.pole(other)
                self._poles |= {other: pole, word: Pole(pole.scale, not pole.high)}
                self._classes |= dict.fromkeys((word, other), "gradable")
                self.added |= {other}
            else:
                choices = ", ".join([*get_args(AdjectiveClass), "person", "thing", "opposite of WORD"])
                raise BadInput(f'the lexicon cannot mark "{word}" as "{entry}"; choose from: {choices}')

    def adjective_class(self, word: str) -> str | None:
        return self._classes.get(word)

    def pole(self, word: str) -> Pole:
        if word in self._poles:
            return self._poles[word]
        opposite = wordnet.opposite(word)
        if opposite is None or opposite in self._poles:
            return Pole(word, True)
        scale = max(word, opposite, key=lambda adjective: (wordnet.uses(adjective, "adj"), adjective))
        return Pole(scale, word == scale)

    def opposite(self, scale: str) -> str:
        """The word for the low end of a scale."""
        low = (word for word, pole in self._poles.items() if pole == (scale, False))
        return (
            next(low, None) or wordnet.opposite(scale) or ("short" if scale == "long" else f"the opposite of {scale}")
        )

    def complement(self, word: str) -> str | None:
        """The adjective that this one is the exact negation of: "married" for "unmarried"."""
        if word.startswith(("non-", "not-")):
            return word[4:]
        if word.startswith("non") and wordnet.uses(word[3:], "adj") is not None and wordnet.uses(word, "noun") is None:
            return word[3:]
        if not word.startswith("un") or word.startswith("under"):
            return _COMPLEMENTS.get(word)
        base = word[2:].removeprefix("-")
        stems = verb_stems(base).get("participle", ())
        is_participle = any(wordnet.uses(stem, "verb") is not None for stem in stems)
        return base if base in _COMPLEMENTED or is_participle or (base.endswith("ble") and len(base) > 5) else None

    def is_thing(self, noun: str) -> bool:
        """Whether the noun is known not to be of persons. A compound goes by its last word."""
        head = noun.rpartition(" ")[2]
        if self._things and (added := self._things.get(noun, self._things.get(head))) is not None:
            return added
        return (wordnet.listed(head, "thing") and head not in _OF_PERSONS) or head in word_list("nouns", "not persons")

    def is_person(self, noun: str) -> bool:
        head = noun.rpartition(" ")[2]
        return not self.is_thing(noun) and (
            noun in self._things or head in _OF_PERSONS or wordnet.listed(head, "person")
        )

    def is_role(self, noun: str) -> bool:
        """Whether the noun can name an office held somewhere, such as "mayor". An unknown noun can."""
        is_unknown = wordnet.uses(noun.rpartition(" ")[2], "noun") is None and not self.is_thing(noun)
        return (is_unknown or self.is_person(noun)) and noun not in _PERSONS_AS_SUCH

    def is_relational(self, noun: str) -> bool:
        """Whether "the N of X" is a relation of its own, as with "friend", and not mere possession."""
        return noun.rpartition(" ")[2] in _RELATIONAL or not (self.is_thing(noun) or noun in _PERSONS_AS_SUCH)
