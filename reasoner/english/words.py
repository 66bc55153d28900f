"""Cuts a sentence into words, and says what each could be."""

import re
import unicodedata
from collections.abc import Iterable
from fractions import Fraction
from functools import cache, lru_cache
from math import log2
from typing import Literal, NamedTuple

from reasoner.english import lexicon
from reasoner.english.measures import DENOMINATORS, NUMBERS, Figure, unit_of
from reasoner.english.parser import GRAMMAR, WordClass

TITLES = "dr|mr|mrs|ms|prof|st|mt|rev|sgt|capt"
_LETTER = r"[^\W_][\u0300-\u036f]*"
_TOKEN = re.compile(
    rf"""(?:{TITLES}|inc|ltd)\.
    | (?:[^\W\d_]\.){{2,}}
    | [^\W\d_]\.(?=\ +\w)
    | (?:\d+(?:[.,]\d+)*(?:/\d+)?|(?<!\S)\.\d+)(?:(?![\w-])|(?=(?:[ckm]?m|kg|g|ft|lbs?|[kmgt]b)\b))
    | can(?=not\b) | \w+(?=n['’]t\b) | n['’]t\b | ['’](?:s|re|m|ve|ll|d)\b | (?<=s)['’](?=\s+\w)
    | (?:{_LETTER})+(?:(?:[-‐‑_&]|['’](?!(?:s|re|m|ve|ll|d)\b))(?:{_LETTER})+)*[+\#]*
    | [^\s"“”'‘’«»*`_\u200b\ufeff]""",
    re.IGNORECASE | re.VERBOSE,
)
_SPELLED_OUT = {
    "n't": "not",
    "'re": "are",
    "'m": "am",
    "'ve": "have",
    "'ll": "will",
    "'d": "would",
    "'": "'s",
    "&": "and",
}
_BEFORE_NOT = {"ca": "can", "wo": "will", "sha": "shall"}
_PLAIN = str.maketrans({"’": "'", "‐": "-", "‑": "-", "_": "-"})

PREPOSITIONS = frozenset(
    [
        "in",
        "on",
        "at",
        "to",
        "from",
        "for",
        "with",
        "by",
        "of",
        "about",
        "into",
        "onto",
        "over",
        "under",
        "above",
        "below",
        "through",
        "during",
        "between",
        "among",
        "against",
        "within",
        "across",
        "around",
        "behind",
        "beside",
        "near",
        "towards",
        "toward",
        "upon",
        "after",
        "before",
        "since",
        "until",
        "like",
        "as",
        "per",
        "via",
        "outside",
        "inside",
        "beyond",
        "along",
        "throughout",
        "beneath",
    ]
)
PARTICLES = frozenset(["up", "out", "off", "down", "away", "back"])
_PLAIN_ADVERBS = frozenset(
    [
        "here",
        "there",
        "today",
        "tomorrow",
        "yesterday",
        "tonight",
        "again",
        "anymore",
        "now",
        "yet",
        "home",
        "abroad",
        "online",
        "together",
        "well",
        "much",
        "soon",
        "early",
        "late",
        "ever",
        "anywhere",
        "everywhere",
        "somewhere",
        "overnight",
        "outside",
        "inside",
        "indoors",
        "outdoors",
        "before",
        "alone",
        "once",
        "twice",
        "enough",
    ]
)
# These carry the logic, so they are never taken for the name of a class.
CLOSED = PREPOSITIONS | frozenset(
    [
        "a",
        "an",
        "the",
        "every",
        "all",
        "each",
        "any",
        "no",
        "none",
        "some",
        "most",
        "many",
        "few",
        "both",
        "neither",
        "either",
        "not",
        "never",
        "nor",
        "and",
        "or",
        "but",
        "if",
        "then",
        "unless",
        "except",
        "without",
        "than",
        "that",
        "who",
        "which",
        "whom",
        "whose",
        "what",
        "whoever",
        "whatever",
        "when",
        "where",
        "why",
        "how",
        "whether",
        "because",
        "while",
        "although",
        "though",
        "is",
        "are",
        "am",
        "was",
        "were",
        "be",
        "been",
        "being",
        "do",
        "does",
        "did",
        "has",
        "have",
        "had",
        "can",
        "could",
        "may",
        "might",
        "must",
        "shall",
        "should",
        "will",
        "would",
        "i",
        "you",
        "he",
        "she",
        "it",
        "we",
        "they",
        "me",
        "him",
        "her",
        "us",
        "them",
        "my",
        "your",
        "his",
        "its",
        "our",
        "their",
        "this",
        "these",
        "those",
        "himself",
        "herself",
        "itself",
        "themselves",
        "myself",
        "yourself",
        "ourselves",
        "everyone",
        "everybody",
        "everything",
        "someone",
        "somebody",
        "something",
        "anyone",
        "anybody",
        "anything",
        "nobody",
        "nothing",
        "only",
        "also",
        "more",
        "less",
        "fewer",
        "least",
        "several",
        "very",
        "too",
        "so",
        "just",
        "even",
        "exactly",
        "always",
        "usually",
        "generally",
        "normally",
        "typically",
        "mostly",
        "probably",
        "often",
        "frequently",
        "regularly",
        "sometimes",
        "occasionally",
        "rarely",
        "seldom",
        "definitely",
        "certainly",
        "almost",
        "nearly",
        "hardly",
        "ever",
        "there",
        "here",
        "non",
        "percent",
        "another",
        "such",
    ]
)
# Whoever does this with a narrower aim does it with the wider one. Not so "fail to" or "refuse to".
_AIMS = frozenset(
    [
        "want",
        "try",
        "hope",
        "wish",
        "like",
        "love",
        "plan",
        "intend",
        "decide",
        "manage",
        "begin",
        "start",
        "learn",
        "promise",
        "seem",
        "afford",
    ]
)
_ADJECTIVE_ENDINGS = ("ish", "ous", "al", "ive", "ful", "less", "ic", "y", "able", "ible", "ed", "ese", "like")

