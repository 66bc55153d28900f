"""What a model knows by name: its words, relations, tags and bank of trees."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

from reasoner.generation.trees import Pair, Shape, Tree, with_full_stop

UNKNOWN = 0  # the number of any word, relation or tag that training did not see
BANK_SIZE = 600
_SUBJECTS = {"nsubj", "nsubjpass", "expl"}


class Indexer:
    def __init__(self, names: Sequence[str]) -> None:
        self.names = ["", *names]
        self._numbers = {name: number for number, name in enumerate(self.names)}

    def __call__(self, names: Iterable[str]) -> list[int]:
        return [self._numbers.get(name, UNKNOWN) for name in names]

    def __len__(self) -> int:
        return len(self.names)


@dataclass(frozen=True)
class Inventory:
    words: Indexer  # those commonest in conclusions first
    relations: Indexer
    tags: Indexer
    choices: list[list[int]]  # for each relation, the words that bear it in conclusions, commonest first
    bank: list[Shape]  # the commonest trees of conclusions that are whole sentences
    bank_counts: list[int]

    @classmethod
    def of(cls, pairs: Sequence[Pair]) -> Self:
        conclusions, trees = [pair.conclusion for pair in pairs], [tree for pair in pairs for tree in pair]
        said = Counter(word for tree in conclusions for word in tree.words)
        said.update(dict.fromkeys((word for tree in trees for word in tree.words), 0))
        words = Indexer([word for word, _ in said.most_common()])
        relations = Indexer(sorted({relation for tree in trees for relation in tree.shape.relations}))
        bearers: list[Counter[int]] = [Counter() for _ in relations.names]
        for tree in conclusions:
            for word, relation in zip(words(tree.words), relations(tree.shape.relations), strict=True):
                bearers[relation][word] += 1
        bank = Counter(with_full_stop(tree.shape) for tree in conclusions if _is_whole(tree)).most_common(BANK_SIZE)
        return cls(
            words,
            relations,
            Indexer(sorted({tag for tree in trees for tag in tree.tags})),
            [[word for word, _ in counts.most_common()] or [UNKNOWN] for counts in bearers],
            [shape for shape, _ in bank],
            [count for _, count in bank],
        )

    @cached_property
    def place_in_bank(self) -> dict[Shape, int]:
        return {shape: place for place, shape in enumerate(self.bank)}

    def commonest_words(self, shape: Shape) -> list[str]:
        """The baseline: at each node, the word that most often bears its relation."""
        return [self.words.names[self.choices[relation][0]] for relation in self.relations(shape.relations)]

    def to_json(self) -> dict[str, Any]:
        names = {name: getattr(self, name).names[1:] for name in ("words", "relations", "tags")}
        return {**names, "choices": self.choices, "bank": self.bank, "bank_counts": self.bank_counts}

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        words, relations, tags = (Indexer(data[name]) for name in ("words", "relations", "tags"))
        bank = [Shape(tuple(heads), tuple(names)) for heads, names in data["bank"]]
        return cls(words, relations, tags, data["choices"], bank, data["bank_counts"])


def _is_whole(tree: Tree) -> bool:
    """Captions often lack a subject or a finite verb."""
    root = tree.shape.root
    top = [node for node, head in enumerate(tree.shape.heads) if head == root]
    return any(tree.shape.relations[node] in _SUBJECTS for node in top) and any(
        tree.tags[node] in ("VBZ", "VBP", "VBD", "MD") for node in top
    )
