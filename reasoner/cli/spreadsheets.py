"""Rows of CSV that a spreadsheet will take as text."""

import csv
import re
from collections.abc import Iterable
from io import StringIO

from reasoner.documents.records import as_text


def as_csv(rows: Iterable[Iterable[object]]) -> str:
    """A spreadsheet would run text that begins like a formula, so that gets an apostrophe."""
    lines = []
    for cells in rows:
        line = StringIO()
        csv.writer(line).writerow(
            f"'{text}" if text.lstrip()[:1] in (*"=+-@",) and not re.fullmatch(r"-\d+(?:[.,]\d+)?", text) else text
            for text in map(as_text, cells)
        )
        lines.append(line.getvalue().removesuffix("\r\n"))
    return "\n".join(lines)
