"""WordNet's senses, and the links between them. `tools/build_senses.py` makes the table."""

import gzip
from bisect import bisect_left
from functools import cache, lru_cache
from typing import Literal, TypeAlias

from reasoner.english.lexicon.lists import data_file

Sense: TypeAlias = str
Part: TypeAlias = Literal["n", "v", "a"]


@cache
def _table() -> bytes:
    return gzip.decompress(data_file("senses.tsv.gz"))


def _row(key: str) -> list[list[str]]:
    """Finds a row by binary search in the sorted bytes, since parsing the table would take longer than an answer."""
    table, wanted = _table(), f"\n{key}\t".encode()

    def line_at(offset: int) -> bytes:
        start = table.rfind(b"\n", 0, offset + 1)
        return table[start : start + len(wanted)]

    start = bisect_left(range(len(table) - 1), wanted, key=line_at)
    if not table.startswith(wanted, start):
        return []
    return [cell.split() for cell in table[start + len(wanted) : table.index(b"\n", start + 1)].decode().split("\t")]


@lru_cache(maxsize=1 << 14)
def senses(word: str, part: Part) -> tuple[Sense, ...]:
    """The commonest first."""
    return tuple(next(iter(_row(f"{part} {word}")), ()))


def parents(sense: Sense) -> set[Sense]:
    return set(next(iter(_row(sense)), ()))


@lru_cache(maxsize=1 << 14)
def wider(sense: Sense) -> frozenset[Sense]:
    """The sense with all that it implies: hypernyms, a verb's entailments, and the head of an adjective's cluster."""
    found, stack = {sense}, [sense]
    while stack:
        fresh = parents(stack.pop()) - found
        found |= fresh
        stack += fresh
    return frozenset(found)


def antonyms(sense: Sense) -> list[Sense]:
    return [other for cell in _row(sense)[1:2] for other in cell]


def agent_of(noun: str) -> str | None:
    """The verb whose doer the noun names: "smoke" for "smoker"."""
    return next((cell[0] for cell in _row(f"d {noun}")), None)
