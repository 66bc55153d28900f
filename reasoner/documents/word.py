"""A Word document as Markdown, so that its lists and tables are read like any others. python-docx opens the file."""

import re
import zlib
from collections.abc import Iterator, Sequence
from itertools import groupby
from math import inf
from os import PathLike
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile

from reasoner import extras
from reasoner.documents.document import TextLine
from reasoner.documents.lists import MARKER
from reasoner.documents.word_styles import Numbering, Styles, children, value
from reasoner.errors import BadInput
from reasoner.session import Session

_LABEL = re.compile(r"[A-Z]{1,8}(?:[-_.][A-Z]{1,8})*[-_. ]?\d[\d.-]*")  # "REQ-12", where Word counts them
_NUMBERED = re.compile(r"( *)(?:- )?(\S{1,12})\t")
_MARKDOWN = re.compile(r"[\\`*_\[\]<>&~|={]")
_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_NO_TEXT = ("oMath", "sym")  # an equation, and a character from a symbol font: either could be a limit
_EMPHASIS = re.compile("\x01(\\s*)([^\x01\x02]*?)(\\s*)\x02")
_NOTE = re.compile("\x03([^\x04]*)\x04")
_NOTE_IN_SENTENCE = re.compile(
    r"(?P<stop>[.!?][\"”’)]*)?\x03(?P<note>[^\x04]*)\x04(?(stop)|(?P<rest>[^\x03]*?[.!?])(?=\s+[A-Z]|\s*$))"
)
# What is kept twice for older programs, moved away, or deleted, with changes tracked.
_STALE = """//mc:Fallback | //w:moveFrom | //w:del | //w:tr[w:trPr/w:del]
    | //w:p[w:pPr/w:rPr[w:del or w:moveFrom]][not(.//w:t[not(ancestor::w:moveFrom)])]"""
# python-docx does not validate a file, so damage shows as whatever goes wrong next.
_DAMAGE = AttributeError, BadZipFile, EOFError, KeyError, RuntimeError, SyntaxError, TypeError, ValueError, zlib.error


def is_word(path: str | PathLike[str]) -> bool:
    return Path(path).suffix.lower() == ".docx"


def clause_of(lines: Sequence[TextLine]) -> str:
    """The number of the last of these lines from `as_markdown`, as one would cite it: "2.2(a)". "" if it has none."""
    number, depth = "", inf
    for line in filter(lambda line: line.text, reversed(lines)):
        if not (found := _NUMBERED.match(line.text)):
            break
        if len(found[1]) < depth:
            number, depth = found[2].replace("\\", "").rstrip(".") + number, len(found[1])
            if not number.startswith("("):
                break
    return number


def as_markdown(path: Path, most_bytes: int, session: Session) -> str:
    """With tracked changes accepted, and without page headers, footers, comments or the table of contents."""
    extras.require("docx", f"reading {path}")
    import docx

    try:
        with path.open("rb") as file:
            if sum(member.file_size for member in ZipFile(file).infolist()) > most_bytes:
                raise BadInput(f"it is larger than the limit of {most_bytes / 2**20:g} MiB")
            return _Converter(docx.Document(file), session).markdown()
    except (OSError, BadInput) as error:
        raise BadInput(f"cannot read {path}: {getattr(error, 'strerror', None) or error}") from None
    except _DAMAGE as error:
        advice = "open it in Word, and save it again as .docx with no password"
        raise BadInput(f"{path} is damaged, encrypted or no Word document ({error}); {advice}") from None


