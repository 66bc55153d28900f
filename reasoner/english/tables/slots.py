"""The sentences of a template, and what kind of thing stands in each of their slots."""

import re
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache
from itertools import islice
from typing import NamedTuple

from reasoner.english.lexicon.inflection import with_article
from reasoner.english.lexicon.measures import is_unit
from reasoner.english.lexicon.times import Time
from reasoner.english.tables import cells
from reasoner.english.tables.cells import Table
from reasoner.errors import BadInput

_SLOT = re.compile(r"\{\s*([^{}]+?)\s*(?::\s*(" + "|".join(map(re.escape, cells.KINDS)) + r")\s*)?\}")
_BREAK = re.compile(r"(?<=[.!])(?<!\b[A-Z][a-z]\.)\s+(?=[{A-Z])(?![^{]*\})|\s*\n\s*")
_BEFORE_CLASS = re.compile(r"(?:\b(?:an?|every|each|no)(?: (?!(?:of|in|at|for|to|from|who|that|with|on|by)\b)[a-z-]+|"
                           r" \{\})* |^(?:\w+ )?\{\} (?:is|was)(?: not)? )$", re.IGNORECASE)  # fmt: skip
_BEFORE_YEAR = re.compile(r"\b(?:in|before|after|since|until|during) $", re.IGNORECASE)
_MOST_SLOTS = 12  # in a sentence
_SAMPLE = 50  # cells that show a column's kind


class Slot(NamedTuple):
    """`probe` stands in for the cells while the sentence is read. It is a word that no text has, a number or a date."""

    column: int
    kind: str
    probe: str

    @property
    def is_figure(self) -> bool:
        return self.kind in (*cells.NUMBERS, *cells.DATES, "year")

    @property
    def value(self) -> Fraction | Time:
        if self.kind in cells.NUMBERS:
            return Fraction(self.probe)
        return cells.year_in(self.probe) if self.kind == "year" else cells.date_in(self.probe, "dmy")

    @property
    def other_probe(self) -> str:
        """A second value, which shows where the first went in the formula."""
        return re.sub(r"\d+$", lambda year: str(int(year[0]) + 20), self.probe)

    def as_name(self, position: int, cell: str = "") -> "Slot":
        # The reader treats a name with digits ("Order 17") differently, so the probe has one if the cell does.
        return Slot(self.column, "name", f"Zq{'7' * any(map(str.isdigit, cell))}x{chr(97 + position)}z")


class TemplateSentence(NamedTuple):
    """`pattern` has a numbered field for each use of a slot."""

    text: str
    pattern: str
    slots: tuple[Slot, ...]

    def filled(self, words: Sequence[str]) -> str:
        return self.pattern.format(*words)

    def writer(self) -> Callable[[Sequence[str]], str]:
        """Like `filled`, but for people to read: with the article that fits, and no doubled currency sign."""
        mended = [
            at
            for at, slot in enumerate(self.slots)
            if slot.kind == "class" and re.search(rf" an? \{{{at}\}}", self.pattern)
        ]
        pattern = re.sub(
            r" an? (?=\{(\d+)\})", lambda found: " " if int(found[1]) in mended else found[0], self.pattern
        )
        article, sign = cache(with_article), next((sign for sign in "$€£%" if sign in pattern), "")

        def write(cells: Sequence[str]) -> str:
            shown = [article(cell) if at in mended else cell for at, cell in enumerate(cells)] if mended else cells
            return pattern.format(*shown).replace(2 * sign, sign) if sign else pattern.format(*shown)

        return write


def columns_of(template: str) -> list[str]:
    if not isinstance(template, str) or not _SLOT.search(template):
        raise BadInput('a template must be sentences with columns in braces, such as "{name} is a {job}."')
    if re.search("[{}]", _SLOT.sub("", template)):
        raise BadInput(f'the template "{template}" has a brace with no partner')
    return list(dict.fromkeys(found[1] for found in _SLOT.finditer(template)))


def sentences_of(table: Table) -> list[TemplateSentence]:
    return [_sentence(text, table) for text in _BREAK.split(table.template.strip())]


def _sentence(text: str, table: Table) -> TemplateSentence:
    slots: list[Slot] = []

    def field(found: re.Match[str]) -> str:
        column = table.columns.index(found[1])
        if column not in [slot.column for slot in slots]:
            sample = list(islice(filter(None, (row[column] for _, row in table.rows)), _SAMPLE))
            kind = found[2] or _kind(_SLOT.sub("{}", text[: found.start()]), text[found.end() :], sample)
            slots.append(_slot(column, kind, len(slots), sample))
        return f"{{{[slot.column for slot in slots].index(column)}}}"

    pattern = _SLOT.sub(field, text)
    if not 0 < len(slots) <= _MOST_SLOTS:
        raise BadInput(f'each sentence of a template must have 1 to {_MOST_SLOTS} columns in braces, unlike "{text}"')
    return TemplateSentence(text, pattern, tuple(slots))


def _kind(before: str, after: str, sample: Sequence[str]) -> str:
    found, following = cells.kind_of(sample), re.match(r"\s*([^\s.,]*)", after)
    is_measured = before.endswith(tuple("$€£")) or bool(following and is_unit(following[1].lower()))
    if is_measured and found != "date" and (found or not sample or before[-1:] not in ("", " ")):
        return "number"
    if found == "year":
        return "year" if _BEFORE_YEAR.search(before) else "number"
    if found:
        return found
    return "class" if _BEFORE_CLASS.search(before) and not after.startswith(("'", "’")) else "name"


def _slot(column: int, kind: str, position: int, sample: Sequence[str]) -> Slot:
    if kind == "name":
        return Slot(column, kind, "").as_name(position, "".join(sample[:1]))
    year = 1907 + position
    probes = {"class": f"zqx{chr(97 + position)}z", "year": str(year), **dict.fromkeys(cells.DATES, f"19 March {year}")}
    return Slot(column, kind, probes.get(kind, str(7919 + position)))
