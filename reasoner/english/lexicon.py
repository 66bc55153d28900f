"""What is known of words before any text is read: WordNet, and the few facts that it lacks."""

import gzip
import json
from collections.abc import Iterator, Mapping
from functools import cache
from importlib.resources import files
from typing import Any, Literal, NamedTuple, get_args

from reasoner.errors import BadInput

AdjectiveClass = Literal["intersective", "gradable", "subsective", "privative", "non-committal"]


class Pole(NamedTuple):
    scale: str
    high: bool


def _poles(pairs: str) -> dict[str, Pole]:
    found: dict[str, Pole] = {}
    for pair in pairs.split():
        high, low = (side.split(",") for side in pair.split("/"))
        found |= {word: Pole(high[0], word in high) for word in (*high, *low) if word and word not in found}
    return found


# WordNet does not say which antonym goes with the larger measure, nor which adjectives hold relative to a class.
_GRADABLE = _poles(
    "tall/short long/ large,big/small,little old/young fast,quick/slow heavy/light high/low wide/narrow deep/shallow "
    "thick/ fat/thin expensive/cheap rich/poor strong/weak hot/cold warm/cool loud/quiet late/early difficult/easy"
)
_CLASSES: dict[str, AdjectiveClass] = {
    **dict.fromkeys(_GRADABLE, "gradable"),
    **dict.fromkeys(
        [
            "good",
            "bad",
            "great",
            "competent",
            "incompetent",
            "skilful",
            "skillful",
            "skilled",
            "clever",
            "talented",
            "experienced",
            "gifted",
            "decent",
            "fine",
            "typical",
            "perfect",
            "mediocre",
            "amateur",
            "professional",
            "chief",
            "main",
            "leading",
            "senior",
            "junior",
            "criminal",
        ],
        "subsective",
    ),
    **dict.fromkeys(
        ["fake", "former", "counterfeit", "false", "imaginary", "fictitious", "phony", "mock", "bogus", "ex"],
        "privative",
    ),
    **dict.fromkeys(
        [
            "alleged",
            "possible",
            "potential",
            "supposed",
            "suspected",
            "so-called",
            "would-be",
            "apparent",
            "putative",
            "presumed",
            "prospective",
            "future",
            "likely",
            "probable",
            "artificial",
            "retired",
            "aspiring",
            "self-styled",
            "purported",
            "virtual",
        ],
        "non-committal",
    ),
}
_UNREAL = frozenset(
    "dream daydream nightmare fantasy imagination mind opinion estimation theory training fiction story novel tale "
    "fable legend myth play film movie opera".split()
)
_OF_GROUPS = frozenset("form constitute comprise outnumber surround encircle total".split())
_OF_GROUPS_ALONE = frozenset(
    "meet gather assemble convene disperse scatter collide merge differ overlap numerous similar alike different "
    "identical equal".split()
)
_SAME_IN_PLURAL = frozenset(
    [
        "sheep",
        "fish",
        "deer",
        "moose",
        "salmon",
        "trout",
        "bison",
        "aircraft",
        "spacecraft",
        "offspring",
        "species",
        "series",
        "staff",
        "police",
        "cattle",
        "personnel",
        "data",
        "media",
    ]
)
_SAME_IN_PAST = frozenset(
    [
        "put",
        "cut",
        "hit",
        "set",
        "let",
        "shut",
        "read",
        "cost",
        "beat",
        "hurt",
        "quit",
        "spread",
        "split",
        "bet",
        "burst",
        "cast",
        "upset",
    ]
)
_ONLY_PARTICIPLE = frozenset(["come", "become", "run", "overcome"])
_MORE_PLURALS = {"people": ["person"], "men": ["man"], "women": ["woman"]}


@cache
def _wordnet() -> dict[str, Any]:
    data: dict[str, Any] = json.loads(gzip.decompress(files(__package__).joinpath("wordnet.json.gz").read_bytes()))
    return {name: frozenset(entries) if isinstance(entries, list) else entries for name, entries in data.items()}


def uses(word: str, part: Literal["noun", "verb", "adj", "adv"]) -> int | None:
    """How often WordNet's tagged texts use the word so; None if it has no such entry."""
    found: int | None = _wordnet()[part].get(word)
    return found


def listed(words: str, table: Literal["thing", "animal", "proper", "idiom", "phrasal"]) -> bool:
    return words in _wordnet()[table]


def unreal_setting(words: tuple[str, ...]) -> str | None:
    """For a phrase such as "in her dreams", its noun: what is so there need not be so."""
    if words[:1] != ("in",) or not {"in", "who", "that", "which"}.isdisjoint(words[2:]):
        return None
    return next((noun for noun in (words[-1], *singulars(words[-1])) if noun in _UNREAL), None)


def is_collective(word: str, *, alone: bool) -> bool:
    """Whether a verb or adjective is said of a group. Some are so only `alone`: "they met", but not "they met Bo"."""
    return word in _OF_GROUPS or (alone and word in _OF_GROUPS_ALONE)


