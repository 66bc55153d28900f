"""Blouw and Eliasmith's model: dependency-tree RNNs that encode a premise and decode a conclusion.

The nodes of a batch are numbered by level and then by relation, so that a level costs one product for each relation.
"""

from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby, pairwise
from random import Random

import torch
from torch import Tensor, nn
from torch.nn import functional

from reasoner.generation.inventory import UNKNOWN, Inventory
from reasoner.generation.model import Model, Proposal
from reasoner.generation.trees import Pair, Shape, Tree

_NOISE = 0.01
_VECTOR_LENGTH = 3.0  # about that of the word2vec vectors that the paper starts from
_Runs = list[tuple[int, int]]  # relations, each with how many nodes in a row bear it


def _runs(relations: Sequence[int]) -> _Runs:
    return [(relation, len(list(run))) for relation, run in groupby(relations)]


class _Forest:
    """The nodes of several trees, level by level from the roots."""

    def __init__(self, shapes: Sequence[Shape], inventory: Inventory) -> None:
        starts = [0, *accumulate(len(shape.heads) for shape in shapes)]
        self.spans = list(pairwise(starts))
        self.relations = [relation for shape in shapes for relation in inventory.relations(shape.relations)]
        depths = [depth for shape in shapes for depth in shape.depths()]
        heads = [start + head for start, shape in zip(starts, shapes, strict=False) for head in shape.heads]
        order = sorted(range(len(heads)), key=lambda node: (depths[node], self.relations[node]))
        self.levels = [list(level) for _, level in groupby(order, depths.__getitem__)]
        self.runs = [_runs([self.relations[node] for node in level]) for level in self.levels]
        place = {node: at for level in self.levels for at, node in enumerate(level)}
        self.head_places = [[place[heads[node]] for node in level] for level in self.levels]  # in the level above
        self.roots = [place[start + shape.root] for start, shape in zip(starts, shapes, strict=False)]
        self.order = order


def _near_identity(width: int) -> nn.Parameter:
    return nn.Parameter(torch.eye(width) + _NOISE * torch.randn(width, width))


def _by_relation(states: Tensor, runs: _Runs, matrices: nn.ParameterList) -> Tensor:
    pieces = states.split([length for _, length in runs])  # type: ignore[no-untyped-call]
    return torch.cat([piece @ matrices[relation] for piece, (relation, _) in zip(pieces, runs, strict=True)])


class Recursive(Model):
    kind, learning_rate, weight_decay, batch_size, epochs = "paper", 1e-3, 0.0, 256, 5

    def __init__(self, inventory: Inventory, vectors: Tensor) -> None:
        super().__init__(inventory, {})
        width, relations = vectors.shape[1], len(inventory.relations)
        self.vectors = nn.Parameter(_VECTOR_LENGTH * vectors)
        self.from_word = _near_identity(width)
        self.upward = nn.ParameterList(_near_identity(width) for _ in range(relations))
        self.downward = nn.ParameterList(_near_identity(width) for _ in range(relations))
        self.upward_bias = nn.Parameter(torch.zeros(relations, width))
        self.downward_bias = nn.Parameter(torch.zeros(relations, width))
        self.predictors = nn.ModuleList(nn.Linear(width, len(words)) for words in inventory.choices)
        self._choice = [{word: place for place, word in enumerate(words)} for words in inventory.choices]

    def encode(self, premises: Sequence[Tree]) -> Tensor:
        """The paper's equations 1 and 2, from the deepest level up."""
        forest = _Forest([tree.shape for tree in premises], self.inventory)
        order = self.numbers(forest.order)
        words = self.numbers([word for tree in premises for word in self.inventory.words(tree.words)])[order]
        own = functional.embedding(words, self.vectors) @ self.from_word
        own = own + functional.embedding(self.numbers(forest.relations)[order], self.upward_bias)
        levels = own.split([len(level) for level in forest.levels])  # type: ignore[no-untyped-call]
        states: Tensor = levels[-1].tanh()
        for depth in range(len(levels) - 1, 0, -1):
            sent = _by_relation(states, forest.runs[depth], self.upward)
            states = levels[depth - 1].index_add(0, self.numbers(forest.head_places[depth]), sent).tanh()
        return states[self.numbers(forest.roots)]

    def decode(self, encoded: Tensor, forest: _Forest) -> Iterator[tuple[int, list[int], Tensor]]:
        """For each relation, the nodes that bear it and their logits over its words."""
        states, levels = encoded[self.numbers(forest.roots).argsort()], []
        for level, runs, heads in zip(forest.levels, forest.runs, forest.head_places, strict=True):
            bias = functional.embedding(self.numbers([forest.relations[node] for node in level]), self.downward_bias)
            states = (_by_relation(states.index_select(0, self.numbers(heads)), runs, self.downward) + bias).tanh()
            levels.append(states)
        places = sorted(range(len(forest.order)), key=lambda place: forest.relations[forest.order[place]])
        nodes = [forest.order[place] for place in places]
        runs = _runs([forest.relations[node] for node in nodes])
        pieces = torch.cat(levels).index_select(0, self.numbers(places)).split([length for _, length in runs])  # type: ignore[no-untyped-call]
        for (relation, length), piece in zip(runs, pieces, strict=True):
            yield relation, nodes[:length], self.predictors[relation](piece)
            nodes = nodes[length:]

    def loss(self, pairs: Sequence[Pair]) -> Tensor:
        forest = _Forest([pair.conclusion.shape for pair in pairs], self.inventory)
        words = [word for pair in pairs for word in self.inventory.words(pair.conclusion.words)]
        losses = []
        for relation, nodes, logits in self.decode(self.encode([pair.premise for pair in pairs]), forest):
            wanted = self.numbers([self._choice[relation].get(words[node], -1) for node in nodes])
            losses.append(functional.cross_entropy(logits, wanted, ignore_index=-1, reduction="sum"))
        return torch.stack(losses).sum() / len(words)

    def _best(self, encoded: Tensor, shapes: Sequence[Shape]) -> list[Proposal]:
        forest = _Forest(shapes, self.inventory)
        words, scores = [UNKNOWN] * len(forest.order), [0.0] * len(forest.order)
        for relation, nodes, logits in self.decode(encoded, forest):
            best = logits.log_softmax(1).max(1)
            for node, score, choice in zip(nodes, best.values.tolist(), best.indices.tolist(), strict=True):
                words[node], scores[node] = self.inventory.choices[relation][choice], score
        names = self.inventory.words.names
        return [
            Proposal(tuple(names[word] for word in words[start:end]), sum(scores[start:end]) / (end - start))
            for start, end in forest.spans
        ]

    def fill(self, premises: Sequence[Tree], shapes: Sequence[Shape]) -> list[list[str]]:
        return [list(proposal.words) for proposal in self._best(self.encode(premises), shapes)]

    def candidate_shapes(self, premise: Tree, count: int, rng: Random) -> dict[Shape, float]:
        """Drawn at random, as in the paper."""
        return dict.fromkeys(rng.choices(self.inventory.bank, self.inventory.bank_counts, k=count), 0.0)

    def propose(self, premise: Tree, shapes: Sequence[Shape]) -> list[Proposal]:
        return self._best(self.encode([premise]).expand(len(shapes), -1), shapes)
