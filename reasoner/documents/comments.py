"""Tells a "#" that starts a comment from one in a sentence: "#ops", "C#", "item #4", "the # of seats"."""

import re
from typing import NamedTuple

from reasoner.english.lexicon.tokens import CLOSED
from reasoner.english.reader import MOST_CHARACTERS, parses
from reasoner.session import Session

# The first two alternatives skip HTML comments and code spans, which the Markdown parser handles.
_HASH = re.compile(r"<!--.{0,2000}?-->|`[^`]{1,200}`|(?P<hash>(?<!\S)#(?!\d))")
_ENDED = re.compile(r"""[.!?;:]["”’')*_]*(?:\s*<!--.*-->)?$|-->$""")
_STOP = re.compile(r"""\w[.!?]["”’')*_]*(?:\s|$)""")
_TAG = re.compile(r"#[^\W\d_]")
_GOES_ON = re.compile(r"#[\w-]+,? (?:or|and|but|nor|unless|if|only|when|except)\b", re.IGNORECASE)
_TAKES_A_TAG = re.compile(r"(?<!\ba )(?<!\ban )\b(?:channel|tag|hashtag|label|colou?r|room)$", re.IGNORECASE)
_NUMBER_SIGN = re.compile(r"\b(?:a|the|no|any|every) # \w|\w # \d", re.IGNORECASE)


class Uncommented(NamedTuple):
    """A line without its comment. `doubtful` is the comment, if it might have been meant as text."""

    text: str
    doubtful: str = ""


def without_comment(line: str, unfinished: str, session: Session, *, is_item: bool) -> Uncommented:
    """`unfinished` is a sentence that the line above left open. In an item of a list, what is doubtful is text."""
    for found in _HASH.finditer(line):
        session.check()
        if not found["hash"]:
            continue
        at = found.start()
        before, after = line[max(0, at - MOST_CHARACTERS) : at], line[at : at + MOST_CHARACTERS]
        words = before.rstrip()
        if not re.search(r"[^\W\d_]", words) or _ENDED.search(words):
            could_be_sentence = bool(_TAG.match(after) and after[1].islower() and _STOP.search(after))
            is_bulleted = bool(words) and not _ENDED.search(words)
            continues = not words and _continues(unfinished, after)
            if not continues and not (could_be_sentence and (is_item or is_bulleted)):
                return Uncommented(line[:at], line[at:] * could_be_sentence)
        elif before.endswith(("  ", "\t")):
            return Uncommented(line[:at])
        elif not _TAG.match(after):
            if not (_NUMBER_SIGN.search(before[-8:] + after[:3]) and _STOP.search(after)):
                return Uncommented(line[:at])
        elif not is_item and not _is_in_sentence(f"{unfinished} {words}".strip(), after):
            return Uncommented(line[:at], line[at:])
    return Uncommented(line)


def _breaks_off(words: str) -> bool:
    return words.endswith(",") or words.rpartition(" ")[2].casefold() in CLOSED


def _continues(unfinished: str, line: str) -> bool:
    """Whether a line that begins with a tag is the rest of a wrapped sentence."""
    if not unfinished or not _TAG.match(line) or not line[1].islower():
        return False
    is_heading = CLOSED.isdisjoint(unfinished.casefold().split()) and not _TAKES_A_TAG.search(unfinished)
    return not is_heading and bool(_STOP.search(line)) and (_breaks_off(unfinished) or not unfinished.islower())


def _is_in_sentence(words: str, rest: str) -> bool:
    """Whether the tag that begins `rest` belongs to the sentence that `words` begins.

    It is a comment only where the line has no full stops and the words before it are a whole sentence.
    """
    has_stops = bool(_STOP.search(rest) and not words.islower()) or bool(_STOP.search(words))
    if has_stops or _breaks_off(words) or _GOES_ON.match(rest) or _TAKES_A_TAG.search(words):
        return True
    return not parses(re.sub(r"^[\W\d]+", "", words))
