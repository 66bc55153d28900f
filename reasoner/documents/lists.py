"""Bullets and clause numbers, and the items that are no sentence without the line that leads in to them."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from reasoner.documents.document import Document, Passage, TextLine
from reasoner.english.lexicon.tokens import CLOSED
from reasoner.english.reader import MOST_CHARACTERS, Line, parses
from reasoner.session import Session

MARKER = re.compile(
    r"""\s*(?:
        [-*+>–—]\s | [•◦▪▫‣·●○■□➢✓\uf000-\uf8ff] | o\t | \[[ xX]?\]\s
        | \(?(?:\d{1,3}(?:\.\d{1,3})*|[a-zA-Z]|[ivx]+|[IVX]+)\)\s
        | (?:\d{1,3}(?:\.\d{1,3})*|[a-z](?!\.\ [a-z]\.)|[ivx]+|[IVX]{2,})\.\s
        | (?i:rule|clause|article|premise|fact|p|r|§)\ ?\d+(?:\.\d+)*[.:)]\s
        | \d{1,3}(?:\.\d{1,3})*\t
        | \d{1,3}(?:\.\d{1,3})+\s+(?!(?i:percent|per\ cent|million|billion|thousand|in|out)\b)(?=[^\W\d])
    )\s*""",
    re.VERBOSE,
)
_MODAL = re.compile(r"\b(?:must|shall|should|may|can|(?P<negative>cannot|(?:must|shall|should|may) not))$")
_TAIL = re.compile(r"[.;,]?(?: (?P<conjunction>and|or|and/or|nor))?$")
_NAME = re.compile(r"(?:[^\W\d_][\w'’.-]* ){0,3}[^\W\d_][\w'’-]*(?<![sS])")


class Entry(NamedTuple):
    """A sentence or a heading. `level` is the same for the items of one list, and empty outside a list."""

    line: Line
    is_heading: bool
    level: str = ""


def level_of(line: TextLine, markers: str) -> str:
    """The indentation, and the shape of the marker: "1.1" and "2.7" are alike."""
    indentation = len(line.text) - len(line.text.lstrip())
    return " " * indentation + re.sub(r"[^\W_]+", "0", "".join(markers.split()))


def file_entries(entries: list[Entry], document: Document, session: Session) -> None:
    """Puts each into the document. Items are never passed off as headings."""
    entries = list(_with_unmarked_lists(entries))
    titles = {line.text.casefold() for line in document.headings} | {
        entry.line.text.casefold() for entry in entries if entry.is_heading and not entry.level
    }
    titles |= {MARKER.sub("", title, count=1) for title in titles if MARKER.match(title)}
    groups = [list(group) for _, group in groupby(entries, key=lambda entry: entry.level)]
    for at, group in enumerate(groups):
        session.check()
        following = groups[at + 1][0] if at + 1 < len(groups) else None
        before = groups[at - 1][-1] if at else None
        lead_in = before.line.text[:-1].strip() if before and before.line.text.endswith(":") else ""
        if group[0].level and before and not before.is_heading and (whole := _completed(lead_in, group)):
            document.sentences[-1:] = whole
            continue
        for position, entry in enumerate(group):
            if not entry.is_heading:
                document.sentences.append(entry.line)
            elif _is_row(group, position):
                _leave_unread(entry.line, "a table row", document)
            elif not _is_item(group, position, following) or entry.line.text.casefold() in titles:
                document.headings.append(entry.line)
            elif member := _membership(entry.line.text, lead_in):
                document.sentences.append(entry.line._replace(text=member))
            else:
                _leave_unread(entry.line, "a list item", document)
            session.check()


def _leave_unread(line: Line, kind: str, document: Document) -> None:
    document.unread.append(Passage(line.text, line.number or 0, kind, line.source))


def _with_unmarked_lists(entries: list[Entry]) -> Iterator[Entry]:
    """Two or more short lines under one that ends in a colon are a list, even without bullets."""
    after_colon = False
    for is_short, run in groupby(entries, lambda one: one.is_heading and not one.level and one.line.text[-1] != ":"):
        listed = list(run)
        is_list = is_short and after_colon and len(listed) > 1
        yield from (entry._replace(level="-") for entry in listed) if is_list else listed
        after_colon = listed[-1].line.text.endswith(":")


def _neighbours(group: list[Entry], position: int) -> list[Entry]:
    return [*group[max(0, position - 1) : position], *group[position + 1 : position + 2]]


def _is_row(group: list[Entry], position: int) -> bool:
    """Of a table that is no Markdown, such as one pasted from a spreadsheet."""
    text, others = group[position].line.text, [one.line.text for one in _neighbours(group, position) if one.is_heading]
    return text.startswith("|") or any(mark in text and mark in other for mark in "|\t" for other in others)


def _is_item(group: list[Entry], position: int, following: Entry | None) -> bool:
    """A numbered line on its own is the heading of a section, and so is a bullet with a list under it."""
    entry = group[position]
    if not entry.level or entry.line.text.endswith(":"):
        return False
    if position == len(group) - 1 and following and _indentation(following) > _indentation(entry):
        return False
    is_last = position == len(group) - 1 and following is None
    return "0" not in entry.level or is_last or any(one.is_heading for one in _neighbours(group, position))


def _indentation(entry: Entry) -> int:
    return len(entry.level) - len(entry.level.lstrip())


def _membership(item: str, lead_in: str) -> str | None:
    """ "Managers:" and "Ola" say that Ola is one of the managers."""
    words = lead_in.casefold().removeprefix("the ").removeprefix("our ").split()
    if not (words and words[-1].endswith("s") and CLOSED.isdisjoint(words) and item.istitle()):
        return None
    sentence = f"{item} is one of the {' '.join(words)}."
    return sentence if _NAME.fullmatch(item) and parses(sentence) else None


def _completed(lead_in: str, items: list[Entry]) -> list[Line] | None:
    """ "Staff must:" holds of each item, unless "or" offers a choice, or "and" forbids only the combination."""
    if not (modal := _MODAL.search(lead_in)) or any(len(one.line.text) > MOST_CHARACTERS for one in items):
        return None
    tails = [_TAIL.search(item.line.text) for item in items]
    conjunctions = {tail["conjunction"] for tail in tails if tail} - {None}
    is_negative = modal["negative"] or re.search(r"\b(?:no|nobody|none|neither|never)\b", lead_in, re.IGNORECASE)
    if not conjunctions <= ({"or", "nor"} if is_negative else {"and"}):
        return None
    whole: list[Line] = []
    for (line, *_), tail in zip(items, tails, strict=True):
        is_further_sentence = whole and whole[-1].number == line.number
        said = f"{lead_in} {_uncapitalised(line.text[: tail.start() if tail else None])}."
        whole.append(line if is_further_sentence else line._replace(text=said))
    return whole


def _uncapitalised(text: str) -> str:
    return text[:1].lower() + text[1:] if text[1:2].islower() else text