class _Converter:
    def __init__(self, document: Any, session: Session) -> None:
        from docx.oxml import parse_xml

        related = {link.reltype.rpartition("/")[2]: link for link in document.part.rels.values()}
        parts = {
            name: parse_xml(related[name].target_part.blob)
            for name in ("numbering", "footnotes", "endnotes")
            if name in related
        }
        if not (bodies := children(document.element, "w:body")):
            raise ValueError("it has no body")
        self._body, self._session = bodies[0], session
        for root in (document.element, *parts.values()):
            for stale in children(root, _STALE):
                stale.clear()
        if children(self._body, ".//w:altChunk"):
            raise BadInput("it has another document embedded in it; open it in Word and save it again")
        self._styles = Styles(document.styles.element)
        self._numbering = Numbering(parts.get("numbering"), self._styles)
        self._notes = {
            (f"{kind}Reference", value(note, "@w:id")): note
            for kind in ("footnote", "endnote")
            if f"{kind}s" in parts
            for note in parts[f"{kind}s"]
        }
        self._ranks: list[tuple[int, int]] = []  # of the lists that are open, outermost first
        self._waiting: list[str] = []  # notes and text boxes, which must not break up a list

    def markdown(self) -> str:
        return "\n\n".join([*self._blocks(self._body), *self._waiting]) + "\n"

    def _blocks(self, parent: Any) -> Iterator[str]:
        for block in _inside(parent, "p", "tbl"):
            self._session.check()
            yield from self._table(block) if _name(block) == "tbl" else self._paragraph(block)

    def _end_of_lists(self) -> list[str]:
        waiting, self._waiting, self._ranks = self._waiting, [], []
        return waiting

    def _paragraph(self, paragraph: Any) -> Iterator[str]:
        style, item = self._styles.name(paragraph), self._numbering.next(paragraph)
        outline = "0" if style in ("title", "subtitle") else self._styles.setting(paragraph, "w:outlineLvl/@w:val")
        text, number = self._text(paragraph), item.number if item else ""
        # Contracts often give their numbered clauses the styles of headings.
        is_heading = outline not in (None, "9") and not (" " in text and text.rstrip('*"”').endswith((".", ":", ";")))
        text, asides = self._with_notes(text)
        if not text or style.startswith("toc "):
            pass
        elif is_heading:
            yield from self._end_of_lists()
            yield f"{'#' * min(int(outline or 0) + 2, 6)} {' '.join([*_escaped(number).split(), *text.split()])}"
        elif item:
            self._ranks = [*(rank for rank in self._ranks if rank < item.rank), item.rank]
            indentation = "  " * (len(self._ranks) - 1)
            yield f"{indentation}- {_marker(number)}{text}".replace("\n", f"\n{indentation}  ")
        else:
            yield from (*self._end_of_lists(), text)
        for box in _inside(paragraph, "txbxContent"):
            ranks, waiting = self._ranks, self._end_of_lists()
            asides += [*self._blocks(box), *self._waiting]
            self._ranks, self._waiting = ranks, waiting
        self._waiting += asides

    def _with_notes(self, text: str) -> tuple[str, list[str]]:
        """A footnote may narrow its sentence, so it follows it. Those of an unfinished sentence are given apart."""
        text = _NOTE_IN_SENTENCE.sub(lambda found: f"{found['stop'] or found['rest']} {found['note']}", text)
        return _NOTE.sub("", text), _NOTE.findall(text)

    def _table(self, table: Any) -> Iterator[str]:
        rows = [cells for row in _inside(table, "tr") if (cells := list(_inside(row, "tc")))]
        yield from self._end_of_lists()
        while rows and len(rows[0]) == 1:  # a frame around text, or a title over the header
            yield from (*self._blocks(rows.pop(0)[0]), *self._end_of_lists())
        grid: list[list[str]] = []
        for cells in rows:
            self._session.check()
            texts = [""] * int(value(cells[0], "ancestor::w:tr[1]/w:trPr/w:gridBefore/@w:val") or 0)
            for cell in cells:
                continues = grid and children(cell, "w:tcPr/w:vMerge[not(@w:val='restart')]")
                text = "".join(grid[-1][len(texts) : len(texts) + 1]) if continues else self._cell(cell)
                texts += [text] * min(int(value(cell, "w:tcPr/w:gridSpan/@w:val") or 1), 64)
            grid += [texts] * any(texts)
        if grid:
            width = max(map(len, grid))
            lines = [f"| {' | '.join(texts + [''] * (width - len(texts)))} |" for texts in grid]
            yield "\n".join([lines[0], "|" + "---|" * width, *lines[1:]])

    def _cell(self, cell: Any) -> str:
        words = []
        for paragraph in children(cell, ".//w:p"):
            item, (text, asides) = self._numbering.next(paragraph), self._with_notes(self._text(paragraph))
            words += [*_escaped(item.number if item else "").split(), *text.split()]
            self._waiting += asides
        return " ".join(words)

    def _text(self, paragraph: Any, *, has_notes: bool = True) -> str:
        """As Markdown, with each footnote between \\x03 and \\x04."""
        pieces = []
        for look, runs in groupby(_inside(paragraph, "r", "oMath", skip="txbxContent"), self._look):
            text = "".join(
                self._piece(part, has_notes) for run in runs for part in (run if _name(run) == "r" else [run])
            )
            if look == "superscript":
                text = text if "\x03" in text else text.translate(_SUPERSCRIPTS)  # or 10⁶ would be 106
            elif look and text.strip():
                text = f"<del>{' '.join(text.split())}</del>" if look == "struck" else f"\x01{text}\x02"
            pieces.append(text)
        lines = _EMPHASIS.sub(_emphasised, "".join(pieces)).split("\n")
        text = "\n".join(filter(None, map(str.strip, lines)))
        return re.sub(r"(?im)^(include)[ \t]", r"\1&#32;", text)  # a sentence, and no directive

    def _look(self, run: Any) -> str:
        def has(*marks: str) -> bool:
            found = (self._styles.setting(run, f"w:{mark}") for mark in marks)
            return any(setting not in (None, "0", "false", "off") for setting in found)

        if has("strike", "dstrike", "vanish"):
            return "struck"
        if self._styles.setting(run, "w:vertAlign/@w:val") == "superscript":
            return "superscript"
        return "emphasised" if has("b", "i") else ""

    def _piece(self, part: Any, has_notes: bool) -> str:
        name = _name(part)
        if name == "t":
            return _escaped(part.text or "")
        if name in ("drawing", "pict", "object", "AlternateContent") and not children(part, ".//w:txbxContent"):
            return f"![{_escaped(' '.join((value(part, './/@descr') or '').split()))}]()"
        if has_notes and (note := self._notes.get((name, value(part, "@w:id")))) is not None:
            words = " ".join(self._text(paragraph, has_notes=False) for paragraph in children(note, ".//w:p")).split()
            return f"\x03{' '.join(words)}\x04"
        return "\ufffd" if name in _NO_TEXT else _CHARACTERS.get(name, "")


