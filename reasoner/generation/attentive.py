"""The default model: a transformer over the two trees that attends to the premise, copies its words and ranks trees.

It learns to restore hidden words of a conclusion. With all of them hidden it gives each node's likeliest word; to write
a sentence it fixes its surest words first, so that the others agree with them.
"""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from reasoner.generation.inventory import UNKNOWN, Inventory
from reasoner.generation.model import Model, Proposal
from reasoner.generation.trees import Pair, Shape, Tree, with_full_stop

_HEADS = 6
_PLACES = 24  # places in a sentence that are told apart, from either end
_REACH = 3  # distances between words that are told apart
_KINSHIPS = 6  # between two nodes: none, siblings, grandchild, grandparent, child, parent
_MASKED = -1e9
_DROPOUT, _WORD_DROPOUT, _ALL_HIDDEN, _SHAPE_WEIGHT = 0.1, 0.03, 0.6, 0.05
_TREE_WEIGHT, _PER_WORD = 0.5, 0.15  # beside the log probability of the words; chosen on the dev set
_CONFIDENT = 0.7  # words at least this probable are fixed together


class _Nodes(NamedTuple):
    """Shapes, padded to one length."""

    heads: Tensor
    relations: Tensor
    present: Tensor


class _Source(NamedTuple):
    """Encoded premises. An option is a common word's number or, past those, the place of a rare word of the premise."""

    states: Tensor
    present: Tensor
    words: Tensor
    options: Tensor  # the option that copying each word gives


class _Structure(nn.Module):
    """A tree as a vector for each node, and a bias on the attention between any two."""

    def __init__(self, relations: int, width: int) -> None:
        super().__init__()
        self.own, self.of_head, self.of_children = (nn.Embedding(relations, width) for _ in range(3))
        self.from_start, self.from_end = (nn.Embedding(_PLACES, width) for _ in range(2))
        for table in self.parameters():
            nn.init.normal_(table, std=0.3)
        self.bias = nn.Embedding(_KINSHIPS * (2 * _REACH + 1), _HEADS)

    def forward(self, nodes: _Nodes) -> tuple[Tensor, Tensor]:
        heads, relations, present = nodes
        places = torch.arange(heads.shape[1], device=heads.device)
        child = (heads[:, None, :] == places[:, None]) & (heads != places)[:, None, :]  # column is a child of row
        grandchild = heads.gather(1, heads)[:, None, :] == places[:, None]
        vectors = (
            self.own(relations)
            + self.of_head(relations.gather(1, heads))
            + child.float() @ self.of_children(relations)
            + self.from_start(places.clamp(max=_PLACES - 1))
            + self.from_end((present.sum(1, keepdim=True) - 1 - places).clamp(0, _PLACES - 1))
        )
        kinship = (heads[:, None, :] == heads[:, :, None]).long()
        for kind, holds in enumerate((grandchild, grandchild.mT, child, child.mT), 2):
            kinship = kinship.masked_fill(holds, kind)
        distance = (places - places[:, None]).clamp(-_REACH, _REACH) + _REACH
        bias = self.bias(kinship * (2 * _REACH + 1) + distance).permute(0, 3, 1, 2)
        return vectors, bias.masked_fill(~present[:, None, None, :], _MASKED)


