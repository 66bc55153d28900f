"""How well a model generates."""

import re
from collections.abc import Callable, Sequence
from random import Random
from statistics import fmean, median
from time import perf_counter
from typing import Any, NamedTuple

import torch
from tqdm import tqdm

from reasoner import extras
from reasoner.errors import BadInput
from reasoner.generation.corpus import PAPERS_LIMIT, parsed_pairs, short_pairs
from reasoner.generation.model import Model
from reasoner.generation.trees import Pair, count_words

_BATCH = 128


class WordAccuracy(NamedTuple):
    model: float
    baseline: float  # the commonest word for each relation
    model_without_punctuation: float
    baseline_without_punctuation: float


@torch.no_grad()
def word_accuracy(model: Model, pairs: Sequence[Pair]) -> WordAccuracy:
    """The share of nodes with the right word, given the conclusion's tree and none of its words or tags."""
    model.eval()
    rows = []
    for start in range(0, len(pairs), _BATCH):
        premises, conclusions = zip(*pairs[start : start + _BATCH], strict=True)
        filled = model.fill(premises, [conclusion.shape for conclusion in conclusions])
        for tree, guesses in zip(conclusions, filled, strict=True):
            baseline = model.inventory.commonest_words(tree.shape)
            for word, relation, guess, common in zip(tree.words, tree.shape.relations, guesses, baseline, strict=True):
                rows.append((guess == word, common == word, relation != "punct"))
    right = torch.tensor(rows, dtype=torch.float64)
    return WordAccuracy(*right[:, :2].mean(0).tolist(), *right[right[:, 2] > 0, :2].mean(0).tolist())


def evaluate(
    model: Model,
    best: Callable[[str], str],
    texts: Sequence[tuple[str, str]],
    premises: int,
    judge: str | None,
    seed: int,
) -> dict[str, Any]:
    """Word accuracy on the short pairs, and what `best` writes for some of their premises when given no tree."""
    entails = _judge(judge) if judge else None
    pairs = parsed_pairs(texts, PAPERS_LIMIT)
    human = dict(short_pairs(texts, PAPERS_LIMIT))
    chosen = Random(seed).sample(list(human), min(premises, len(human)))
    outputs, seconds = {}, []
    for premise in tqdm(chosen, "generating", disable=None, leave=False):
        started = perf_counter()
        outputs[premise] = best(premise)
        seconds.append(perf_counter() - started)
    accuracy = word_accuracy(model, pairs)
    figures: dict[str, Any] = {
        "pairs": len(pairs),
        **{f"word_accuracy_of_{name}": value for name, value in accuracy._asdict().items()},
        "premises": len(chosen),
        "repeats": fmean(_words(premise) == _words(output) for premise, output in outputs.items()),
        "mean_words": fmean(map(count_words, outputs.values())),
        "median_ms": 1000 * median(seconds),
        "worst_ms": 1000 * max(seconds),
    }
    if entails:
        figures["judged_entailed"] = sum(entails([pair for pair in outputs.items() if pair[1]])) / len(chosen)
        figures["judged_entailed_of_human"] = fmean(entails([(premise, human[premise]) for premise in chosen]))
    return figures | {"outputs": outputs}


def _words(sentence: str) -> list[str]:
    return re.findall(r"\w+", sentence.casefold())


def _judge(name: str) -> Callable[[Sequence[tuple[str, str]]], list[bool]]:
    """Whether "entailment" is the likeliest label that an NLI model gives to each pair."""
    extras.require("judge", "judging")
    from transformers import pipeline

    try:
        classify = pipeline("text-classification", name)
    except (OSError, ValueError) as error:
        raise BadInput(f"cannot load the judge {name}: {error}") from None
    if "entailment" not in map(str.casefold, classify.model.config.label2id):
        raise BadInput(f"{name} has no label called entailment, so it cannot judge")

    def entails(pairs: Sequence[tuple[str, str]]) -> list[bool]:
        inputs: Any = [
            {"text": premise, "text_pair": hypothesis}
            for premise, hypothesis in sorted(pairs, key=lambda p: len(p[0] + p[1]))
        ]
        return [found["label"].casefold() == "entailment" for found in classify(inputs, batch_size=16)]

    return entails
