"""Tells the conclusions of an argument from its premises, by the words that mark them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from reasoner.documents.document import Document
from reasoner.english.reader import MOST_CHARACTERS, Line, parses

MARKERS = '"therefore", "so", "hence", "thus" or "it follows that"'
_ADVERB = r"(?:therefore|hence|thus(?!\ far)|consequently|ergo)\b"
_SO = r"so\b(?![-(]|\ (?:that|long|far|much|many|few|on|as|too|do|does|did)\b|\ (?:is|are|can|must)\ \w+\W*$)"
_OPENING = re.compile(
    rf"""(?:(?:and\ |but\ )?(?:
        ∴ | (?:conclusion|c)\ ?\d*: | it\ must\ be\ (?:the\ case\ |true\ )?that\b
        | {_ADVERB} | {_SO} | (?:as\ a\ result|in\ conclusion|accordingly|for\ this\ reason)(?=,)
        | (?:from\ (?:this|that|these),?\ )?(?:it|this|that|which|we)\ (?:(?:can|may|must|also|then|therefore|thus)\ )*
          (?:follows?(?:\ from\ (?:this|that|these))?|conclude|means|implies|shows|proves)(?:\ that\b|(?=:))
    )[,:]?\s*)+""",
    re.IGNORECASE | re.VERBOSE,
)
_BETWEEN_CLAUSES = re.compile(rf"(?:[,;]\ (?:and\ )?|\ and\ |\ [-–—]+\ )(?={_ADVERB}|{_SO}|it\ follows|which\ means)")
_INSIDE_A_CLAUSE = re.compile(rf",\ {_ADVERB},|\ {_ADVERB}")
_LABEL = re.compile(r"C\d+")
_REASON = re.compile(r"(?:since|because|given that) ", re.IGNORECASE)
_QUOTED = re.compile(r'"[^"]*"|“[^”]*”')


class Part(NamedTuple):
    """A sentence or a clause. `line` holds it without the words that mark a conclusion."""

    line: Line
    is_conclusion: bool


def parts(document: Document) -> list[Part]:
    """In the order of the text. A conclusion with no full stop may have been taken for a heading."""
    lines = list(document.sentences)
    for heading in document.headings:
        if (marker := _OPENING.match(heading.text)) and (
            heading.text[marker.end() :] or marker[0].lower() != "conclusion:"
        ):
            later = (at for at, line in enumerate(lines) if _is_after(line, heading))
            lines.insert(next(later, len(lines)), heading)
    found: list[Part] = []
    is_marked = False  # by a line that holds nothing else
    for line in lines:
        marker = _OPENING.match(line.text[:MOST_CHARACTERS])
        rest = line.text[marker.end() if marker else 0 :]
        if rest.strip(" .:"):
            found += _clauses(
                line._replace(text=_capitalised(rest)) if marker else line,
                is_marked or bool(marker or _LABEL.fullmatch(line.label)),
            )
        is_marked = not rest.strip(" .:")
    return found


def _is_after(line: Line, other: Line) -> bool:
    return line.source == other.source and (line.number or 0) > (other.number or 0)


def _capitalised(text: str) -> str:
    """A formula keeps its case."""
    return text[0].upper() + text[1:] if re.fullmatch(r"[a-z]+[ ,'-].*[.!]", text, re.DOTALL) else text


def _clauses(line: Line, is_conclusion: bool) -> Iterator[Part]:
    """In "Jo is a poet, so she sings", the second half is drawn from the first."""
    text = " ".join(line.text.split())
    unquoted = _QUOTED.sub(lambda quoted: "_" * len(quoted[0]), text[:MOST_CHARACTERS])
    for joint in _BETWEEN_CLAUSES.finditer(unquoted):
        start = reason.end() if (reason := _REASON.match(text)) else 0
        before, marker = text[start : joint.start()], _OPENING.match(text, joint.end())
        if marker and (after := text[marker.end() :]) and parses(f"{before}."):
            yield Part(line._replace(text=_capitalised(f"{before}.")), is_conclusion)
            # What has no subject of its own is checked together with the first half.
            yield from _clauses(
                line._replace(text=_capitalised(after) if parses(after) else f"{before} and {after}"), True
            )
            return
    if adverb := _INSIDE_A_CLAUSE.search(unquoted):
        yield Part(line._replace(text=text[: adverb.start()] + text[adverb.end() :]), True)
    else:
        yield Part(line, is_conclusion)
