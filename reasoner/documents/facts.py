"""The rows that a template is filled from: a CSV or tab-separated file, mappings, or a data frame."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date
from decimal import Decimal
from difflib import get_close_matches
from typing import Any

from reasoner.documents import tables
from reasoner.documents.records import fields_in, plain, tidy
from reasoner.english.tables.cells import Table
from reasoner.english.tables.slots import columns_of
from reasoner.errors import BadInput
from reasoner.session import Session

_INVISIBLE = re.compile("[\u200b\ufeff]")


def from_text(text: str, template: str, source: str, session: Session) -> Table:
    """A row's number is that of its last line. Titles above the header are passed over."""
    wanted, seen = columns_of(template), list[list[str]]()

    def is_header(cells: list[str]) -> bool:
        seen.append(cells)
        return all(_positions(name, cells) for name in wanted)

    lines = iter(text.replace("\r\n", "\n").replace("\r", "\n").removesuffix("\n").split("\n"))
    found = tables.under_header((f"{line}\n" for line in lines), is_header)
    if found is None:
        nearest = max(seen, key=lambda cells: (sum(bool(_positions(name, cells)) for name in wanted), len(cells)))
        raise _missing(wanted, nearest, source)
    header, separator, rows = found
    positions = _columns(wanted, header, source)
    kept = []
    for number, cells, fault in rows:
        if not number % 1024:
            session.check()
        if fault or (fault := tables.surplus(cells, len(header), separator)):
            raise BadInput(f"row {number} of {source}: {fault}")
        chosen = [_text(cells[at]) if at < len(cells) else "" for at in positions]
        if any(chosen) and (chosen[0] != header[positions[0]] or [*map(str.strip, cells)] != header):
            kept.append((number, chosen))
    return Table(template, wanted, kept, source, may_have_decimal_commas=separator == ";")


def from_records(records: Any, template: str) -> Table:
    """Rows are numbered from 1. A mapping may lack a column, so long as another has it."""
    wanted, rows = columns_of(template), []
    layouts: dict[tuple[str, ...], list[int | None]] = {}
    for number, fields in enumerate(fields_in(records, "rows"), 1):
        if fields is None:
            raise BadInput(f"row {number} must be a mapping from columns to cells")
        if (header := tuple([str(name) for name, _ in fields])) not in layouts:
            present = [name for name in wanted if _positions(name, header)]
            places = dict(zip(present, _columns(present, header, f"row {number}"), strict=True))
            layouts[header] = [places.get(name) for name in wanted]
        cells = (None if at is None else fields[at][1] for at in layouts[header])
        rows.append((number, [_cell(cell, number, name) for cell, name in zip(cells, wanted, strict=True)]))
    everywhere = list(dict.fromkeys(name for header in layouts for name in header))
    if rows and not all(_positions(name, everywhere) for name in wanted):
        raise _missing(wanted, everywhere, "the table")
    return Table(template, wanted, rows)


def _positions(name: str, header: Sequence[str]) -> list[int]:
    """Case, spaces and marks count only where they tell two columns apart."""
    exact = [at for at, column in enumerate(header) if column == name]
    return exact or [at for at, column in enumerate(header) if plain(column) == plain(name) != ""]


def _columns(wanted: Iterable[str], header: Sequence[str], source: str) -> list[int]:
    for name in wanted:
        if len(_positions(name, header)) > 1:
            raise BadInput(f'{source} has two columns named "{name}"; rename one')
    return [_positions(name, header)[0] for name in wanted]


def _missing(wanted: Sequence[str], header: Sequence[str], source: str) -> BadInput:
    name = next(name for name in wanted if not _positions(name, header))
    guess = "".join(f'; did you mean "{near}"?' for near in get_close_matches(name, header, 1))
    listed = ", ".join(column[:40] for column in header[:30] if column) or "none"
    return BadInput(f'{source} has no column "{name}" (its columns: {listed}){guess}')


def _text(cell: str) -> str:
    return " ".join((cell if cell.isascii() else _INVISIBLE.sub("", cell)).split())


def _cell(value: Any, row: int, column: str) -> str:
    if isinstance(value, str):
        return _text(value)
    if (value := tidy(value)) is None or str(value) in ("<NA>", "NaT", "NaN"):
        return ""
    if isinstance(value, date):
        return value.isoformat()[:10]
    if isinstance(value, float | Decimal):
        written = f"{Decimal(str(value)):f}"
        return written.rstrip("0").removesuffix(".") if "." in written else written
    if isinstance(value, Mapping | Iterator | list | tuple | set | bytes):
        raise BadInput(f"row {row}, column {column}: a cell must be one value, not a {type(value).__name__}")
    return _text(str(value))
