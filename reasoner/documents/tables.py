"""The rows of a CSV or tab-separated file. A stray quotation mark costs at most its own row."""

import csv
import re
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import NamedTuple

MOST_LINES = 100_000  # in one row
_HEADER_WITHIN = 20  # rows
DECORATION = re.compile(r"(?:```\w*|(?:# |//)[^,;\t\n]*)\n?")  # a code fence or a comment line


class CsvRow(NamedTuple):
    """`number` is its last line."""

    number: int
    cells: list[str]
    fault: str | None = None


def cells_of(line: str, separator: str) -> list[str]:
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])


def under_header(
    lines: Iterator[str], is_header: Callable[[list[str]], object]
) -> tuple[list[str], str, Iterator[CsvRow]] | None:
    """The header, the separator that it shows, and the rows below; whatever titles stand above it."""
    for number, line in zip(range(1, _HEADER_WITHIN + 1), lines, strict=False):
        for separator in sorted("\t,;|", key=lambda mark: mark not in line):
            header = [name.strip() for name in cells_of(line[:100_000], separator)]
            if is_header(header):
                return header, separator, rows(lines, separator, len(header), number)
    return None


def surplus(cells: list[str], width: int, separator: str) -> str | None:
    """What is wrong with a row that is wider than its header."""
    if len(cells) <= width or not (more := [cell.strip() for cell in cells[width:] if cell.strip()]):
        return None
    return f"there are more cells than in the header ({separator.join(more)!r}); quote cells that hold {separator!r}"


def rows(lines: Iterator[str], separator: str, width: int, number: int) -> Iterator[CsvRow]:
    """`width` is the number of cells in the header, and `number` its line."""
    csv.field_size_limit(2**31 - 1)  # the reader has its own limit on a sentence, and names the cause
    returned: deque[str] = deque()
    taken: list[str] = []

    def take() -> Iterator[str]:
        while len(taken) < MOST_LINES and (line := returned.popleft() if returned else next(lines, None)) is not None:
            taken.append(line if taken or not DECORATION.fullmatch(line) else "\n")
            yield taken[-1]

    while True:
        taken.clear()
        cells = None
        with suppress(csv.Error):
            cells = next(csv.reader(take(), delimiter=separator, skipinitialspace=True, strict=True), None)
        if not taken:
            return
        if cells is not None and not _has_bare_quotes(taken, cells, separator, width):
            yield CsvRow(number := number + len(taken), cells)
        else:
            returned.extendleft(reversed(taken[1:]))
            yield _alone(taken[0], separator, number := number + 1)


def _has_bare_quotes(lines: list[str], cells: list[str], separator: str, width: int) -> bool:
    """Whether two stray quotation marks were taken for one quoted cell.

    The sign is that each line, by itself, has as many separators as a row should.
    """
    if separator == "\t" and len(lines) == 1:
        return len(cells) < width == lines[0].count("\t") + 1
    if len(lines) == 1 or any(line.count(separator) + 1 != width for line in lines if line.strip()):
        return len(lines) > 1 and any(cells[width:])
    return separator == "\t" or not any(f"{separator} " in cell for cell in cells)


def _alone(line: str, separator: str, number: int) -> CsvRow:
    """A line whose quotation marks do not follow the rules. Between tabs they are text, as in SNLI and SICK."""
    if separator == "\t":
        return CsvRow(number, line.rstrip("\n").split("\t"))
    cells = cells_of(line.rstrip("\n") + "\n", separator)
    if not cells[-1].endswith("\n"):
        return CsvRow(number, cells)
    return CsvRow(number, line.rstrip("\n").split(separator), 'a quotation mark (") is opened and not closed')
