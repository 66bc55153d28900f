"""Makes sentences of a lead-in and the items of its list."""

import re
from collections.abc import Sequence

from reasoner.english.reader import MOST_CHARACTERS, Line, parses

_FOLLOWING = re.compile(
    r""",?\ as\ follows$
    | \ (?:do\ )?(?:(?P<share>all|both|each|any|either|one|at\ least\ one|one\ or\ more)\ of\ )?
      the\ following(?:\ [a-z]+)??
      (?:\ (?:appl(?:y|ies)|holds?|(?:is|are)\ (?:true|met|satisfied)))?$
    | ,?\ (?:but\ (?:is|are)\ not\ limited\ to|without\ limitation),?$
    """,
    re.VERBOSE,
)
_FOLLOWING_INSIDE = re.compile(  # "must not put any of the following in a bag"
    r" (?:(?P<share>all|each|any) of )?the following(?: [a-z]+s)?(?= (?:in|into|on|onto|to|at|from|with|during) [^,]+$)"
)
_LINK = re.compile(r"\b(?:(?P<necessary>only (?:if|when|where)|unless)|if|when|where|provided(?: that)?)$")
_NEGATIVE = re.compile(r"\b(?:not|cannot|no|nobody|none|neither|never|prohibited|forbidden)\b|n['’]t\b", re.IGNORECASE)
_CHOICE = re.compile(r"\b(?:may|can|allowed to|permitted to|includes?)\b")
_MODAL = re.compile(r"\b(?:must|shall|should|may|can|cannot|to)(?: not)?$")
_ADVERBIAL = re.compile(r"(.*\b(?:must|shall|may)(?: not)?), ([^,]+),?")  # "No one shall, in the park:"
_TAIL = re.compile(r"[.;,]?(?: (?P<conjunction>and|or|and/or|nor))?$")
_MOST_JOINED = 12


def completed(lead_in: Line, items: Sequence[Line]) -> list[Line] | None:
    """The lead-in joined to each item, or to all at once where that means something else. None if they do not fit."""
    firsts = [item for at, item in enumerate(items) if not at or items[at - 1].number != item.number]
    if len(lead_in.text) > MOST_CHARACTERS or any(len(item.text) > MOST_CHARACTERS for item in items):
        return None
    words, share = lead_in.text.removesuffix(":").strip(), None
    adverbial = ""
    if following := _FOLLOWING.search(words) or _FOLLOWING_INSIDE.search(words):
        words, share, adverbial = words[: following.start()], following["share"], words[following.end() :]
    words, adverbial = (found[1], f" {found[2]}") if (found := _ADVERBIAL.fullmatch(words)) else (words, adverbial)
    tails = [tail for item in firsts if (tail := _TAIL.search(item.text))]
    parts = [_uncapitalised(item.text[: tail.start()]) + adverbial for item, tail in zip(firsts, tails, strict=True)]
    said = {"and" if tail["conjunction"] == "and" else "or" for tail in tails if tail["conjunction"]}
    said = said or ({"and" if share in ("all", "both", "each") else "or"} if share else set())
    link = _LINK.search(words)
    if len(said) > 1 or not (link or _MODAL.search(words) or _completes(words, firsts[0].text, parts[0])):
        return None
    # If no "and" or "or" joins the items, choose the one that makes the weaker rule.
    if link:
        conjunction = said.pop() if said else "or" if link["necessary"] else "and"
        holds_of_each = (conjunction == "and") == bool(link["necessary"])
    else:
        is_negative = bool(_NEGATIVE.search(words.rpartition(" who ")[2]))
        conjunction = said.pop() if said else "or" if is_negative else "and"
        holds_of_each = (conjunction == "or") if is_negative else conjunction == "and" or bool(_CHOICE.search(words))
    if holds_of_each or len(parts) == 1:
        whole = {
            id(item): f"{words} {part}{'.' * (part[-1:] != ':')}" for item, part in zip(firsts, parts, strict=True)
        }
        return [item._replace(text=whole.get(id(item), item.text), label=item.label or lead_in.label) for item in items]
    if len(parts) > _MOST_JOINED or any(part.endswith(":") for part in parts):
        return None
    joined = f", {conjunction} ".join(parts) if link else f" {conjunction} ".join(parts)
    return [lead_in._replace(text=f"{words} {joined}."), *(item for item in items if item not in firsts)]


def _completes(words: str, item: str, part: str) -> bool:
    is_sentence = item[0].isupper() and parses(item) and item.endswith(".")
    return " " in words and not is_sentence and (part.endswith(":") or parses(f"{words} {part}."))


def _uncapitalised(text: str) -> str:
    words = text.split()
    is_name = len(words) > 1 and words[1].istitle()
    return (
        text[:1].lower() + text[1:]
        if text[1:2] in " abcdefghijklmnopqrstuvwxyz" and not is_name and words[:1] != ["I"]
        else text
    )
