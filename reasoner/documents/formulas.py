"""Finds the formulas of a text: all its lines if it is in logic, and otherwise those that have the shape of one."""

# ruff: noqa: RUF001

import re
from collections.abc import Iterable

from reasoner.documents.document import Document, TextLine
from reasoner.documents.lists import MARKER, TextEntry, add_entries
from reasoner.english.notation.lines import FormulaLine, could_be_heading, has_signs, looks_like_formula
from reasoner.logic.notation.parsing import MOST_CHARACTERS
from reasoner.session import Session

_NUMBER = re.compile(r"\s*(?:\d{1,4}[.)]|\(\d{1,4}\))\s")
_CONNECTIVE = r"(?:[∧∨⊕→↔&|]|<?[-=]>|\b(?:and|or|xor|implies|iff)\b)"
_GOES_ON = re.compile(_CONNECTIVE)
_BREAKS_OFF = re.compile(rf"{_CONNECTIVE}$")
_FINISHED = re.compile(r"""(?:^|[.!?;:]["”’')*_]*)\s*$""")


def split(lines: Iterable[TextLine], source: str | None) -> list[FormulaLine]:
    """One to a line. An indented line goes on with the last, if that is unfinished or this begins with a connective."""
    found: list[tuple[list[str], int]] = []
    margin = unclosed = 0
    for line in lines:
        text = line.text.partition("#")[0].rstrip().lstrip("\ufeff")
        if not (bare := text.lstrip()):
            continue
        indent = len(text) - len(bare)
        if (
            found
            and indent > margin
            and (unclosed or _GOES_ON.match(bare) or _BREAKS_OFF.search(found[-1][0][-1][-9:]))
        ):
            found[-1][0].append(bare)
        else:
            numbered = _NUMBER.match(bare)
            found.append(([bare[numbered.end() :].lstrip() if numbered else bare], line.number))
            margin, unclosed, bare = indent, 0, found[-1][0][0]
        unclosed = max(0, unclosed + sum(map(bare.count, "([")) - sum(map(bare.count, ")]")))
    return [FormulaLine(" ".join(parts), number, source) for parts, number in found]


def among_sentences(line: TextLine, above: str, source: str | None, *, is_item: bool) -> FormulaLine | None:
    """The formula on a line of English text, if it is one, without its bullet, comment and backquotes.

    `above` is the line before, since the end of a wrapped sentence can look like a formula.
    """
    if not has_signs(line.text):
        return None
    marker = MARKER.match(line.text[:MOST_CHARACTERS])
    text = line.text[marker.end() if marker else 0 :].partition(" #")[0].strip().strip("`$")
    if text.startswith("#") or "<!--" in text or not looks_like_formula(text):
        return None
    is_wrapped = not (marker or _FINISHED.search(above[-20:])) and text.endswith(".") and text.count("(") == 1
    return None if is_wrapped or (could_be_heading(text) and not is_item) else FormulaLine(text, line.number, source)


def add_among_formulas(entries: list[TextEntry], document: Document, session: Session) -> None:
    """Adds the entries to a document that already has its formulas, and sorts the two together by line."""
    formulas, document.sentences = document.sentences, []
    add_entries(entries, document, session)
    if formulas:
        document.sentences = sorted([*document.sentences, *formulas], key=lambda line: line.number or 0)
