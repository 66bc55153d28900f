"""What the two generators have in common."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from random import Random
from typing import ClassVar, NamedTuple

import torch
from torch import Tensor, nn

from reasoner.generation.inventory import Inventory
from reasoner.generation.trees import Pair, Shape, Tree


class Proposal(NamedTuple):
    words: tuple[str, ...]
    score: float  # higher is better; comparable only among the proposals for one premise


class Model(nn.Module, ABC):
    """A subclass is made from an inventory, a vector for each of its words, and sizes as keywords."""

    kind: ClassVar[str]
    learning_rate: ClassVar[float]
    weight_decay: ClassVar[float]
    batch_size: ClassVar[int]
    epochs: ClassVar[int]

    def __init__(self, inventory: Inventory, sizes: dict[str, int]) -> None:
        super().__init__()
        self.inventory = inventory
        self.sizes = sizes

    @abstractmethod
    def loss(self, pairs: Sequence[Pair]) -> Tensor:
        """Cross-entropy for each predicted word."""

    @abstractmethod
    def fill(self, premises: Sequence[Tree], shapes: Sequence[Shape]) -> list[list[str]]:
        """The likeliest word at each node of each shape, given no other word of the conclusion."""

    @abstractmethod
    def candidate_shapes(self, premise: Tree, count: int, rng: Random) -> dict[Shape, float]:
        """Trees from the bank to decode into, each with what it adds to a proposal's score."""

    @abstractmethod
    def propose(self, premise: Tree, shapes: Sequence[Shape]) -> list[Proposal]:
        """A conclusion of each shape."""

    def numbers(self, rows: Sequence[object]) -> Tensor:
        """Whole numbers, on the device that the model is on."""
        return torch.tensor(rows, dtype=torch.long, device=next(self.parameters()).device)