Case = Literal["lower", "capital", "unknown"]


class Word(NamedTuple):
    text: str  # folded to lower case
    kinds: WordClass
    capital: bool = False


def spellings(sentence: str) -> list[str]:
    found = _TOKEN.findall(sentence)
    while found and found[-1] in ".!?;,":
        found.pop()
    return found


def offsets(sentence: str) -> list[int]:
    return [match.start() for match in _TOKEN.finditer(sentence)]


def words(spelled: list[str], names: frozenset[str]) -> list[Word]:
    """`names` are words that the text shows to be names, whatever they look like."""
    # Capitals tell something only in a sentence that is typed the usual way.
    telling = any(map(str.islower, spelled)) and not all(map(str.islower, filter(str.isalpha, spelled)))
    found = []
    for position, spelling in enumerate(spelled):
        case: Case = "unknown" if not (telling and position) else "lower" if spelling.islower() else "capital"
        found.append(_word(spelling, case, spelling.casefold() in names))
        if position and found[-1].text == "not" and found[-2].text in _BEFORE_NOT:
            found[-2] = _word(_BEFORE_NOT[found[-2].text], case, False)
    return found


def figure(text: str) -> Figure | None:
    """A comma before three digits groups thousands; before any other number of them it is the decimal mark."""
    if text in NUMBERS:
        return Figure(Fraction(NUMBERS[text]), Fraction(1, 2))
    if re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+(\.\d+)?", text):
        text = text.replace(",", "")
    if len(text) > 30 or not re.fullmatch(r"\d+/0*[1-9]\d*|\d*[.,]?\d+", text, re.ASCII):
        return None
    decimals = len(re.split("[.,]", text + ".")[1])
    return Figure(Fraction(text.replace(",", ".")), Fraction(0 if "/" in text else 1, 2 * 10**decimals))


@lru_cache(maxsize=1 << 17)
def _word(spelling: str, case: Case, is_name: bool) -> Word:
    text = unicodedata.normalize("NFKC", spelling).casefold().translate(_PLAIN)
    text = _SPELLED_OUT.get(text, text)
    tags: dict[str, float] = {text: 0} if text in GRAMMAR.words else {}
    if unit_of(text):
        tags["UNIT"] = 0
    if text[0].isalnum():
        tags["ANY"] = 0
    if text not in (",", ";", "and", "or", "but", "if", "unless", "then", "(", ")") and (tags or text == "'s"):
        tags["FILLER"] = 1
    if text.startswith(("not-", "non-")):
        tags["NEGATED"] = 0
    count, _, part = text.partition("-")
    if (count in NUMBERS and part in DENOMINATORS) or ("/" in text and figure(text)):
        tags["FRACTION"] = 0
    if text in PREPOSITIONS:
        tags["P"] = 0.5 if text == "like" else 0
    if text in _PLAIN_ADVERBS:
        tags["ADV"] = 0.5
    if figure(text) is not None:
        tags["NUM"] = 0
    elif text in ("like", "being", "near") or (text not in CLOSED and text[0].isalnum()):
        tags = _open_tags(text, case, is_name) | tags
    elif text in ("a", "as") and (spelling[0] == "A" or case == "unknown"):
        tags["Nsg" if text == "a" else "Npl"] = 1 if case == "capital" else 3  # "All A are B"
    elif case == "capital" and text != "i" and text[0].isalpha():
        tags["NAME"] = 3  # "Will", "May"
    if len(text) == 1 and "Nsg" in tags:  # a letter is a class before it is a name
        tags |= {"ADJ": tags["Nsg"], "NAME": 3}
    if text in ("have", "has", "had", "do", "does", "did"):
        tags |= dict.fromkeys(
            {"e": ("Vpl", "Vbase"), "o": ("Vpl", "Vbase"), "s": ("Vsg",), "d": ("Vpast",)}[text[-1]], 0.5
        )
        tags |= {"Ven": 0.5} if text == "had" else {}
    return Word(text, _shared(frozenset(tags.items())), case == "capital")


