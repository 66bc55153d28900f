"""Finds the sentences in a text as people type it: wrapped, bulleted, numbered, with headings and comments."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from reasoner.english.reader import MOST_CHARACTERS, Line, parses
from reasoner.english.words import CLOSED, TITLES

_COMMENT = re.compile(r"(?:^|\s)#(?!\d).*")
_MARKER = re.compile(
    r"""\s*(?:
        [-*+>–—]\s | [•◦▪▫‣·●○■□➢✓\uf000-\uf8ff] | o\t | \[[ xX]?\]\s
        | \(?(?:\d{1,3}(?:\.\d{1,3})*|[a-zA-Z]|[ivx]+|[IVX]+)\)\s
        | (?:\d{1,3}(?:\.\d{1,3})*|[a-z]|[ivx]+|[IVX]{2,})\.\s
        | (?i:rule|clause|article|premise|fact|p|r|§)\ ?\d+(?:\.\d+)*[.:)]\s
        | \d{1,3}(?:\.\d{1,3})*\t
        | \d{1,3}(?:\.\d{1,3})+\s+(?!(?i:percent|per\ cent|million|billion|thousand|in|out)\b)(?=[^\W\d])
    )\s*""",
    re.VERBOSE,
)
_RULE = re.compile(r"\s*(?:[-=_*~]\s*){3,200}|\s*```.*")
_MARKDOWN_HEADING = re.compile(r"\s*##+\s+(.*)")
_SECTION = re.compile(r"(?:section|part|chapter|appendix|article|version|title)\b.*[\d:]", re.IGNORECASE)
_STOP = re.compile(r"""[.!?]["”’')*_]*\s+""")
_TITLE = re.compile(rf"\b(?:{TITLES})\.$", re.IGNORECASE)
_ABBREVIATION = re.compile(r"(?:\b[^\W\d_]|\b(?:inc|ltd|etc|vs|no))\.$", re.IGNORECASE)
_FINISHED = re.compile(r"""[.!?;]["”’')*_]*$""")
_LINK = re.compile(r"\[([^\[\]]{1,200})\]\([^()\s]{1,500}\)")
_IN_TITLES = frozenset({"the", "a", "an", "of", "and", "for", "to", "in", "on", "about", "our", "with"})
_OPENERS = frozenset({"every", "all", "each", "no", "some", "most", "many", "few", "there"})
_MOST_MARKERS = 8  # bullets and clause numbers before one sentence
_LONGEST_HEADING = 10
_MOST_JOINED = 12  # lines or abbreviations inside one sentence


class _Piece(NamedTuple):
    """Text up to a line end or a full stop."""

    text: str
    number: int
    whole_line: bool


class Document(NamedTuple):
    sentences: list[Line]
    headings: list[Line]


def split(text: str, source: str | None = None) -> Document:
    document = Document([], [])
    run: list[_Piece] = []  # pieces with no certain end of sentence between them

    def close() -> None:
        for line, is_heading in _resolve(run, source):
            (document.headings if is_heading else document.sentences).append(line)
        run.clear()

    for number, line in enumerate(re.split(r"\r\n|[\n\r\u2028\u2029\x0b\x0c]", text), 1):
        if "#" in line:
            if heading := _MARKDOWN_HEADING.match(line):
                close()
                document.headings.append(Line(heading[1].strip(), number, source))
            line = _COMMENT.sub("", line)
        for _ in range(_MOST_MARKERS):
            if not (marker := _MARKER.match(line)):
                break
            if run and run[-1].text[-1].isalpha() and marker[0].strip()[0].isdigit() and _continues(run, marker[0]):
                break  # "... is over" / "50. Every ..." is a wrapped line, not a clause number
            close()
            line = line[marker.end() :]
        line = line.strip().strip("\ufeff\u200b")
        if not line or _RULE.fullmatch(line):
            close()
            continue
        *finished, last = _cut(_LINK.sub(r"\1", line) if "](" in line else line)
        for piece in (*finished, last):
            run.append(_Piece(piece, number, not finished))
            if piece[-1] in ":;" or (_FINISHED.search(piece) and not _ABBREVIATION.search(piece)):
                close()
    close()
    return document


