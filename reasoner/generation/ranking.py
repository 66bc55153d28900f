"""Chooses among the conclusions that a model writes into different trees."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from spacy.lang.en.stop_words import STOP_WORDS

from reasoner.english.lexicon import morphology, wordnet
from reasoner.generation.model import Model, Proposal
from reasoner.generation.trees import Shape, Tree

_FEWEST_TREES = 12


def best_first(model: Model, premise: Tree, count: int, rng: Random) -> list[Proposal]:
    """Proposals by score, but none that repeats the premise or a word, lacks a verb, or has "a" before a plural."""
    shapes = model.candidate_shapes(premise, max(_FEWEST_TREES, 2 * count + 2), rng)
    found = [
        Proposal(words, score + shapes[shape])
        for shape, (words, score) in zip(shapes, model.propose(premise, list(shapes)), strict=True)
        if _plain(words) != _plain(premise.words)
        and not (_repeats_words(words, premise) or _lacks_verb(words, shape) or _has_a_before_plural(words, shape))
    ]
    best: dict[tuple[str, ...], Proposal] = {}
    for proposal in sorted(found, key=lambda proposal: -proposal.score):
        best.setdefault(proposal.words, proposal)
    return list(best.values())


def _plain(words: Sequence[str]) -> list[str]:
    return [word for word in words if any(map(str.isalnum, word))]


def _repeats_words(words: Sequence[str], premise: Tree) -> bool:
    counts = Counter(word for word in _plain(words) if word not in STOP_WORDS)
    return any(count > max(1, premise.words.count(word)) for word, count in counts.items())


def _lacks_verb(words: Sequence[str], shape: Shape) -> bool:
    """Whether the root is a participle with no auxiliary, as in "A man fishing"."""
    helped = any(head == shape.root and name.startswith("aux") for head, name in zip(*shape, strict=True))
    stems = morphology.verb_stems(words[shape.root]).get("ing", ())
    return not helped and wordnet.uses(words[shape.root], "verb") is None and bool(stems)


def _has_a_before_plural(words: Sequence[str], shape: Shape) -> bool:
    nouns = (words[head] for word, head in zip(words, shape.heads, strict=True) if word in ("a", "an"))
    return any(
        wordnet.uses(singular, "noun") is not None
        and (wordnet.uses(singular, "noun") or 0) >= (wordnet.uses(noun, "noun") or 0)
        for noun in nouns
        for singular in morphology.singulars(noun)
        if singular != noun
    )
