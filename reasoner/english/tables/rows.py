"""Takes the rows of a table through the sentences of its template."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from operator import contains, getitem, itemgetter
from typing import Any, NamedTuple

from reasoner.english.lexicon.measures import NUMBERS
from reasoner.english.lexicon.tokens import CLOSED, fold
from reasoner.english.reader import Line, ReadText
from reasoner.english.tables import cells
from reasoner.english.tables.cells import Table
from reasoner.english.tables.slots import Slot, TemplateSentence, sentences_of
from reasoner.english.tables.templates import Probe, outline, require_plain
from reasoner.errors import BadInput, Unreadable
from reasoner.logic.formulas import Count, Name
from reasoner.logic.premises import place_in_table
from reasoner.logic.structure import symbols, walk
from reasoner.session import Session

_PLAIN_CLASS = re.compile(r"[^\W\d_]{2,30}(?:[ -][^\W\d_]{2,30}){0,3}")
_MOST_FAULTS = 10  # that are shown


class FilledRow(NamedTuple):
    number: int
    cells: Sequence[str]
    values: Sequence[Any]


class Form(NamedTuple):
    """A sentence of a template as it is read for the rows that have the same classes."""

    table: Table
    sentence: TemplateSentence
    probe: Probe
    others: dict[int, Probe]
    rows: list[FilledRow]


def forms_of(table: Table, reading: ReadText, session: Session) -> list[Form]:
    """Raises `BadInput` with the cells that do not fit their slots."""
    faults: dict[tuple[int, int], str] = {}
    forms = [form for sentence in sentences_of(table) for form in _forms(table, sentence, reading, faults, session)]
    if faults:
        shown = [f"{place(table, row, [at])}: {faults[row, at]}" for row, at in sorted(faults)[:_MOST_FAULTS]]
        raise BadInput("\n".join([*shown, *[f"and {len(faults) - len(shown):,} more"] * (len(faults) > len(shown))]))
    return forms


def place(table: Table, row: int, columns: Sequence[int]) -> str:
    return place_in_table(row, [table.columns[column] for column in columns], table.source)


def _forms(
    table: Table, sentence: TemplateSentence, reading: ReadText, faults: dict[tuple[int, int], str], session: Session
) -> Iterator[Form]:
    try:
        sentence = _with_numbered_names(sentence, table, reading)
        general = _form(table, sentence, reading, {})
        premise = general.probe.premise(reading)
    except Unreadable as error:
        raise Unreadable([_of_template(found, sentence) for found in error.misreadings]) from None
    require_plain(premise, sentence.text, sentence.slots)
    is_counted = any(isinstance(node, Count) for node in walk(premise.formula))
    classes = [at for at, slot in enumerate(sentence.slots) if slot.kind == "class"]
    forms: dict[tuple[str, ...], Form] = {(): general}
    for row in _rows(table, sentence, is_counted, faults, session):
        if (words := tuple([row.values[at] for at in classes])) not in forms:
            session.check()
            forms[words] = general
            with suppress(Unreadable):
                plain = {at: word for at, word in zip(classes, words, strict=True) if _is_plain(word)}
                if plain and _fits(form := _form(table, sentence, reading, plain), general, reading):
                    forms[words] = form
        forms[words].rows.append(row)
    yield general
    yield from (form for form in forms.values() if form is not general)


def _is_plain(words: str) -> bool:
    """Whether a class is ordinary words, which the reader can read just as it would in a rule."""
    parts = re.split("[ -]", words)
    return bool(_PLAIN_CLASS.fullmatch(words)) and CLOSED.isdisjoint(parts) and NUMBERS.keys().isdisjoint(parts)


def _fits(form: Form, general: Form, reading: ReadText) -> bool:
    premise = form.probe.premise(reading)
    is_alike = outline(premise.formula) == outline(general.probe.premise(reading).formula)
    return is_alike and not (premise.readings or premise.evidence)


def _probe(table: Table, sentence: TemplateSentence, reading: ReadText, words: dict[int, str]) -> Probe:
    text = sentence.filled([words.get(at, slot.probe) for at, slot in enumerate(sentence.slots)])
    return Probe.of(Line(text, table.line, table.origin), reading)


def _form(table: Table, sentence: TemplateSentence, reading: ReadText, classes: dict[int, str]) -> Form:
    figures = {at: slot.other_probe for at, slot in enumerate(sentence.slots) if slot.is_figure}
    others = {at: _probe(table, sentence, reading, classes | {at: other}) for at, other in figures.items()}
    return Form(table, sentence, _probe(table, sentence, reading, classes), others, [])


def _with_numbered_names(sentence: TemplateSentence, table: Table, reading: ReadText) -> TemplateSentence:
    """A figure that turns out to be a name, as in "Order 17", may be any text."""
    slots = list(sentence.slots)
    try:
        formula = _probe(table, sentence, reading, {}).premise(reading).formula
    except Unreadable:
        if slots[0].kind != "number" or not sentence.pattern.startswith("{0}"):
            raise
        return _with_numbered_names(sentence._replace(slots=(slots[0].as_name(0, "1"), *slots[1:])), table, reading)
    names = [name.text for name in symbols(formula) if isinstance(name, Name)]
    for at, slot in enumerate(slots):
        if slot.is_figure and any(slot.probe.lower() in name for name in names):
            slots[at] = slot._replace(kind="name" if slot.kind not in cells.DATES else "named date")
    return sentence._replace(slots=tuple(slots))


def _of_template(found: Any, sentence: TemplateSentence) -> Any:
    """The same fault, shown in the user's own words."""
    reason, advice = found.reason, found.advice
    fields = re.findall(r"\{[^{}]*\}", sentence.text)
    text, before = found.text, found.text[: found.offset]
    for slot, field in zip(sentence.slots, dict.fromkeys(fields), strict=False):
        text, before, reason, advice = (part.replace(slot.probe, field) for part in (text, before, reason, advice))
    return replace(found, text=text, offset=len(before), reason=f"in the template, {reason}", advice=advice)