@cache
def _shared(kinds: WordClass) -> WordClass:
    return kinds  # one object for equal classes makes looking up a sentence's shape quick


def _most(stems: Iterable[str], part: Literal["noun", "verb", "adj"]) -> int | None:
    return max((found for stem in stems if (found := lexicon.uses(stem, part)) is not None), default=None)


def _open_tags(text: str, case: Case, is_name: bool) -> dict[str, float]:
    last = text.rpartition("-")[2]
    singulars, stems = lexicon.singulars(last), lexicon.verb_stems(last)
    forms = {"Vsg": "third", "Vpast": "past", "Ven": "participle", "Ving": "ing"}
    counts = {
        "Nsg": lexicon.uses(last, "noun"),
        "Npl": _most(singulars, "noun"),
        "ADJ": lexicon.uses(text, "adj"),
        "ADV": lexicon.uses(text, "adv") if text not in PARTICLES else None,
        "Vbase": lexicon.uses(last, "verb"),
        **{tag: _most(stems.get(form, ()), "verb") for tag, form in forms.items()},
    }
    known = {tag: count for tag, count in counts.items() if count is not None}
    commonest = max(known.values(), default=0)
    tags: dict[str, float] = {tag: min(3, round(log2((commonest + 2) / (n + 2)) / 2)) for tag, n in known.items()}
    # The vocabulary is open: a word can be what its ending allows, at a price that is higher if it is known otherwise.
    guess = 5 if known and last == text else 1.5
    guesses = {
        "Nsg": guess - 0.5 if not (known and text.endswith(("ly", "ed"))) else None,
        "Npl": guess - 1 if singulars else None,
        "ADJ": (guess - 1 if text.endswith(_ADJECTIVE_ENDINGS) or last != text else guess) if guess < 5 else None,
        "ADV": guess - 1 if text.endswith("ly") else guess + 0.5 if last != text else None,
        "Vbase": guess + 0.5 if not (singulars or any(stems.values())) else None,
        **{tag: guess for tag, form in forms.items() if stems.get(form)},
    }
    tags = {tag: cost for tag, cost in guesses.items() if cost is not None} | tags
    if "Vbase" in tags:
        tags["Vpl"] = tags["Vbase"]
    if "Vpast" in tags:
        # "Musicians read music" and "hens lay eggs" are in the present, but "they saw it" is not.
        tags["Vpast"] = max(tags["Vpast"], tags["Vpl"] if known.get("Vbase", 0) >= 25 else 0) + 0.25
    if not _AIMS.isdisjoint([text, *(stem for found in stems.values() for stem in found)]):
        tags |= {f"AIM{tag[1:]}": cost for tag, cost in tags.items() if tag[0] == "V"}
    for tag, degree in (("CMP", lexicon.positive_form(text, "er")), ("SUP", lexicon.positive_form(text, "est"))):
        if degree is not None and (not known or lexicon.uses(degree, "adj") is not None):
            tags[tag] = 0
    before_noun = {"Nsg": 0.75, "ADJ": 0.25, "Ven": 1, "Ving": 1.25, "Npl": 2.5, "CMP": 1, "SUP": 0.5}
    tags["MOD"] = min((tags[tag] + more for tag, more in before_noun.items() if tag in tags), default=6)
    if case == "capital":
        tags = {tag: cost + 4 * tag.startswith(("V", "ADV")) for tag, cost in tags.items()} | {"MOD": 0.5}
    proper = lexicon.listed(text, "proper") or not known or text.endswith(".")
    if is_name or case == "capital":
        tags["NAME"] = -0.25 if is_name else 0
    elif proper or case == "unknown":
        tags["NAME"] = 4 if case == "lower" and not lexicon.listed(text, "proper") else 0.75 if proper else 3
    if case == "unknown" and lexicon.listed(text, "proper") and "Npl" not in known:
        tags["NAME"] = 0  # "James", "Jones"
    return tags
