"""Entailment pairs, filtered as in the paper and parsed."""

from collections.abc import Iterable, Sequence
from functools import cache

from spacy.lang.en.stop_words import STOP_WORDS
from tqdm import tqdm

from reasoner.english.lexicon import morphology, wordnet
from reasoner.errors import BadInput
from reasoner.generation.trees import Pair, count_words, parse_many

PAPERS_LIMIT = 15  # words to a sentence


def short_pairs(texts: Iterable[tuple[str, str]], most_words: int) -> list[tuple[str, str]]:
    return [pair for pair in texts if all(0 < count_words(sentence) <= most_words for sentence in pair)]


def parsed_pairs(texts: Iterable[tuple[str, str]], most_words: int) -> list[Pair]:
    short = short_pairs(texts, most_words)
    if not short:
        raise BadInput(f"the file has no pair labelled entailment with both sentences at most {most_words} words long")
    sentences = list(dict.fromkeys(sentence for pair in short for sentence in pair))
    progress = tqdm(sentences, "parsing", disable=None, unit=" sentences", leave=False)
    trees = dict(zip(sentences, parse_many(progress), strict=True))
    return [Pair(trees[premise], trees[conclusion]) for premise, conclusion in short]


def well_spelled(pairs: Sequence[Pair]) -> list[Pair]:
    return [pair for pair in pairs if all(_is_word(word) for tree in pair for word in tree.words)]


@cache
def _is_word(word: str) -> bool:
    if not word.isalpha() or word in STOP_WORDS:
        return True
    verbs = [stem for stems in morphology.verb_stems(word).values() for stem in stems]
    adjectives = [morphology.positive_form(word, "er") or word, morphology.positive_form(word, "est") or word]
    return (
        any(wordnet.uses(stem, "noun") is not None for stem in [word, *morphology.singulars(word)])
        or any(wordnet.uses(stem, "verb") is not None for stem in [word, *verbs])
        or any(wordnet.uses(stem, "adj") is not None for stem in [word, *adjectives])
        or wordnet.uses(word, "adv") is not None
        or wordnet.listed(word, "proper")
    )
