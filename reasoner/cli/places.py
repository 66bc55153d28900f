"""Where a sentence stands, as a person or an editor would look for it."""

from bisect import bisect_right
from pathlib import Path

from reasoner.documents import theories, word
from reasoner.documents.document import Document


def file_of(path: str, included: str | None) -> str:
    """The name of a file that `path` includes, from the working folder; or that of `path` itself."""
    if included is None or included in theories.shipped():
        return included or path
    return str(Path(path).parent / included)


def place(path: str, included: str | None, line: int | None) -> str:
    return file_of(path, included) + f":{line}" * (line is not None)


def landmark(path: str, document: Document, included: str | None, line: int | None) -> str:
    """Word shows no line numbers, so this gives the clause's number and the heading above it. "" for other files."""
    if line is None or not word.is_word(file_of(path, included)) or included not in document.written:
        return ""
    lines, headings = document.written[included], document.marked_headings[included]
    clause = word.clause_of(lines[: bisect_right(lines, line, key=lambda written: written.number)])
    above = headings[: bisect_right(headings, line, key=lambda heading: heading.number or 0)]
    return " ".join([clause, *(f'under "{" ".join(heading.text.split())}"' for heading in above[-1:])]).strip()
