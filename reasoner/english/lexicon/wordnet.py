"""What WordNet says of a word. `tools/build_lexicon.py` makes the table."""

import gzip
import json
from functools import cache
from typing import Any, Literal

from reasoner.english.lexicon.lists import data_file

PartOfSpeech = Literal["noun", "verb", "adj", "adv"]
PARTS_OF_SPEECH: tuple[PartOfSpeech, ...] = "noun", "verb", "adj", "adv"


@cache
def _tables() -> dict[str, Any]:
    data: dict[str, Any] = json.loads(gzip.decompress(data_file("wordnet.json.gz")))
    return {name: frozenset(entries) if isinstance(entries, list) else entries for name, entries in data.items()}


def uses(word: str, part: PartOfSpeech) -> int | None:
    """How often WordNet's tagged texts use the word so; None if it has no such entry."""
    found: int | None = _tables()[part].get(word)
    return found


def is_known(word: str) -> bool:
    return any(uses(word, part) is not None for part in PARTS_OF_SPEECH)


def listed(
    words: str, table: Literal["thing", "person", "animal", "proper", "concrete", "idiom", "compound", "phrasal"]
) -> bool:
    return words in _tables()[table]


def opposite(adjective: str) -> str | None:
    found: str | None = _tables()["opposite"].get(adjective)
    return found


def irregular(part: Literal["noun", "verb"]) -> dict[str, list[str]]:
    """From each irregular form to the words that it is a form of."""
    found: dict[str, list[str]] = _tables()[f"irregular {part}"]
    return found
