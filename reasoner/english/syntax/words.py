"""Says what each word of a sentence could be, and at what cost."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from math import log2
from typing import NamedTuple

from reasoner.english.lexicon import morphology, wordnet
from reasoner.english.lexicon.lists import word_list
from reasoner.english.lexicon.measures import DENOMINATORS, NUMBERS, abbreviated, figure, hyphenated, is_unit
from reasoner.english.lexicon.times import time_tags
from reasoner.english.lexicon.tokens import CLOSED, PREPOSITIONS, TITLES, Token
from reasoner.english.syntax import tagger
from reasoner.english.syntax.clues import Clues
from reasoner.english.syntax.grammar import GRAMMAR
from reasoner.english.syntax.places import CLASS, is_ordinary, tags_by_place

VERB_FORMS = {"Vsg": "third", "Vpast": "past", "Ven": "participle", "Ving": "ing"}
_DEAREST = 7.0
_DEAREST_KNOWN = 4.0  # no tag that WordNet gives a word costs more, whatever the tagger thinks
_DEAREST_IN_A_LIST = 2.5
_ALSO_OPEN = frozenset({"like", "being", "near", "outside", "inside", "till", "even"})
_DETERMINERS = word_list("function-words", "determiners") - {"that", "either", "neither", "both"}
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
    "Enjoys": word_list("verbs", "take a gerund"),
}
_LIGHT_VERBS = {
    **dict.fromkeys(("have", "do"), ("Vpl", "Vbase")),
    **dict.fromkeys(("has", "does"), ("Vsg",)),
    "had": ("Vpast", "Ven"),
    "did": ("Vpast",),
}
_BEFORE_NOUN = {"Nsg": 0.5, "ADJ": 0.25, "Ven": 0.75, "Ving": 1, "Npl": 1.75, "CMP": 0.5, "SUP": 0.25}


class Word(NamedTuple):
    token: Token
    tags: Mapping[str, float]
    capital: bool  # it has one where a sentence's other words do not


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
        "LETTER": len(text) == 1 and text.isalpha(),
        **time_tags(text),
        "ANY": text not in "()",
        "FILLER": text not in _SCOPE_TAKERS,
        "CONTENT": text not in CLOSED and text != "'s" and any(map(str.isalnum, text)),
        "NOVERB": text not in _SCOPE_TAKERS and text not in _AUXILIARIES,
    }
    return tags | {tag: 0 for tag, holds in fits.items() if holds} | dict.fromkeys(_LIGHT_VERBS.get(text, ()), 0.5)


@lru_cache(maxsize=1 << 15)
def entry(text: str) -> Entry:
    fixed = _fixed_tags(text)
    stems = {text, *(stem for found in morphology.verb_stems(text).values() for stem in found)}
    classes = tuple(name for name, verbs in _VERB_CLASSES.items() if not verbs.isdisjoint(stems))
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
    if "-" in text and "Ving" in tags and wordnet.uses(morphology.verb_stems(text)["ing"][0], "verb") is None:
        tags |= {"Ving": 2.5, "ADJ": 0}  # "award-winning"
    commonest = max(counts.values(), default=0)
    evidence = [f"{tag}{min(3, round(log2((commonest + 2) / (count + 2)) / 2))}" for tag, count in counts.items()]
    evidence += ["proper0"] * wordnet.listed(text, "proper")
    ending = "9" if any(map(str.isdigit, text)) else "-" * ("-" in text) + "".join(_ENDING.findall(text))
    likeliest = text if text in CLOSED else max(counts, key=counts.__getitem__, default=f"?{ending}")
    return Entry(fixed, tags, classes, tagger.Features(text, ending, "", likeliest, tuple(evidence)))


def cases(spelled: Sequence[str]) -> list[str]:
    """Capitals tell something only in a sentence that is typed the usual way, and not at its start."""
    if not any(map(str.islower, spelled)) or all(map(str.islower, filter(str.isalpha, spelled))):
        return ["unknown"] * len(spelled)
    found = ["capital" if word != word.lower() else "lower" for word in spelled]
    if found[0] == "capital" and (spelled[0][1:].islower() or len(spelled[0]) == 1):
        found[0] = "first"
    return found


def words(tokens: Sequence[Token], clues: Clues) -> list[Word]:
    texts = [token.text for token in tokens]
    entries = [entry("<title>" if token.quoted else token.text) for token in tokens]
    typed = cases([token.spelling for token in tokens])
    seen = [known.features._replace(case=case) for known, case in zip(entries, typed, strict=True)]
    placed = dict(tags_by_place(texts))
    found = []
    for at, (token, known, case) in enumerate(zip(tokens, entries, typed, strict=True)):
        tags = dict(known.fixed)
        if token.quoted:
            tags |= {"NAME": 0, "MOD": 1, "Nsg": 2, "ADJ": 3}
        elif at in placed and is_ordinary(token.spelling, placed[at]):
            tags = dict.fromkeys((placed[at].replace(CLASS, "Nsg"), "ANY", "FILLER", "CONTENT", "NOVERB"), 0)
        elif known.open and placed.get(at) in ("Nsg", CLASS):
            tags["Nsg"] = 0
        elif known.open:
            tags |= _open_tags(token.text, known, case, _in_context(seen, texts, at, clues), clues)
            if "LETTER" in tags and _is_variable(texts, at):
                tags |= {"NAME": 0, "Nsg": 3, "ADJ": 3, "MOD": 3}
            elif "Nsg" in tags and at + 1 < len(texts) and len(texts[at + 1]) == 1 and typed[at + 1] == "capital":
                tags["Nsg"] = min(tags["Nsg"], 0.5)  # "team A"
            elif token.text == "even" and not at:
                tags["NAME"] += 2
            elif "P" in tags and texts[at - 1] not in _DETERMINERS:  # "lives near water"
                tags["MOD"] += 2
            elif (
                "Ving" in tags
                and at
                and (wordnet.listed(texts[at - 1], "person") or wordnet.listed(texts[at - 1], "animal"))
            ):
                tags |= {tag: tags[tag] + 1.5 for tag in ("Nsg", "MOD") if tag in tags} | {
                    "Ving": min(tags["Ving"], 0.5)
                }
            elif "Ving" in tags and clues.is_modifier(*texts[at : at + 2]):
                tags |= {"MOD": 0, "Ving": tags["Ving"] + 2}
        elif token.text[0].isalnum():
            case = "capital" if case == "first" and clues.is_in_title(*(one.spelling for one in tokens[:2])) else case
            tags |= _unusual_tags(token, case, placed.get(at) in ("Nsg", CLASS), clues)
        if (
            "Vbase" in tags
            and texts[at - 1] == "to"
            and any("Asks" in one.verb_classes for one in entries[max(0, at - 6) : at])
        ):
            tags["Vbase"] = min(tags["Vbase"], 0.5 + known.open.get("Vbase", 0))  # "allows a player to position ships"
        if case == "capital" and token.text in word_list("nouns", "institutions"):
            tags["INSTITUTION"] = 0
        if case == "capital" and "Npl" in tags and "NAME" in tags and token.text not in clues.counted:
            # "BRICS" and "Minnesota Vikings" are names.
            is_name = token.spelling.isupper() or (typed[at - 1] != "lower" and texts[at - 1] not in CLOSED)
            tags |= {"NAME": 0, "Npl": 3} if is_name else {}
        if "Vpast" in tags and "Ven" in tags and texts[at + 1 : at + 2] == ["by"]:
            tags["Vpast"] += 1.5
        if (
            case == "capital"
            and "Npl" in tags
            and typed[at - 1] != "capital"
            and texts[at - 1] != "the"
            and _names_persons(token.text)
        ):
            tags |= {"Npl": 0, "NAME": 1}  # "used by Adjusters"
        for tag in [tag for tag in tags if tag[0] == "V"] if known.verb_classes else ():
            tags |= {f"{name}{tag[1:]}": tags[tag] for name in known.verb_classes}
        found.append(Word(token, tags, case == "capital" or token.quoted))
    return found


def _names_persons(text: str) -> bool:
    return not wordnet.listed(text, "proper") and any(
        wordnet.listed(stem, "person") for stem in morphology.singulars(text)
    )


def _is_variable(texts: Sequence[str], at: int) -> bool:
    is_rule = "if" in texts or texts[0] in ("for", "whenever")
    return is_rule and (not at or (texts[at - 1] not in _DETERMINERS and texts[at - 1] not in ("is", "are", "not")))


def _in_context(seen: Sequence[tagger.Features], texts: Sequence[str], at: int, clues: Clues) -> dict[str, float]:
    """A list can go on with a noun or with a verb, and the tagger sees too little of the sentence to tell which."""
    learned = tagger.costs(seen, at)
    if at and texts[at - 1] in ("and", "or", "nor", "either", "neither", "both"):
        is_verb_elsewhere = clues.is_verb(*texts[at : at + 2])
        verb = min(learned[tag] for tag in learned if tag[0] == "V")
        learned |= {
            tag: 0 if is_verb_elsewhere else min(learned[tag], verb + 0.5, _DEAREST_IN_A_LIST)
            for tag in ("Vsg", "Vbase")
        }
        learned |= {tag: learned[tag] + 2 * is_verb_elsewhere for tag in ("Nsg", "Npl")}
        # A plural seldom has an adverb or another noun right after it: "or preserves heritage".
        learned["Npl"] += 1.5 * any(one.likeliest in ("Nsg", "Npl", "ADJ", "ADV") for one in seen[at + 1 : at + 2])
    return learned


def _open_tags(text: str, known: Entry, case: str, learned: dict[str, float], clues: Clues) -> dict[str, float]:
    # The grammar tells these apart better than the tagger does.
    learned["Vbase"] = learned["Vpl"] = min(learned["Vbase"], learned["Vpl"])
    learned["Vpast"] = learned["Ven"] = min(learned["Vpast"], learned["Ven"])
    tags = {tag: min(_DEAREST, min(_DEAREST_KNOWN, 0.8 * learned[tag]) + extra) for tag, extra in known.open.items()}
    if "Vpast" in tags and known.open.get("Vpl") == 0:
        # "Musicians read music" and "hens lay eggs" are in the present.
        same_verb = text in morphology.verb_stems(text)["past"] or text == "lay"
        tags["Vpl"] = tags["Vbase"] = min(tags["Vpl"], tags["Vpast"]) if same_verb else tags["Vpl"]
        tags["Vpast"] += 0.5 * same_verb
    if "Ven" in tags:  # as an adjective a participle means the same
        tags["Ven"] = min(tags["Ven"], tags.get("ADJ", _DEAREST) + 0.25)
    tags["MOD"] = min((tags[tag] + more for tag, more in _BEFORE_NOUN.items() if tag in tags), default=_DEAREST)
    is_new = not known.features.evidence or "proper0" in known.features.evidence
    if case == "capital" or (case != "lower" and text in clues.names):
        tags = {tag: 0.5 if tag in ("Nsg", "Npl", "ADJ") else cost + 2 * (tag != "MOD") for tag, cost in tags.items()}
        tags |= {tag: cost + 2 for tag, cost in tags.items() if tag[0] == "V" and (is_new or text in clues.names)}
        stems = morphology.singulars(text)
        is_people = any(wordnet.listed(stem, "person") and wordnet.uses(stem, "adj") is not None for stem in stems)
        is_plural = "Npl" in tags and (
            text in clues.counted or (is_people if case == "capital" else text in clues.plurals)
        )
        tags |= {"MOD": 0.5, "NAME": 0.75, "Npl": 0} if is_plural else {"MOD": 0.5, "NAME": 0}
    elif case == "lower":
        tags |= {"NAME": 2.5 if text in clues.names else 4} if is_new or text in clues.names else {}
    else:
        tags["NAME"] = 4 if text in clues.plurals else 0.25 if is_new else min(4, 1 + 0.6 * learned["NAME"])
    if case in ("first", "unknown") and (is_new or text in clues.plurals):
        tags |= {tag: min(tags[tag], 0.25 if text in clues.plurals else 1) for tag in ("Npl", "MOD") if tag in tags}
    if known.features.ending == "9":  # "1080p", "LG34"
        tags["NAME"] = min(tags.get("NAME", 0.5), 0.5)
    if "LETTER" in known.fixed:  # a letter is a class before it is a name
        tags = {"Nsg": 0.5, "ADJ": 0.5, "MOD": 1, "NAME": 0.25 if text in clues.names else 1.5}
    return tags


def _unusual_tags(token: Token, case: str, is_noun: bool, clues: Clues) -> dict[str, float]:
    """A grammar word or a number as a noun or a name: "All A are B", "Will", "the US"."""
    tags: dict[str, float] = {"Nsg": 3} if is_noun and token.text not in _AUXILIARIES - {"can", "will", "being"} else {}
    if token.text in ("a", "as") and (token.spelling[0] == "A" or case == "unknown"):
        cost = 1 if case == "capital" else 3
        tags |= dict.fromkeys(("Nsg", "ADJ") if token.text == "a" else ("Npl",), cost)
    if token.text[0].isalpha() and (case == "capital" or (case == "first" and token.text in clues.names)):
        is_shouted = token.spelling.isupper() and token.text in GRAMMAR.words - {"us", "it", "a", "who"}
        tags["NAME"] = 3.5 if is_shouted else 1.5 if case == "first" or token.text in clues.plurals else -0.25
        tags |= {"MOD": 1} if token.spelling.isupper() and not is_shouted else {}
    elif case == "first" and token.text in ("will", "may"):
        tags["NAME"] = 2.5
    elif case == "first" and token.text in PREPOSITIONS:
        tags["NAME"] = 5
    return tags
