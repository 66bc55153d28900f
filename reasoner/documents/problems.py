"""Files of problems: JSON Lines, FraCaS XML, and tables with a header row."""

import csv
import json
import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from typing import Any, NamedTuple
from xml.etree import ElementTree

from reasoner.errors import BadInput

_COLUMNS = {
    "id": ("id", "pairid", "pair", "index", "uid"),
    "premises": ("premises", "premise", "sentence1", "sentencea", "context", "text"),
    "hypothesis": ("hypothesis", "sentence2", "sentenceb", "conclusion", "question"),
    "label": ("label", "goldlabel", "entailmentlabel", "entailmentjudgment", "gold", "verdict", "answer"),
}
_LABELS = {
    **dict.fromkeys(("entailment", "entailed", "yes", "true"), "entailed"),
    **dict.fromkeys(("contradiction", "contradicted", "no", "false"), "contradicted"),
    **dict.fromkeys(("neutral", "open", "unknown"), "open"),
    **dict.fromkeys(("nonentailment", "notentailment"), "not entailed"),
    "inconsistent": "inconsistent",
}
_DECORATION = re.compile(r"^(?:```\w*|(?:# |//)[^,;\t\r\n]*)(?=\r?$)", re.MULTILINE)  # code fences and comment lines
_HEADER_WITHIN = 20  # rows


class Problem(NamedTuple):
    """A record that is not a problem has a `fault`, so that the rest of its file can go on."""

    id: Any
    premises: tuple[str, ...] = ()
    hypothesis: str = ""
    gold: str | None = None
    fault: str | None = None


def _plain(name: object) -> str:
    return re.sub(r"[\W_]", "", str(name).casefold())


def problem_of(record: object, number: int) -> Problem:
    """`number` is the record's line, and its id if it has none."""
    if not isinstance(record, Mapping):
        return Problem(number, fault=f"line {number}: a problem must be an object with premises and a hypothesis")
    fields = {_plain(name): value for name, value in record.items()}
    found = {role: next((fields[name] for name in names if name in fields), None) for role, names in _COLUMNS.items()}
    name = number if found["id"] in (None, "") else found["id"]
    premises = [found["premises"]] if isinstance(found["premises"], str) else found["premises"]
    if not isinstance(premises, list | tuple) or not all(isinstance(premise, str) for premise in premises):
        return Problem(name, fault=f'line {number}: "premises" must be a text or a list of sentences')
    if not isinstance(found["hypothesis"], str):
        return Problem(name, fault=f'line {number}: "hypothesis" must be a sentence')
    return Problem(name, tuple(premises), found["hypothesis"], _LABELS.get(_plain(found["label"])))


def parse(lines: Iterable[str]) -> Iterator[Problem]:
    """The first line with anything on it shows the format."""
    stream = (_DECORATION.sub("", line) for line in lines)
    head = []
    for line in stream:
        head.append(line)
        if line.strip():
            break
    opening = "".join(head).lstrip()[:1]
    if not opening:
        raise BadInput('the file holds no problems; write one a line, as {"premises": [...], "hypothesis": "..."}')
    return {"{": _json_lines, "[": _json_array, "<": _fracas}.get(opening, _table)(chain(head, stream))


def _json_lines(lines: Iterator[str]) -> Iterator[Problem]:
    for number, line in enumerate(lines, 1):
        if line.strip():
            try:
                yield problem_of(json.loads(line), number)
            except (ValueError, RecursionError) as error:
                yield Problem(number, fault=f"line {number} is not JSON: {getattr(error, 'msg', error)}")


def _json_array(lines: Iterator[str]) -> Iterator[Problem]:
    text = "".join(lines)
    try:
        records = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise BadInput(f"the file is not JSON: {error}") from None
    return (problem_of(record, number) for number, record in enumerate(records, 1))


def _fracas(lines: Iterator[str]) -> Iterator[Problem]:
    try:
        root = ElementTree.fromstring("".join(lines).lstrip())
    except ElementTree.ParseError as error:
        raise BadInput(f"the file is not well-formed XML: {error}") from None
    if next(root.iter("problem"), None) is None:
        raise BadInput("the XML file has no <problem> elements, as FraCaS does")
    for number, element in enumerate(root.iter("problem"), 1):
        premises, hypothesis, question = (
            [" ".join("".join(e.itertext()).split()) for e in element.iter(tag)] for tag in "phq"
        )
        asked = next(filter(None, [*hypothesis, *question]), "")
        record = {
            "id": element.get("id"),
            "premises": premises,
            "hypothesis": asked,
            "label": element.get("fracas_answer"),
        }
        yield problem_of(record, number)


def _table(lines: Iterator[str]) -> Iterator[Problem]:
    """The header row shows the separator, whatever titles stand above it."""
    for number, line in zip(range(1, _HEADER_WITHIN + 1), lines, strict=False):
        for separator in "\t,;|":
            header = next(csv.reader([line[:10_000]], delimiter=separator, skipinitialspace=True), [])
            if all({*map(_plain, header)} & {*_COLUMNS[role]} for role in ("premises", "hypothesis")):
                return _rows(lines, separator, header, number)
    wanted = " and ".join(f"one of {', '.join(_COLUMNS[role][1:4])}" for role in ("premises", "hypothesis"))
    raise BadInput(f'found no header row with columns such as "premise" and "hypothesis" ({wanted})')


def _rows(lines: Iterator[str], separator: str, header: list[str], header_line: int) -> Iterator[Problem]:
    # SNLI and SICK have bare quotation marks in their tab-separated sentences; the reader ignores those anyway.
    quoted = separator != "\t" or not {"sentence1", "sentencea"} & {*map(_plain, header)}
    rows = csv.reader(
        lines, delimiter=separator, skipinitialspace=True, quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE
    )
    try:
        for row in rows:
            number, cells = header_line + rows.line_num, [cell.strip() for cell in row]
            if any(cells[len(header) :]):
                yield Problem(
                    number, fault=f"line {number} has more cells than the header; quote cells that hold {separator!r}"
                )
            elif any(cells) and cells != header:
                yield problem_of(dict(zip(header, cells, strict=False)), number)
    except csv.Error as error:
        raise BadInput(f"line {header_line + rows.line_num} of the table cannot be read: {error}") from None