def _name(element: Any) -> str:
    return str(element.tag).rpartition("}")[2]


def _inside(parent: Any, *names: str, skip: str = "") -> Iterator[Any]:
    """The outermost elements with these names, through content controls, links and tracked insertions."""
    for child in parent:
        if _name(child) in names:
            yield child
        elif _name(child) != skip:
            yield from _inside(child, *names, skip=skip)


def _escaped(text: str) -> str:
    """Nothing that is typed in Word is Markdown, a comment or a directive."""
    return _MARKDOWN.sub(r"\\\g<0>", text).replace("#", "&num;")


def _emphasised(found: re.Match[str]) -> str:
    """Emphasis marks labels and defined terms. Markdown has it only around whole words."""
    before, words, after = found.groups()
    previous = before or found.string[max(0, found.start() - 1) : found.start()].strip("\x02") or " "
    following = after or found.string[found.end() : found.end() + 1] or " "
    is_whole = previous.isspace() and (following.isspace() or (words[-1].isalnum() and following in ".,:;"))
    return f"{before}**{words}**{after}" if is_whole and not re.search("[\n\x03]", words) else before + words + after


def _marker(number: str) -> str:
    """A clause number in a form that `MARKER` recognises, escaped so that Markdown starts no list at it."""
    if _LABEL.fullmatch(label := number.strip("[]:. ")) and not MARKER.fullmatch(f"{number}\t"):
        return f"{_escaped(label)}: "
    if not MARKER.fullmatch(f"{number}\t"):
        number = "".join(f"({last})" for last in re.findall(r"\d+(?:\.\d+)*|[a-zA-Z]+", number)[-1:])
        number *= bool(MARKER.fullmatch(f"{number}\t"))
    return re.sub(r"[.)]$", r"\\\g<0>", number) + "\t" * bool(number)
