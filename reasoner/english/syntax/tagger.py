"""The cost of each tag for a word in its context: a log-linear model that `tools/train_tagger.py` fits."""

import gzip
from collections.abc import Sequence
from functools import cache
from math import exp, log
from typing import NamedTuple

from reasoner.english.lexicon.lists import data_file

TAGS = "Nsg", "Npl", "NAME", "ADJ", "CMP", "SUP", "ADV", "Vbase", "Vpl", "Vsg", "Vpast", "Ven", "Ving"
SCALE = 16  # weights are stored as whole numbers


class Features(NamedTuple):
    """All that the model sees of one word. `word` is empty for one that is too rare to have weights."""

    word: str
    ending: str
    case: str
    likeliest: str  # its commonest tag by WordNet, or the word itself if it is a grammar word
    evidence: tuple[str, ...]  # each tag that WordNet allows, with a rough frequency


_EDGE = Features("<>", "", "", "<>", ())


def features(sentence: Sequence[Features], at: int) -> list[str]:
    far_before, before, here, after, far_after = (
        sentence[near] if 0 <= near < len(sentence) else _EDGE for near in range(at - 2, at + 3)
    )
    kinds = "".join(tag[:-1] for tag in here.evidence)
    return [
        "bias",
        *here.evidence,
        f"w {here.word}",
        f"e {here.ending}",
        f"e {here.ending} {kinds}",
        f"c {here.case} {bool(kinds)}",
        f"c {before.case} {here.case} {after.case}",
        f"w- {before.word}",
        f"w+ {after.word}",
        f"t- {before.likeliest}",
        f"t+ {after.likeliest}",
        f"t-- {far_before.likeliest}",
        f"t++ {far_after.likeliest}",
        f"t-0 {before.likeliest} {here.likeliest}",
        f"t0+ {here.likeliest} {after.likeliest}",
        f"t--- {far_before.likeliest} {before.likeliest}",
        f"t-+ {before.likeliest} {after.likeliest}",
    ]


@cache
def _rows() -> dict[str, str]:
    lines = gzip.decompress(data_file("tagger.tsv.gz")).decode().splitlines()
    return dict(line.split("\t") for line in lines)


@cache
def _weights(feature: str) -> tuple[int, ...]:
    return tuple(map(int, _rows()[feature].split()))


def costs(sentence: Sequence[Features], at: int) -> dict[str, float]:
    """Minus the log of each tag's probability."""
    rows = _rows()
    weights = [_weights(feature) for feature in features(sentence, at) if feature in rows]
    scores = [sum(column) / SCALE for column in zip(*weights, strict=True)]
    total = log(sum(map(exp, scores)))
    return {tag: total - score for tag, score in zip(TAGS, scores, strict=True)}
