"""Reads the word lists in `data/`."""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files


def data_file(name: str) -> bytes:
    return files(__package__).joinpath("data", name).read_bytes()


@cache
def sections(file: str) -> Mapping[str, tuple[str, ...]]:
    """The entries under each heading of a file, in order."""
    found: dict[str, list[str]] = {}
    for line in data_file(f"{file}.txt").decode().splitlines():
        if line.startswith("["):
            entries = found.setdefault(line[1:-1], [])
        elif line and not line.startswith("#"):
            entries += filter(None, map(str.strip, line.split(",")))
    return {heading: tuple(entries) for heading, entries in found.items()}


@cache
def word_list(file: str, *headings: str) -> frozenset[str]:
    return frozenset(word for heading in headings for word in sections(file)[heading])


def word_table(file: str, heading: str) -> dict[str, str]:
    """Entries written as "word>value"."""
    return {word: value for word, _, value in (entry.rpartition(">") for entry in sections(file)[heading])}