class _Attention(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(width)
        self.query, self.key_and_value, self.out = (nn.Linear(width, size * width) for size in (1, 2, 1))

    def forward(self, states: Tensor, bias: Tensor, attended: Tensor | None = None) -> Tensor:
        """One premise can serve many conclusions: it is projected once, and broadcast."""
        states = self.norm(states)
        keys, values = self.key_and_value(states if attended is None else attended).chunk(2, -1)
        queries, keys, values = (
            projected.unflatten(2, (_HEADS, -1)).transpose(1, 2) for projected in (self.query(states), keys, values)
        )
        found: Tensor = self.out(
            functional.scaled_dot_product_attention(queries, keys, values, bias).transpose(1, 2).flatten(2)
        )
        return found


class _Layer(nn.Module):
    def __init__(self, width: int, decodes: bool) -> None:
        super().__init__()
        self.within = _Attention(width)
        self.across = _Attention(width) if decodes else None
        self.digest = nn.Sequential(
            nn.LayerNorm(width), nn.Linear(width, 2 * width), nn.ReLU(), nn.Linear(2 * width, width)
        )
        self.dropout = nn.Dropout(_DROPOUT)

    def forward(self, states: Tensor, bias: Tensor, source: _Source | None = None) -> Tensor:
        states = states + self.dropout(self.within(states, bias))
        if self.across and source:
            states = states + self.dropout(self.across(states, source.present[:, None, None, :], source.states))
        digested: Tensor = states + self.dropout(self.digest(states))
        return digested


class Attentive(Model):
    kind, learning_rate, weight_decay, batch_size, epochs = "attentive", 2e-3, 0.1, 96, 12
    vectors: Tensor

    def __init__(
        self, inventory: Inventory, vectors: Tensor, width: int = 192, layers: int = 3, common: int = 2500
    ) -> None:
        """Only the `common` commonest words can be written without being copied."""
        super().__init__(inventory, {"width": width, "layers": layers, "common": common})
        self.common = min(common, len(inventory.words))
        self.register_buffer("vectors", vectors.clone())  # frozen, so that rare words stay near similar common ones
        self._scale = vectors.shape[1] ** 0.5  # vectors have length 1; layers expect entries of about 1
        self.from_vector, self.from_head = (nn.Linear(vectors.shape[1], width, bias=False) for _ in range(2))
        self.to_vector = nn.Linear(width, vectors.shape[1], bias=False)
        self.learned = nn.Parameter(0.02 * torch.randn(self.common, width))
        self.word_bias = nn.Parameter(torch.zeros(self.common))
        self.hidden = nn.Parameter(torch.zeros(width))
        self.tags = nn.Embedding.from_pretrained(0.3 * torch.randn(len(inventory.tags), width), freeze=False)  # type: ignore[no-untyped-call]
        self.premise_structure, self.conclusion_structure = (_Structure(len(inventory.relations), width) for _ in "pc")
        self.encoder = nn.ModuleList(_Layer(width, decodes=False) for _ in range(max(1, layers - 1)))
        self.decoder = nn.ModuleList(_Layer(width, decodes=True) for _ in range(layers))
        self.encoded_norm, self.decoded_norm = nn.LayerNorm(width), nn.LayerNorm(width)
        self.copy_query, self.copy_key = nn.Linear(width, width), nn.Linear(width, width)
        self.shape_logits = nn.Sequential(
            nn.Linear(2 * width, width), nn.ReLU(), nn.Dropout(2 * _DROPOUT), nn.Linear(width, len(inventory.bank) + 1)
        )

    def _padded(self, rows: Sequence[Sequence[int]], filler: int = UNKNOWN) -> Tensor:
        longest = max(map(len, rows))
        return self.numbers([[*row, *[filler] * (longest - len(row))] for row in rows])

    def _nodes(self, shapes: Sequence[Shape]) -> _Nodes:
        heads = self._padded([shape.heads for shape in shapes], -1)
        relations = self._padded([self.inventory.relations(shape.relations) for shape in shapes])
        return _Nodes(heads.where(heads >= 0, torch.arange(heads.shape[1], device=heads.device)), relations, heads >= 0)

    def _options(self, words: Sequence[str], premise: Tree) -> list[int]:
        return [
            number
            if UNKNOWN < number < self.common
            else (self.common + premise.words.index(word) if word in premise.words else UNKNOWN)
            for word, number in zip(words, self.inventory.words(words), strict=True)
        ]

    def _spelled(self, options: Sequence[int], premise: Tree) -> list[str]:
        names = self.inventory.words.names
        return [names[option] if option < self.common else premise.words[option - self.common] for option in options]

    def _embed(self, words: Tensor) -> Tensor:
        learned = functional.embedding(words.where(words < self.common, UNKNOWN), self.learned)
        embedded: Tensor = self.from_vector(self._scale * self.vectors[words]) + 4 * learned
        return embedded

    def _encode(self, premises: Sequence[Tree]) -> _Source:
        nodes = self._nodes([tree.shape for tree in premises])
        words = self._padded([self.inventory.words(tree.words) for tree in premises])
        if self.training:  # so that it learns to copy words that it has never seen
            rate = torch.where(words < self.common // 5, _WORD_DROPOUT, 4 * _WORD_DROPOUT)
            words = words.masked_fill(torch.rand_like(rate) < rate, UNKNOWN)
        states, bias = self.premise_structure(nodes)
        of_heads = self.from_head(self._scale / 2 * self.vectors[words.gather(1, nodes.heads)])
        states = states + self._embed(words) + of_heads
        states = states + self.tags(self._padded([self.inventory.tags(tree.tags) for tree in premises]))
        for layer in self.encoder:
            states = layer(states, bias)
        options = self._padded([self._options(tree.words, tree) for tree in premises])
        return _Source(self.encoded_norm(states), nodes.present, words, options)

    def _probabilities(self, source: _Source, nodes: _Nodes, options: Tensor, hidden: Tensor) -> Tensor:
        """Of each option, at each hidden node, given the options at the others."""
        count = len(options)
        copied = source.words.expand(count, -1).gather(1, (options - self.common).clamp(min=0))
        shown = self._embed(options.where(options < self.common, copied))
        states, bias = self.conclusion_structure(nodes)
        states = states + torch.where(hidden[..., None], self.hidden, shown)
        for layer in self.decoder:
            states = layer(states, bias, source)
        states = self.decoded_norm(states)
        copying = self.copy_query(states) @ self.copy_key(source.states).mT / states.shape[2] ** 0.5
        copying = copying.masked_fill(~source.present[:, None, :], _MASKED)[hidden]
        states = states[hidden]
        writing = self.to_vector(states) @ self.vectors[: self.common].T + states @ self.learned.T + self.word_bias
        written, copies = torch.cat([writing, copying], 1).softmax(1).split([self.common, copying.shape[1]], 1)  # type: ignore[no-untyped-call]
        targets = source.options.expand(count, -1)[hidden.nonzero()[:, 0]]
        return functional.pad(written, (0, copies.shape[1])).scatter_add(1, targets, copies)

    def _shape_scores(self, source: _Source) -> Tensor:
        """Log probabilities of the bank's trees, and last of any other."""
        present = source.present[..., None]
        pooled = [
            (source.states * present).sum(1) / present.sum(1),
            source.states.masked_fill(~present, _MASKED).amax(1),
        ]
        scores: Tensor = self.shape_logits(torch.cat(pooled, 1)).log_softmax(1)
        return scores

    def loss(self, pairs: Sequence[Pair]) -> Tensor:
        source = self._encode([pair.premise for pair in pairs])
        shapes = [pair.conclusion.shape for pair in pairs]
        nodes = self._nodes(shapes)
        options = self._padded([self._options(pair.conclusion.words, pair.premise) for pair in pairs])
        hidden = nodes.present
        if self.training:
            draws = torch.rand(options.shape, device=options.device).masked_fill(~hidden, 2)
            share = torch.rand_like(draws[:, :1]) / (1 - _ALL_HIDDEN)
            hidden = hidden & (draws <= share.maximum(draws.amin(1, keepdim=True)))
        right = self._probabilities(source, nodes, options, hidden).gather(1, options[hidden][:, None])
        other = len(self.inventory.bank)
        banked = self.numbers([self.inventory.place_in_bank.get(with_full_stop(shape), other) for shape in shapes])
        return _SHAPE_WEIGHT * functional.nll_loss(self._shape_scores(source), banked) - (right + 1e-9).log().mean()

    def _likeliest(self, source: _Source, nodes: _Nodes, options: Tensor, hidden: Tensor) -> tuple[Tensor, Tensor]:
        """At each hidden node the likeliest option, and its probability; elsewhere the option given, and -1."""
        best = self._probabilities(source, nodes, options, hidden)[:, UNKNOWN + 1 :].max(1)
        confidence = torch.full_like(options, -1, dtype=best.values.dtype).masked_scatter(hidden, best.values)
        return options.masked_scatter(hidden, best.indices + UNKNOWN + 1), confidence

    def fill(self, premises: Sequence[Tree], shapes: Sequence[Shape]) -> list[list[str]]:
        nodes = self._nodes(shapes)
        options, _ = self._likeliest(self._encode(premises), nodes, torch.zeros_like(nodes.heads), nodes.present)
        return [
            self._spelled(row[: len(shape.heads)], premise)
            for row, shape, premise in zip(options.tolist(), shapes, premises, strict=True)
        ]

    def candidate_shapes(self, premise: Tree, count: int, rng: Random) -> dict[Shape, float]:
        best = self._shape_scores(self._encode([premise]))[0, :-1].topk(min(count, len(self.inventory.bank)))
        return {
            self.inventory.bank[place]: _TREE_WEIGHT * score + _PER_WORD * len(self.inventory.bank[place].heads)
            for place, score in zip(best.indices.tolist(), best.values.tolist(), strict=True)
        }

    @torch.inference_mode()
    def propose(self, premise: Tree, shapes: Sequence[Shape]) -> list[Proposal]:
        source, nodes = self._encode([premise]), self._nodes(shapes)
        options, hidden = torch.zeros_like(nodes.heads), nodes.present.clone()
        scores = torch.zeros(len(shapes), device=options.device)
        while (open_rows := hidden.any(1)).any():
            unfinished = _Nodes(*(part[open_rows] for part in nodes))
            guesses, confidence = self._likeliest(source, unfinished, options[open_rows], hidden[open_rows])
            fixed = confidence >= confidence.amax(1, keepdim=True).clamp(max=_CONFIDENT)
            options[open_rows] = guesses
            hidden[open_rows] &= ~fixed
            scores[open_rows] += confidence.where(fixed, 1).log().sum(1)
        return [
            Proposal(tuple(self._spelled(row[: len(shape.heads)], premise)), score)
            for row, shape, score in zip(options.tolist(), shapes, scores.tolist(), strict=True)
        ]
