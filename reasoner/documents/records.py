"""Finds the premises, the hypothesis and the label among the named fields of a record."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple
from unicodedata import normalize

from reasoner.errors import BadInput

Field = tuple[Any, Any]  # a name and a value; two fields of a record may have one name

_PREMISES = re.compile(
    r"(?:major|minor|first|second|third|other|extra)?premises?(?:\d+|[a-z]|one|two|three)?"
    r"|sentence1|sentencea|p\d+|context\d*"
)
_SYNONYMS = {  # the first of these that a record has
    "id": ("id", "pairid", "pair", "index", "uid"),
    "hypothesis": ("hypothesis", "sentence2", "sentenceb", "conclusion", "question"),
    "label": ("label", "goldlabel", "entailmentlabel", "entailmentjudgment", "gold", "verdict", "answer"),
}
_LABELS = {
    **dict.fromkeys(("entailment", "entailed", "entails", "yes", "true", "0"), "entailed"),
    **dict.fromkeys(("contradiction", "contradicted", "contradicts", "no", "false", "2"), "contradicted"),
    **dict.fromkeys(("neutral", "open", "unknown", "uncertain", "1"), "open"),
    **dict.fromkeys(("nonentailment", "notentailment", "notentailed"), "not entailed"),
    "inconsistent": "inconsistent",
}


class ProblemRecord(NamedTuple):
    """A record that is not a problem has a `fault`, so that the rest of its file can go on."""

    id: Any
    premises: tuple[str, ...] = ()
    hypothesis: str = ""
    label: str = ""  # as given
    fault: str | None = None
    unused: tuple[Field, ...] = ()
    parts: tuple[Field, ...] = ()  # what the premises come from, if that is not one field

    @property
    def gold(self) -> str | None:
        number = re.fullmatch(r"([-+−]?\d+)(?:[.,](\d+))?", self.label)
        if number and (number[2] or "").strip("0"):
            return None
        return _LABELS.get(number[1] if number else plain(self.label))


def plain(name: object) -> str:
    return re.sub(r"[\W_]", "", normalize("NFKC", str(name)).casefold())


@lru_cache(maxsize=16)  # the records of a file mostly have the same names
def roles(names: tuple[str, ...]) -> dict[str, list[int]]:
    """The positions of the names that play each role."""
    plains = [plain(name) for name in names]
    found = {}
    for role, synonyms in _SYNONYMS.items():
        chosen = next((synonym for synonym in synonyms if synonym in plains), None)
        found[role] = [at for at, name in enumerate(plains) if name == chosen]
    found["premises"] = [at for at, name in enumerate(plains) if name == "text" or _PREMISES.fullmatch(name)]
    return found


def problem_of(fields: Sequence[Field] | None, number: int, fault: str | None = None) -> ProblemRecord:
    """`number` is the record's line, and its id if it has none. `fields` is None if it is not a mapping."""
    if fields is None:
        return ProblemRecord(number, fault=f"line {number}: a problem must be an object with premises and a hypothesis")
    found = roles(tuple(str(name) for name, _ in fields))
    values = [tidy(value) for _, value in fields]
    name, hypothesis, label = (next((values[at] for at in found[role]), None) for role in _SYNONYMS)
    sources = {at: values[at] for at in found["premises"] if values[at] is not None}
    premises = [
        premise for value in sources.values() for premise in (value if isinstance(value, list | tuple) else [value])
    ]
    if not sources or not all(isinstance(premise, str) for premise in premises):
        fault = fault or '"premises" must be a text or a list of sentences'
    elif not isinstance(hypothesis, str):
        fault = fault or '"hypothesis" must be a sentence'
    elif any(values[at] not in (None, "", hypothesis) for at in found["hypothesis"]):
        fault = fault or "there are two hypotheses; give each a row of its own"
    elif _has_ambiguous_text([(plain(fields[at][0]), value) for at, value in sources.items() if value]):
        fault = fault or 'is "text" one of the premises? Rename it to "context" if so, and to "note" if not'
    used = {*found["premises"], *(at for role in _SYNONYMS for at in found[role][:1])}
    return ProblemRecord(
        number if name in (None, "") else name,
        tuple(as_text(premise) for premise in premises if premise != "" or len(sources) == 1),
        as_text(hypothesis),
        normalize("NFC", as_text(label).strip()),
        fault and f"line {number}: {fault}",
        tuple(
            (fields[at][0], value)
            for at, value in enumerate(values)
            if at not in used and (fields[at][0] != "" or value)
        ),
        tuple((fields[at][0], values[at]) for at in found["premises"] if len(found["premises"]) > 1),
    )


def _has_ambiguous_text(sources: list[Field]) -> bool:
    """Whether there is a "text" field beside a premise. It might be the whole problem, hypothesis and all."""
    texts = [value for name, value in sources if name == "text"]
    named = [value for name, value in sources if name != "text" and not name.startswith("context")]
    return bool(texts and named) and texts != named


def tidy(value: Any) -> Any:
    """Data frames hold NumPy values, and NaN for an empty cell."""
    value = value.tolist() if hasattr(value, "tolist") else value
    return None if isinstance(value, float) and value != value else value


def as_text(value: object) -> str:
    if value is None or isinstance(value, str):
        return value or ""
    return json.dumps(value, ensure_ascii=False, default=str)


def problems_in(records: Any) -> Iterator[ProblemRecord]:
    return (problem_of(fields, number) for number, fields in enumerate(fields_in(records, "problems"), 1))


def fields_in(records: Any, called: str) -> Iterable[Sequence[Field] | None]:
    """`records` is an iterable of mappings, or a pandas DataFrame. A record that is not a mapping gives None."""
    if hasattr(records, "itertuples"):
        frame = records if records.index.name in (None, *records.columns) else records.reset_index()
        cells = frame.astype(object).where(frame.notna(), None).itertuples(index=False, name=None)
        columns = list(frame.columns)
        return (list(zip(columns, row, strict=True)) for row in cells)
    if isinstance(records, str | bytes | Mapping) or not hasattr(records, "__iter__"):
        raise BadInput(f"{called} must be a list of mappings or a DataFrame, not {type(records).__name__}")
    return (list(record.items()) if isinstance(record, Mapping) else None for record in records)
