"""The tags that a word can have, wherever it stands."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from math import log2
from typing import NamedTuple

from reasoner.english.lexicon import morphology, wordnet
from reasoner.english.lexicon.lists import word_list
from reasoner.english.lexicon.measures import DENOMINATORS, NUMBERS, abbreviated, figure, hyphenated, is_unit
from reasoner.english.lexicon.times import time_tags
from reasoner.english.lexicon.tokens import CLOSED, DEFINES, PREPOSITIONS, TITLES
from reasoner.english.syntax import tagger
from reasoner.english.syntax.grammar import GRAMMAR

VERB_FORMS = {"Vsg": "third", "Vpast": "past", "Ven": "participle", "Ving": "ing"}
_ALSO_OPEN = frozenset({"like", "being", "near", "outside", "inside", "till", "even"})
_SCOPE_TAKERS = word_list("function-words", "scope takers")
_AUXILIARIES = word_list("function-words", "auxiliaries")
_ADJECTIVE_ENDINGS = tuple(word_list("adjectives", "endings"))
_ENDING = re.compile(r"(?:ing|ed|ly|est|er|ous|al|ive|ful|less|ic|ble|ish|ese|ion|ness|ment|ity|ist|an|ss|us|is|s|y)$")
_LISTED_TAGS = {
    "P": PREPOSITIONS,
    "RAREP": word_list("function-words", "prepositions that are also other words"),
    "PARTICLE": word_list("function-words", "particles"),
    "PARTICLEP": word_list("function-words", "prepositions as particles"),
    "INNAME": word_list("function-words", "inside names"),
    "MONTH": word_list("function-words", "months"),
    "TITLE": TITLES | {f"{title}." for title in TITLES},
    "PLAINADV": word_list("adverbs", "plain"),
    "IDLE": word_list("adverbs", "idle"),
    "HEDGE": word_list("adverbs", "non-committal"),
    "INTENSIFIER": word_list("adverbs", "intensifiers"),
    "DOWNTONER": word_list("adverbs", "downtoners"),
    "WHERE": word_list("adverbs", "of place"),
    "AWARE": word_list("adjectives", "factive"),
    "STATEMENT": word_list("nouns", "take a clause"),
    "TIME": word_list("nouns", "times"),
    "DOCUMENT": word_list("nouns", "documents"),
    "KIND": word_list("nouns", "kinds") | {f"{kind}s" for kind in word_list("nouns", "kinds")},
}
# A verb's list lets it take more than an object: "Sayssg" is a verb in the singular that takes a clause.
_VERB_CLASSES = {
    "Aims": word_list("verbs", "aims"),
    "Says": word_list("verbs", "take a clause"),
    "Asks": word_list("verbs", "take an object and infinitive"),
    "Lets": word_list("verbs", "take an object and bare verb"),
    "Gives": word_list("verbs", "dative", "take two objects"),
    "Calls": word_list("verbs", "take an object and predicate"),
    "Seems": word_list("verbs", "take an adjective"),
    "Knows": word_list("verb-classes", "factive"),
    "Proves": word_list("verb-classes", "veridical"),
    "Manages": word_list("verb-classes", "implicative"),
    "Fails": word_list("verb-classes", "negative implicative"),
    "Refuses": word_list("verb-classes", "refusing"),
    "Forces": word_list("verb-classes", "causative"),
    "Prevents": word_list("verb-classes", "preventing"),
    "Informs": word_list("verbs", "take an object and of"),
    "Sends": word_list("verbs", "dative"),
    "Numbers": word_list("amounts", "take a plain number"),
    "Lasts": word_list("amounts", "take a length of time"),
    "Adds": word_list("amounts", "additive verbs"),
    "Gets": frozenset({"get"}),
    "Helps": frozenset({"help"}),
    "Places": word_list("verbs", "of placing"),
    "Asserts": word_list("verbs", "of asserting"),
    "Checks": word_list("verbs", "take a question with if"),
    "Enjoys": word_list("verbs", "take a gerund"),
}
_LIGHT_VERBS = {
    **dict.fromkeys(("have", "do"), ("Vpl", "Vbase")),
    **dict.fromkeys(("has", "does"), ("Vsg",)),
    "had": ("Vpast", "Ven"),
    "did": ("Vpast",),
}


class Entry(NamedTuple):
    """What a word could be anywhere. The tagger adds to the cost of an `open` tag."""

    fixed: Mapping[str, float]
    open: Mapping[str, float]
    verb_classes: tuple[str, ...]
    features: tagger.Features


def _most(stems: Iterable[str], part: wordnet.PartOfSpeech) -> int | None:
    return max((found for stem in stems if (found := wordnet.uses(stem, part)) is not None), default=None)


def _counts(text: str) -> dict[str, int]:
    """How often WordNet has the word with each tag that it allows."""
    last = text.rpartition("-")[2]
    stems = morphology.verb_stems(last)
    counts = {
        "Nsg": wordnet.uses(last, "noun"),
        "Npl": _most(morphology.singulars(last), "noun"),
        "ADJ": wordnet.uses(text, "adj"),
        "ADV": wordnet.uses(text, "adv"),
        "Vbase": wordnet.uses(last, "verb"),
        "CMP": _most(filter(None, [morphology.positive_form(text, "er")]), "adj"),
        "SUP": _most(filter(None, [morphology.positive_form(text, "est")]), "adj"),
        **{tag: _most(stems.get(form, ()), "verb") for tag, form in VERB_FORMS.items()},
    }
    return {tag: count for tag, count in counts.items() if count is not None}


def _guesses(text: str, known: Mapping[str, int]) -> dict[str, float]:
    """The vocabulary is open: a word can be what its ending allows, at a price if it is known otherwise."""
    stems, is_new = morphology.verb_stems(text), not known or "-" in text
    is_plural = bool(morphology.singulars(text))
    allowed = {
        "Nsg": is_new or not text.endswith(("ly", "ed")),
        "Npl": is_plural or text.endswith(("ese", "ish")),
        "ADJ": (is_new and not text.endswith("ing"))
        or (text.endswith(_ADJECTIVE_ENDINGS) and "Nsg" not in known and "Ven" not in known),
        "ADV": text.endswith("ly") or "-" in text,
        "Vbase": not (is_plural or any(stems.values())),
        "CMP": not known and text.endswith("er"),
        "SUP": not known and text.endswith("est"),
        **{tag: bool(stems.get(form)) for tag, form in VERB_FORMS.items()},
    }
    return {tag: 0 if is_new else 2.5 for tag, fits in allowed.items() if fits}


def _fixed_tags(text: str) -> dict[str, float]:
    tags: dict[str, float] = {tag: 0 for tag, listed in _LISTED_TAGS.items() if text in listed}
    count, _, part = text.partition("-")
    is_number = figure(text) is not None
    fits = {
        text: text in GRAMMAR.words,
        "UNIT": is_unit(text),
        "MEASURED": hyphenated(text),
        "ABBREVIATED": abbreviated(text),
        "NUM": is_number,
        "FRACTION": (count in NUMBERS and part in DENOMINATORS) or ("/" in text and is_number),
        "NEGATED": text.startswith(("not-", "non-")),
        "NATIONAL": text.endswith(("an", "ese", "ish")) and wordnet.listed(text, "person") and "ADJ" in _counts(text),
        "LETTER": len(text) == 1 and text.isalpha(),
        **time_tags(text),
        "ANY": text not in "()",
        "FILLER": text not in _SCOPE_TAKERS,
        "CONTENT": text not in CLOSED and text not in ("'s", DEFINES) and any(map(str.isalnum, text)),
        "NOVERB": text not in _SCOPE_TAKERS and text not in _AUXILIARIES,
    }
    return tags | {tag: 0 for tag, holds in fits.items() if holds} | dict.fromkeys(_LIGHT_VERBS.get(text, ()), 0.5)


@lru_cache(maxsize=1 << 15)
def entry(text: str) -> Entry:
    fixed = _fixed_tags(text)
    verbs = morphology.all_verb_stems(text)
    classes = tuple(name for name, members in _VERB_CLASSES.items() if not members.isdisjoint((text, *verbs)))
    if "NUM" in fixed or ("CONTENT" not in fixed and text not in _ALSO_OPEN):
        word = "<number>" if "NUM" in fixed else text
        return Entry(fixed, {}, classes, tagger.Features(word, "", "", word, ()))
    counts = _counts(text)
    tags = _guesses(text, counts) | dict.fromkeys(counts, 0.0)
    if "Vbase" in tags:
        tags["Vpl"] = tags["Vbase"]
    if "Npl" in counts and "Nsg" in tags and text not in morphology.SAME_IN_PLURAL:
        tags["Nsg"] += 1
    if text in word_list("adverbs", "of time"):
        tags["Nsg"] += 2.5
    if counts.get("ADJ") == 0 and "Ving" in counts:  # "is raining" is no adjective
        tags["ADJ"] += 3
    if "-" in text and text.endswith(("ing", "ed")) and all(wordnet.uses(stem, "verb") is None for stem in verbs):
        tags |= {tag: 2.5 for tag in ("Ving", "Vpast", "Ven") if tag in tags} | {"ADJ": 0}  # "award-winning"
    commonest = max(counts.values(), default=0)
    evidence = [f"{tag}{min(3, round(log2((commonest + 2) / (count + 2)) / 2))}" for tag, count in counts.items()]
    evidence += ["proper0"] * wordnet.listed(text, "proper")
    ending = "9" if any(map(str.isdigit, text)) else "-" * ("-" in text) + "".join(_ENDING.findall(text))
    likeliest = text if text in CLOSED else max(counts, key=counts.__getitem__, default=f"?{ending}")
    return Entry(fixed, tags, classes, tagger.Features(text, ending, "", likeliest, tuple(evidence)))
