"""Files of problems: JSON Lines, FraCaS XML, and tables with a header row."""

import json
from collections.abc import Iterable, Iterator
from itertools import chain, repeat
from typing import Any
from xml.etree import ElementTree

from reasoner.documents import tables
from reasoner.documents.records import Field, ProblemRecord, problem_of, roles
from reasoner.errors import BadInput

_is_decoration = tables.DECORATION.fullmatch


class _Object(dict[str, Any]):
    """A JSON object that also keeps the values of a repeated key."""

    def __init__(self, fields: list[Field]) -> None:
        super().__init__(fields)
        self.fields = fields


def parse(lines: Iterable[str]) -> Iterator[ProblemRecord]:
    """The first line with anything on it shows the format."""
    stream = (line.removeprefix("\ufeff") for line in lines)
    empty, first = next(
        ((at, line) for at, line in enumerate(stream) if line.strip() and not _is_decoration(line)), (0, "")
    )
    head, opening = chain(repeat("\n", empty), [first]), first.lstrip()[:1]
    if not opening:
        raise BadInput('the file holds no problems; write one a line, as {"premises": [...], "hypothesis": "..."}')
    if reader := {"{": _json_lines, "[": _json_array, "<": _fracas}.get(opening):
        return reader(chain(head, _undecorated(stream)))
    return _table(chain(head, stream))


def _undecorated(lines: Iterator[str]) -> Iterator[str]:
    return ("\n" if _is_decoration(line) else line for line in lines)


def _of_json(record: object, number: int) -> ProblemRecord:
    return problem_of(record.fields if isinstance(record, _Object) else None, number)


def _json_lines(lines: Iterator[str]) -> Iterator[ProblemRecord]:
    for number, line in enumerate(lines, 1):
        if line.strip():
            try:
                yield _of_json(json.loads(line, object_pairs_hook=_Object), number)
            except (ValueError, RecursionError) as error:
                fault = f"line {number} is not JSON: {getattr(error, 'msg', error)}"
                yield ProblemRecord(number, fault=fault, parts=(("record", line.strip()),))


def _json_array(lines: Iterator[str]) -> Iterator[ProblemRecord]:
    text = "".join(lines)
    try:
        records = json.loads(text, object_pairs_hook=_Object)
    except (ValueError, RecursionError) as error:
        raise BadInput(f"the file is not JSON: {error}") from None
    return (_of_json(record, number) for number, record in enumerate(records, 1))


def _fracas(lines: Iterator[str]) -> Iterator[ProblemRecord]:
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
        given = ("id", element.get("id")), ("label", element.get("fracas_answer"))
        yield problem_of([*given, ("premises", premises), ("hypothesis", asked)], number)


def _table(lines: Iterator[str]) -> Iterator[ProblemRecord]:
    if found := tables.under_header(lines, lambda names: all(map(roles(tuple(names)).get, ("premises", "hypothesis")))):
        return _problems(*found)
    raise BadInput(
        'found no header row with columns such as "premise" and "hypothesis" (one of premise, sentence1, sentence_A '
        "and one of hypothesis, sentence2, sentence_B, conclusion)"
    )


def _problems(header: list[str], separator: str, rows: Iterator[tables.CsvRow]) -> Iterator[ProblemRecord]:
    for number, row, fault in rows:
        cells: list[Any] = [cell.strip() for cell in row]
        fault = fault or tables.surplus(row, len(header), separator)
        if any(cells) and cells != header:
            cells += [None] * (len(header) - len(cells))
            yield problem_of(list(zip(header, cells, strict=False)), number, fault)