def _rows(
    table: Table, sentence: TemplateSentence, is_counted: bool, faults: dict[tuple[int, int], str], session: Session
) -> Iterator[FilledRow]:
    """The parsed rows, without repeats and without those that lack a cell that the sentence needs."""
    columns = [slot.column for slot in sentence.slots]
    pick = itemgetter(*columns) if len(columns) > 1 else lambda row: (row[columns[0]],)
    distinct: dict[Sequence[str], int] = {}
    for number, row in table.rows:
        distinct.setdefault(pick(row), number)
    known: list[dict[str, Any]] = []
    for at, slot in enumerate(sentence.slots):
        session.check()
        written = dict.fromkeys(row[at] for row in distinct if row[at])
        read, values, errors = _reader(slot, written, sentence, table), {}, {}
        for cell in written:
            try:
                values[cell] = value = read(cell)
                if is_counted and slot.kind in cells.NUMBERS and (value < 0 or value.denominator > 1):
                    raise ValueError("is not a count")
            except ValueError as error:
                values.pop(cell, None)
                errors[cell] = f'"{cell[:60]}" {error}'
        known.append(values)
        if errors:
            column = slot.column
            faults |= {(number, column): errors[row[column]] for number, row in table.rows if row[column] in errors}
    for row, number in distinct.items():
        if all(map(contains, known, row)):
            yield FilledRow(number, row, list(map(getitem, known, row)))


def _reader(slot: Slot, written: dict[str, None], sentence: TemplateSentence, table: Table) -> Callable[[str], Any]:
    if slot.kind == "name":
        return cells.name_text
    if slot.kind == "class":
        return lambda cell: " ".join(map(fold, cell.split()))
    kind = "date" if slot.kind == "named date" else slot.kind
    read = cells.reader_for(kind, written, sentence.pattern, table.may_have_decimal_commas)
    return (lambda cell: str(read(cell)).lower()) if slot.kind == "named date" else read
