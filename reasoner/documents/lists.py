"""Bullets and clause numbers, and the items that are no sentence without the line that leads in to them."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from reasoner.documents import exceptions
from reasoner.documents.document import Document, Passage, TextLine
from reasoner.documents.lead_ins import completed
from reasoner.english.lexicon.tokens import CLOSED
from reasoner.english.reader import Line, parses
from reasoner.session import Session

MARKER = re.compile(
    r"""\s*(?:
        [-*+>–—]\s | [•◦▪▫‣·●○■□➢✓\uf000-\uf8ff] | o\t | \[[ xX]?\]\s
        | \(?(?:\d{1,3}(?:\.\d{1,3})*|[a-zA-Z]|[ivx]+|[IVX]+)\)\s
        | (?:\d{1,3}(?:\.\d{1,3})*|[a-z](?!\.\ [a-z]\.)|[ivx]+|[IVX]{2,})\.\s
        | (?i:rule|clause|article|regulation|reg\.|art\.|premise|fact|p|r|§)\ ?\d+(?:\.\d+)*[.:)]\s
        | \d{1,3}(?:\.\d{1,3})*\t
        | \d{1,3}(?:\.\d{1,3})+\s+(?!(?i:percent|per\ cent|million|billion|thousand|out)\b|in\b|(?i:in\ \d))
          (?=[^\W\d]|["“])
    )\s*""",
    re.VERBOSE,
)
_POINTS_AHEAD = re.compile(r"(?!.*\b(?:if|unless|when|except)\b).*\b(?:following|as follows|below|like this)\b.*:")
_NAME = re.compile(r"(?:[^\W\d_][\w'’.-]* ){0,3}[^\W\d_][\w'’-]*(?<![sS])")


class TextEntry(NamedTuple):
    """A sentence or a heading. `level` is the same for the items of one list, and empty outside a list."""

    line: Line
    is_heading: bool
    level: str = ""
    mark: str = ""  # its clause number


def level_of(line: TextLine, markers: str) -> str:
    """The indentation, and the shape of the marker: "1.1" and "2.7" are alike, but not "(A)" and "(i)"."""
    indentation = len(line.text) - len(line.text.lstrip())
    shape = re.sub(r"[^\W_]+", "0", "".join(markers.split()))
    return " " * indentation + shape + "A" * markers.isupper()


def add_entries(entries: list[TextEntry], document: Document, session: Session) -> None:
    """Adds each entry to the document as a sentence, a heading or an unread passage, joining items to lead-ins."""
    entries = list(_with_unmarked_lists(entries))
    titles = {line.text.casefold() for line in document.headings} | {
        entry.line.text.casefold() for entry in entries if entry.is_heading and not entry.level
    }
    titles |= {MARKER.sub("", title, count=1) for title in titles if MARKER.match(title)}
    groups = [list(group) for _, group in groupby(entries, key=lambda entry: entry.level)]
    lead_ins: dict[str, Line] = {}  # of the lists that are still open, by level
    lists: dict[int, int] = {}
    for at, group in enumerate(groups):
        session.check()
        following = groups[at + 1][0] if at + 1 < len(groups) else None
        before = groups[at - 1][-1] if at else None
        lead_in = before.line.text[:-1].strip() if before and before.line.text.endswith(":") else ""
        is_completed = before and [line.number for line in document.sentences[-1:]] == [before.line.number]
        level = group[0].level
        filed = document.headings if before and before.is_heading and not is_completed else document.sentences
        if lead_in and filed and before and filed[-1].number == before.line.number:
            lead_ins[level] = filed[-1]
        if level in lead_ins and level and (whole := completed(lead_ins[level], [entry.line for entry in group])):
            filed[-1:] = [line for line in filed[-1:] if line is not lead_ins[level]]
            document.sentences += whole
            head = lead_ins[level].number or 0
            lists |= {line.number or 0: lists.get(head, head) for line in whole}
            lead_ins = lead_ins if whole[-1].text.endswith(":") else _enclosing_lead_ins(group[0], lead_ins, following)
            continue
        lead_ins = {}
        for position, entry in enumerate(group):
            if (
                not entry.is_heading
                and _POINTS_AHEAD.fullmatch(entry.line.text)
                and not _is_followed_by_items(groups, at, entry)
            ):
                document.headings.append(entry.line)
            elif not entry.is_heading:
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
    marks = {entry.line.number or 0: entry.mark for entry in entries if entry.mark}
    document.sentences[:] = exceptions.with_cited_labels(
        exceptions.joined(document.sentences, lists, marks), lists, marks
    )


def _is_followed_by_items(groups: list[list[TextEntry]], at: int, entry: TextEntry) -> bool:
    return entry is groups[at][-1] and (at + 1 == len(groups) or bool(groups[at + 1][0].level))


def _enclosing_lead_ins(item: TextEntry, lead_ins: dict[str, Line], following: TextEntry | None) -> dict[str, Line]:
    """The lead-ins that stay open when the item's list ends: those of outer lists, if another item follows."""
    return {level: line for level, line in lead_ins.items() if level != item.level and following and following.level}


def _leave_unread(line: Line, kind: str, document: Document) -> None:
    document.unread.append(Passage(line.text, line.number or 0, kind, line.source))


def _with_unmarked_lists(entries: list[TextEntry]) -> Iterator[TextEntry]:
    """Two or more short lines under one that ends in a colon are a list, even without bullets."""
    after_colon = False
    runs = groupby(entries, lambda entry: entry.is_heading and not entry.level and entry.line.text[-1] != ":")
    for is_short, run in runs:
        listed = list(run)
        is_list = is_short and after_colon and len(listed) > 1
        yield from (entry._replace(level="-") for entry in listed) if is_list else listed
        after_colon = listed[-1].line.text.endswith(":")


def _neighbours(group: list[TextEntry], position: int) -> list[TextEntry]:
    return [*group[max(0, position - 1) : position], *group[position + 1 : position + 2]]


def _is_row(group: list[TextEntry], position: int) -> bool:
    """Whether it is a row of a table that is not Markdown, such as one pasted from a spreadsheet."""
    text, others = (
        group[position].line.text,
        [neighbour.line.text for neighbour in _neighbours(group, position) if neighbour.is_heading],
    )
    return text.startswith("|") or any(mark in text and mark in other for mark in "|\t" for other in others)


def _is_item(group: list[TextEntry], position: int, following: TextEntry | None) -> bool:
    """Whether it is a list item. A lone numbered line is a heading instead, as is a bullet with a list under it."""
    entry = group[position]
    if not entry.level or entry.line.text.endswith(":"):
        return False
    if position == len(group) - 1 and following and _indentation(following) > _indentation(entry):
        return False
    is_last = position == len(group) - 1 and following is None
    return "0" not in entry.level or is_last or any(neighbour.is_heading for neighbour in _neighbours(group, position))


def _indentation(entry: TextEntry) -> int:
    return len(entry.level) - len(entry.level.lstrip())


def _membership(item: str, lead_in: str) -> str | None:
    """ "Managers:" and "Ola" say that Ola is one of the managers."""
    words = lead_in.casefold().removeprefix("the ").removeprefix("our ").split()
    if not (words and words[-1].endswith("s") and CLOSED.isdisjoint(words) and item.istitle()):
        return None
    sentence = f"{item} is one of the {' '.join(words)}."
    return sentence if _NAME.fullmatch(item) and parses(sentence) else None