def _strip(word: str, *endings: str) -> Iterator[str]:
    """Stems by endings written as "ies>y". A doubled consonant may be the stem's own or the ending's."""
    for ending in endings:
        old, _, new = ending.partition(">")
        if word.endswith(old) and len(word) > len(old):
            stem = word[: -len(old)]
            yield stem + new
            if not new and old != "s" and len(stem) > 3 and stem[-1] == stem[-2]:
                yield stem[:-1]


def _best_first(stems: list[str], part: Literal["noun", "verb", "adj"]) -> list[str]:
    """The stems that WordNet has, commonest first; for an unknown word, all of them."""
    known = [stem for stem in dict.fromkeys(stems) if uses(stem, part) is not None]
    return sorted(known, key=lambda stem: -(uses(stem, part) or 0)) or stems


def _without_s(word: str) -> list[str]:
    if word.endswith("ss"):
        return []
    hissing = ("sses>ss", "uses>us", "xes>x", "ches>ch", "shes>sh", "zzes>zz")
    return list(_strip(word, *hissing, "ies>y", "s", "ses>s", "zes>z", "oes>o"))


def singulars(word: str) -> list[str]:
    """What a word can be the plural of."""
    before, hyphen, last = word.rpartition("-")
    if hyphen:
        return [f"{before}-{one}" for one in singulars(last)]
    if word in _SAME_IN_PLURAL:
        return [word]
    stems = [*_MORE_PLURALS.get(word, ()), *_wordnet()["irregular noun"].get(word, ()), *_without_s(word)]
    if not stems and word.endswith("men") and uses(word, "noun") is None:
        stems = [word[:-2] + "an"]
    return _best_first(stems, "noun")


def irregular_plurals(noun: str) -> list[str]:
    return [noun] if noun in _SAME_IN_PLURAL else _irregular_plurals().get(noun, [])


@cache
def _irregular_plurals() -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for plural, nouns in _wordnet()["irregular noun"].items():
        for noun in nouns:
            found.setdefault(noun, []).append(plural)
    return found


def verb_stems(word: str) -> dict[str, list[str]]:
    """For each form that a word can be (third, past, participle, ing), the verbs that it is that form of."""
    irregular = [stem for stem in _wordnet()["irregular verb"].get(word, ()) if stem != word]
    if word.endswith("ing"):
        return {"ing": _best_first([*irregular, *_strip(word, "ing", "ing>e")], "verb")}
    if word.endswith("s") and word != "was":
        return {"third": _best_first([*irregular, *_without_s(word)], "verb")}
    past = _best_first([*irregular, *_strip(word, "ied>y", "ed", "ed>e")], "verb")
    if word in _SAME_IN_PAST:
        past = [word]
    return {"past": past, "participle": [word] if word in _ONLY_PARTICIPLE else past}


def positive_form(word: str, ending: Literal["er", "est"]) -> str | None:
    """The adjective of a comparative or superlative."""
    irregular = {"better": "good", "best": "good", "worse": "bad", "worst": "bad", "further": "far", "farther": "far"}
    if word in irregular:
        return irregular[word] if word.endswith("st") == (ending == "est") else None
    stems = list(_strip(word, f"i{ending}>y", ending, f"{ending}>e"))
    return _best_first(stems, "adj")[0] if stems else None


class Lexicon:
    """The built-in lexicon, with a theory's own additions."""

    def __init__(self, additions: Mapping[str, str]) -> None:
        self._classes = dict(_CLASSES)
        self._poles = dict(_GRADABLE)
        self._things: dict[str, bool] = {}
        for word, entry in additions.items():
            word, entry = word.casefold(), entry.casefold().strip()
            classes: dict[str, AdjectiveClass] = {name: name for name in get_args(AdjectiveClass)}
            if entry in classes:
                self._classes[word] = classes[entry]
            elif entry in ("person", "thing"):
                self._things[word] = entry == "thing"
            elif entry.startswith("opposite of "):
                other = entry.removeprefix("opposite of ").strip()
                pole = self.pole(other)
                self._poles |= {other: pole, word: Pole(pole.scale, not pole.high)}
                self._classes |= dict.fromkeys((word, other), "gradable")
            else:
                choices = ", ".join([*classes, "person", "thing", "opposite of WORD"])
                raise BadInput(f'the lexicon cannot mark "{word}" as "{entry}"; choose from: {choices}')

    def adjective_class(self, word: str) -> AdjectiveClass | None:
        return self._classes.get(word)

    def pole(self, word: str) -> Pole:
        if word in self._poles:
            return self._poles[word]
        opposite = _wordnet()["opposite"].get(word)
        if opposite is None or opposite in self._poles:
            return Pole(word, True)
        scale = max(word, opposite, key=lambda one: (uses(one, "adj"), one))
        return Pole(scale, word == scale)

    def is_thing(self, noun: str) -> bool:
        """Whether the noun is known not to be of persons. A compound goes by its last word."""
        head = noun.rpartition(" ")[2]
        return self._things.get(noun, self._things.get(head, listed(head, "thing")))
