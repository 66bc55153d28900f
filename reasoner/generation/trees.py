"""Sentences as dependency trees, and back."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple

import spacy

from reasoner.english.lexicon import wordnet
from reasoner.english.lexicon.inflection import with_article
from reasoner.errors import BadInput, MissingExtra

PARSER = "en_core_web_sm"
_CLINGS_LEFT = re.compile(r"[.,;:!?%)]+|n't|'(?:s|re|ve|ll|d|m)?")


class Shape(NamedTuple):
    """A tree without its words: for each word in order, the place of its head and their relation."""

    heads: tuple[int, ...]  # the root is its own head
    relations: tuple[str, ...]

    @property
    def root(self) -> int:
        return next(node for node, head in enumerate(self.heads) if node == head)

    def depths(self) -> list[int]:
        def depth(node: int) -> int:
            return 0 if self.heads[node] == node else 1 + depth(self.heads[node])

        return [depth(node) for node in range(len(self.heads))]


class Tree(NamedTuple):
    words: tuple[str, ...]  # in lower case
    tags: tuple[str, ...]
    shape: Shape
    spellings: tuple[str, ...]  # as the words stand inside a sentence: names keep their capitals


class Pair(NamedTuple):
    premise: Tree
    conclusion: Tree


@cache
def pipeline(name: str) -> Any:
    """A spaCy pipeline, by its name or its folder."""
    try:
        return spacy.load(name, exclude=["ner", "lemmatizer", "attribute_ruler", "senter"])
    except OSError:
        if name.startswith("en_core_web_"):
            raise MissingExtra(f"spaCy's pipeline {name} is missing; run: python -m spacy download {name}") from None
        raise BadInput(f"{name} is neither an installed spaCy pipeline nor the folder of one") from None


def parse_many(sentences: Iterable[str]) -> Iterator[Tree]:
    parser = pipeline(PARSER)

    def as_one_sentence(text: str) -> Any:
        tokens = parser.make_doc(" ".join(text.replace("’", "'").split()))
        for token in tokens:
            token.is_sent_start = token.i == 0  # or the parser could cut it into several trees
        return tokens

    for tokens in parser.pipe(map(as_one_sentence, sentences), batch_size=256):
        yield Tree(
            tuple(token.lower_ for token in tokens),
            tuple(token.tag_ for token in tokens),
            Shape(tuple(token.head.i for token in tokens), tuple(token.dep_ for token in tokens)),
            tuple(token.text if _keeps_capital(token) else token.lower_ for token in tokens),
        )


def _keeps_capital(token: Any) -> bool:
    """Whether it is a name or "I". The tagger often mistakes a caption's first noun for a name, so that is checked."""
    is_common = (
        token.i == 0 and wordnet.uses(token.lower_, "noun") is not None and not wordnet.listed(token.lower_, "proper")
    )
    return bool(token.text == "I" or (token.tag_.startswith("NNP") and not is_common))


def parse(sentence: str) -> Tree:
    return next(parse_many([sentence]))


def with_full_stop(shape: Shape) -> Shape:
    return shape if shape.relations[-1] == "punct" else Shape((*shape.heads, shape.root), (*shape.relations, "punct"))


def sentence_of(words: Sequence[str], premise: Tree) -> str:
    """The words as written English, with the premise's names spelled as it spells them."""
    spelling = dict(zip(premise.words, premise.spellings, strict=True))
    text = ""
    for before, word, after in zip(["(", *words], words, [*words[1:], ""], strict=False):
        word = with_article(after).split()[0] if word in ("a", "an") and after.isalpha() else word
        joined = before in "(-" or word == "-" or _CLINGS_LEFT.fullmatch(word)
        text += ("" if joined else " ") + spelling.get(word, word)
    return text[:1].upper() + text[1:]


def count_words(sentence: str) -> int:
    """Punctuation does not count."""
    return sum(any(map(str.isalnum, piece)) for piece in sentence.split())
