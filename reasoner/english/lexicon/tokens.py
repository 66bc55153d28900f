"""Cuts a sentence into words and marks."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from reasoner.english.lexicon.lists import sections, word_list, word_table
from reasoner.english.lexicon.measures import UNITS

TITLES = word_list("function-words", "titles")
PREPOSITIONS = word_list("function-words", "prepositions")
# These carry the logic, so they are not taken for the name of a class.
CLOSED = PREPOSITIONS | word_list(
    "function-words", "determiners", "pronouns", "auxiliaries", "connectives", "logical adverbs"
) - {"mine"}

_ABBREVIATIONS = "|".join(sections("function-words")["abbreviations"])
# A symbol may touch its figure, as in "5kg"; but "1990s" is no time in seconds.
_SYMBOLS = "|".join(unit for unit in UNITS if len(unit) < 5 and unit.isalpha() and unit not in "sNJ")
_LETTERS = r"(?:[^\W_][\u0300-\u036f]*)+"
_TOKEN = re.compile(
    rf"""(?<!\S)(?!(?:{_ABBREVIATIONS}|no|cannot)\b)[a-z][a-z-]*[a-z](?=\ |\.?$)  # most words; tried first for speed
    | (?:https?://|www\.)\S*[\w/] | \w[\w.+-]{{0,60}}@\w[\w.-]*\w
    | (?!(?<=\d\ )(?-i:ms))(?:{_ABBREVIATIONS})\. | no\.(?=\ ?\d)
    | (?:[^\W\d_]\.)+[^\W\d_](?:\.|\b)
    | [^\W\d_]\.(?=\ +\w)
    | (?:s/he|s?he/s?he|h[ei][rsm](?:self)?/h[ei][rsm](?:self)?|and/or)\b
    | \d+:\d\d(?::\d\d)?(?:[ap]m)? | \d+/\d+/\d+
    | (?:(?<![^\s($€£])[-−](?=\d))?
      (?:\d{{1,3}}(?:[\u00a0\u202f\u2009]\d{{3}}|\ 000)+|\d+(?:[.,]\d+)*(?:/\d+)?|(?<!\S)\.\d+)
      (?:(?![\w-]|[.,]\d)|(?=(?:{_SYMBOLS})s?\b))
    | can(?=not\b) | \w+(?=n['’]t\b) | n['’]t\b | (?<=[\w.)])['’](?:s|re|m|ve|ll|d)\b
    | [\#@]?{_LETTERS}(?:(?:[-‐‑_&]|\.(?=\d|(?:com|org|net|gov|uk|js|io)\b)|['’](?!(?:s|re|m|ve|ll|d)\b))
      {_LETTERS})*[+\#]*
    | -- | [^\s*`_\u200b\ufeff]""",
    re.IGNORECASE | re.VERBOSE,
)
_CLOSERS = {'"': '"”', "“": '”"', "‘": "’'", "'": "'’", "«": "»", "„": "“”"}
_QUOTES = frozenset("\"“”‘’'«»„")
_SAME = word_table("function-words", "same words")
_BEFORE_NOT = {"ca": "can", "wo": "will", "sha": "shall"}
_PLAIN = str.maketrans({"’": "'", "‐": "-", "‑": "-", "_": "-", "−": "-"})
_SPEAKING = frozenset("says said claims claimed replies replied declares declared".split())
DEFINES = "=means"  # the verb of a definition
_NARROWING = frozenset({"who", "that", "which", "whose", "with", "from", "of", "over", "under", "aged"})
_ENUMERATORS = frozenset("a b c d e f g h i ii iii iv v vi".split())
_ENDS = frozenset(".!?;,")


class Token(NamedTuple):
    """`text` is in lower case, with contractions spelled out. A `quoted` title is one token, whatever it holds."""

    text: str
    spelling: str
    offset: int
    quoted: bool = False


def fold(spelling: str) -> str:
    if spelling.isascii() and "_" not in spelling:
        text = spelling.lower()
    else:
        text = unicodedata.normalize("NFKC", spelling).casefold().translate(_PLAIN)
    return _SAME.get(text, text)


def spellings(sentence: str) -> list[str]:
    return _TOKEN.findall(sentence)


def tokens(sentence: str) -> list[Token]:
    found = [Token(fold(match[0]), match[0], match.start()) for match in _TOKEN.finditer(sentence)]
    if not _QUOTES.isdisjoint(sentence):
        found = _unquoted(found, sentence)
        for at, token in enumerate(found[:-1]):
            if token.text in _BEFORE_NOT and found[at + 1].text == "not":
                found[at] = token._replace(text=_BEFORE_NOT[token.text])
    if "(b)" in sentence or "(ii)" in sentence:
        found = _without_enumerators(found)
    while found and found[-1].text in _ENDS:
        found.pop()
    return [token for token in found if token.text.strip()]


def _without_enumerators(found: list[Token]) -> list[Token]:
    """Drops the letters of "(a) the code, (b) the dates". In "clause 4(b)" the letter is part of a name, and stays."""
    starts = [
        at
        for at, (before, opening, letter, closing) in enumerate(
            zip(found, found[1:], found[2:], found[3:], strict=False), 1
        )
        if (opening.text, closing.text) == ("(", ")") and letter.text in _ENUMERATORS and not before.text[-1].isdigit()
    ]
    dropped = {at + offset for at in starts for offset in range(3)} if starts[1:] else ()
    return [token for at, token in enumerate(found) if at not in dropped]


def _introduces_speech(before: list[Token]) -> bool:
    return any(token.text in _SPEAKING for token in before[-2:] if token is before[-1] or before[-1].text in ",:")


def _defining_verb_length(before: list[Token], term: list[Token], after: list[Token]) -> int:
    """The number of words in the verb that defines a quoted term as a class, or 0: 'A "minor" is a person who'."""
    texts = [token.text for token in after[:4]] + [""] * 4
    article = before[-1].text if before else ","
    length = 2 if texts[:2] in (["shall", "mean"], ["refers", "to"]) else int(texts[0] in ("means", "mean"))
    is_after_here = len(before) > 1 and before[-2].text in ("this", "these")  # 'In this Act "vessel" means'
    if not (is_after_here or article in ("a", "an", ",", "and", "term", "the")) or not after[length:]:
        return 0
    if length:  # 'the "Firm" means Brill' names an individual
        first, *others = (token.spelling for token in after[length : length + 2])
        is_common = first[0].islower() or (first.isupper() and any(map(str.islower, others)))  # "USB sticks"
        return length * (texts[length] != "the" and is_common)
    if texts[0] == "are" and term[-1].text.endswith("s") and "," in texts[2:]:  # '"Wear Parts" are tyres, chains, ...'
        return int(after[1].spelling.islower() and texts[1] != "the")
    is_term = article in ("a", "an") or term[-1].spelling.islower()
    return int(
        is_term
        and texts[0] in ("is", "are")
        and texts[1] not in ("the", "not")
        and not _NARROWING.isdisjoint(token.text for token in after)
    )


def defined_terms(spelled: Sequence[str]) -> Iterator[tuple[str, ...]]:
    """The words of each term that a sentence defines as a class."""
    found = [Token(fold(spelling), spelling, 0) for spelling in spelled]
    marks = [at for at, spelling in enumerate(spelled) if spelling in '"“”']
    for start, end in zip(marks[::2], marks[1::2], strict=False):
        term, after = found[start + 1 : end], found[end + 1 :]
        if term and (_defining_verb_length(found[:start], term, after) or _is_followed_by_include(term, after)):
            yield tuple(token.text for token in term)


def _is_followed_by_include(term: list[Token], after: list[Token]) -> bool:
    """Whether "include" follows a class term: '"Hot work" includes welding'. Its capital makes it no title."""
    verb = after[0].text if after else ""
    return verb == "include" or (verb == "includes" and bool(term[1:]) and term[-1].spelling.islower())


def _unquoted(marked: list[Token], sentence: str) -> list[Token]:
    """Removes quotation marks. A capitalised quotation becomes one token, a title; "boys' toys" gets its "'s"."""
    found: list[Token] = []
    at = 0
    while at < len(marked):
        token = marked[at]
        at += 1
        follows_word = sentence[token.offset - 1 : token.offset].isalnum()
        if token.spelling not in _QUOTES:
            found.append(token)
        elif follows_word and token.spelling in "'’" and sentence[token.offset - 1] in "sSxz":
            found.append(token._replace(text="'s"))
        elif not follows_word:
            closers = _CLOSERS.get(token.spelling, "")
            end = next((end for end in range(at, len(marked)) if marked[end].spelling in closers), at)
            inside = marked[at:end]
            is_whole = not found and all(later.text in _ENDS for later in marked[end + 1 :])
            if inside and _introduces_speech(found) and not CLOSED.isdisjoint(word.text for word in inside[1:]):
                found[-1:] = [*found[-1:] * (found[-1].text != ":"), Token(":", ":", token.offset)]
                del marked[end]
            elif inside and (verb := _defining_verb_length(found, inside, marked[end + 1 :])):
                found += [
                    *(word._replace(spelling=word.text) for word in inside),
                    Token(DEFINES, "means", marked[end + 1].offset),
                ]
                at = end + 1 + verb
            elif (
                inside
                and not is_whole
                and not inside[0].spelling[0].islower()
                and not _is_followed_by_include(inside, marked[end + 1 :])
            ):
                trailing = [inside.pop()] if inside[-1].text in ",." and len(inside) > 1 else []
                spelling = sentence[inside[0].offset : inside[-1].offset + len(inside[-1].spelling)]
                title = " ".join(word.text for word in inside if word.text not in "!?") or spelling
                found += [Token(title, spelling, inside[0].offset, quoted=True), *trailing]
                at = end + 1
            elif inside:
                del marked[end]
    return found