def _continues(run: list[_Piece], marker: str) -> bool:
    so_far = " ".join(piece.text for piece in run[-_MOST_JOINED:])
    return so_far.rpartition(" ")[2] in CLOSED and parses(f"{so_far} {marker}")


def _cut(line: str) -> list[str]:
    pieces, start = [], 0
    for stop in _STOP.finditer(line):
        if not _TITLE.search(line, max(start, stop.start() - 5), stop.start() + 1):
            pieces.append(line[start : stop.end()].strip())
            start = stop.end()
    return [*pieces, line[start:]]


def _resolve(run: list[_Piece], source: str | None) -> Iterator[tuple[Line, bool]]:
    """Cut a run into the most sentences that can be read, leaving as little as possible unread."""
    if len(run) == 1 and run[0].text[-1] == ".":
        yield Line(run[0].text, run[0].number, source), False
        return
    # For each start: words unread, headings, minus sentences, and then where the first item ends and what it is.
    best: dict[int, tuple[int, int, int, int, bool]] = {len(run): (0, 0, 0, 0, False)}
    for start in reversed(range(len(run))):
        options = []
        for end in range(start + 1, min(start + _MOST_JOINED, len(run)) + 1):
            text = " ".join(piece.text for piece in run[start:end])
            unread, headings, sentences, *_ = best[end]
            if end > start + 1 and _stands_alone(run[end - 2], run[end - 1]):
                break
            if end < len(run) and _runs_on(run[start], run[end]):
                continue
            if end == start + 1 and _is_heading(run[start]):
                options.append((unread, headings, sentences - 1, end, True))
            elif parses(text):
                options.append((unread, headings, sentences - 1, end, False))
                if end == start + 1 and not unread:
                    break
            elif end == start + 1 and _could_be_heading(run[start]):
                options.append((unread, headings + 1, sentences, end, True))
            else:
                options.append((unread + len(text.split()), headings, sentences + 1, end, False))
        best[start] = min(options, default=(len(run), 0, 0, len(run), False))
    start = 0
    while start < len(run):
        *_, end, is_heading = best[start]
        yield Line(" ".join(piece.text for piece in run[start:end]), run[start].number, source), is_heading
        start = end


def _runs_on(first: _Piece, following: _Piece) -> bool:
    """Where sentences begin with a capital, a line that begins without one goes on with the last."""
    first_word = following.text.partition(" ")[0]
    if first_word in ("and", "but", "or"):
        return True
    return first.text[0].isupper() and first_word.islower() and first_word not in _OPENERS


def _stands_alone(before: _Piece, piece: _Piece) -> bool:
    """A new line that is a sentence by itself is not glued to a faulty one, unless that plainly breaks off."""
    last_word = before.text.rpartition(" ")[2].casefold()
    if before.number == piece.number or last_word in CLOSED or last_word[-1] in ",." or _runs_on(before, piece):
        return False
    return (piece.text[0].isupper() or not _FINISHED.search(piece.text)) and parses(piece.text)


def _could_be_heading(piece: _Piece) -> bool:
    """Only a line with no logic in it may be set aside, so that a mistyped premise is still an error."""
    if len(piece.text) > MOST_CHARACTERS:
        return False
    words = re.findall(r"[\w'’]+", piece.text.casefold())
    if not piece.whole_line or _FINISHED.search(piece.text) or len(words) > _LONGEST_HEADING:
        return False
    return bool(_SECTION.match(piece.text) and ":" in piece.text) or CLOSED.isdisjoint(set(words) - _IN_TITLES)


def _is_heading(piece: _Piece) -> bool:
    """Headings that might pass for a sentence."""
    return _could_be_heading(piece) and (
        piece.text.rstrip("*_").endswith(":")
        or bool(_SECTION.match(piece.text) and (":" in piece.text or piece.text.istitle()))
    )
