"""Trains a model. The same seed gives the same model, however often the run is interrupted and resumed."""

import logging
from collections.abc import Iterator, Sequence
from hashlib import sha256
from math import ceil
from pathlib import Path
from random import Random
from time import monotonic
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from tqdm import tqdm

from reasoner.errors import BadInput
from reasoner.generation import storage
from reasoner.generation.evaluation import word_accuracy
from reasoner.generation.inventory import Inventory
from reasoner.generation.model import Model
from reasoner.generation.trees import Pair, pipeline

_log = logging.getLogger(__name__)
_CHECKPOINT_SECONDS = 60.0
_WARM_UP = 0.04  # of the steps
_SORTED_TOGETHER = 60  # batches


class TrainingStep(NamedTuple):
    number: int
    loss: float


def word_vectors(inventory: Inventory, source: str) -> Tensor:
    """The vectors of a spaCy pipeline, centred and of one length; zero for the words that it lacks."""
    vocabulary = pipeline(source).vocab
    if not vocabulary.vectors_length:
        raise BadInput(f"{source} has no word vectors; en_core_web_md and en_core_web_lg have")
    vectors = torch.from_numpy(np.stack([vocabulary.get_vector(word) for word in inventory.words.names]))
    known = vectors.any(1, keepdim=True)
    vectors = torch.nn.functional.normalize(vectors)
    return torch.nn.functional.normalize((vectors - vectors.sum(0) / known.sum().clamp(min=1)) * known)


def new_model(kind: str, pairs: Sequence[Pair], vectors: str, seed: int, **sizes: int) -> Model:
    inventory = Inventory.of(pairs)
    if not inventory.bank:
        raise BadInput("no conclusion among the training pairs is a whole sentence, with a subject and a verb")
    with torch.random.fork_rng(devices=[]):
        torch.manual_seed(seed)
        model: Model = storage.KINDS[kind](inventory, word_vectors(inventory, vectors), **sizes)
    return model.to("cuda" if torch.cuda.is_available() else "cpu")


def batches(pairs: Sequence[Pair], size: int, rng: Random) -> list[list[Pair]]:
    """Shuffled, with pairs of like lengths together so that little is padding."""
    shuffled, found = rng.sample(pairs, len(pairs)), []
    for start in range(0, len(pairs), size * _SORTED_TOGETHER):
        alike = sorted(
            shuffled[start : start + size * _SORTED_TOGETHER],
            key=lambda pair: (len(pair.premise.words) // 5, len(pair.conclusion.words)),
        )
        found += [alike[first : first + size] for first in range(0, len(alike), size)]
    return rng.sample(found, len(found))


class Trainer:
    def __init__(self, model: Model, pairs: Sequence[Pair], epochs: int, batch_size: int, seed: int) -> None:
        self.model, self.done = model, 0
        self._pairs, self._batch_size, self._seed = pairs, batch_size, seed
        self.steps_in_epoch = ceil(len(pairs) / batch_size)
        self.steps = epochs * self.steps_in_epoch
        groups = [
            {
                "params": [weights for weights in model.parameters() if (weights.ndim > 1) == decays],
                "weight_decay": decay,
            }
            for decays, decay in ((True, model.weight_decay), (False, 0.0))
        ]
        self._optimizer = torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True)
        self._run = sha256(repr((model.kind, model.sizes, epochs, batch_size, seed, pairs)).encode()).hexdigest()

    def run(self) -> Iterator[TrainingStep]:
        while self.done < self.steps:
            epoch, within = divmod(self.done, self.steps_in_epoch)
            for batch in batches(self._pairs, self._batch_size, Random(f"{self._seed} {epoch}"))[within:]:
                loss = self._step(batch)
                self.done += 1
                yield TrainingStep(self.done, loss)

    def _step(self, batch: Sequence[Pair]) -> float:
        progress = (self.done + 0.5) / self.steps
        for group in self._optimizer.param_groups:
            group["lr"] = self.model.learning_rate * min(progress / _WARM_UP, (1 - progress) / (1 - _WARM_UP))
        self._optimizer.zero_grad()
        with torch.random.fork_rng():
            torch.manual_seed(Random(f"{self._seed} step {self.done}").getrandbits(63))
            loss = self.model.train().loss(batch)
        loss.backward()  # type: ignore[no-untyped-call]
        torch.nn.utils.clip_grad_norm_(self.model.parameters(), 1.0, foreach=True)
        self._optimizer.step()
        return loss.item()

    def save(self, path: Path) -> None:
        state = self._optimizer.state_dict()["state"]
        tensors = {f"optimizer {index} {name}": value for index in state for name, value in state[index].items()}
        storage.write(path, {**self.model.state_dict(), **tensors}, {"run": self._run, "done": self.done})

    def resume(self, path: Path) -> None:
        tensors, header = storage.read(path)
        if header.get("run") != self._run:
            raise BadInput(
                f"{path} is from a run with other data or settings; repeat those, or delete it to start anew"
            )
        state: dict[int, dict[str, Tensor]] = {}
        for key in [key for key in tensors if key.startswith("optimizer ")]:
            _, index, name = key.split()
            state.setdefault(int(index), {})[name] = tensors.pop(key)
        self.model.load_state_dict(tensors)
        self._optimizer.load_state_dict({**self._optimizer.state_dict(), "state": state})
        self.done = header["done"]


def train(trainer: Trainer, output: Path, dev: Sequence[Pair] = ()) -> None:
    """Run to the end, from the checkpoint beside `output` if there is one."""
    checkpoint = output.with_name(f"{output.name}.checkpoint")
    if checkpoint.exists():
        trainer.resume(checkpoint)
        _log.info("resuming at step %d of %d", trainer.done, trainer.steps)
    trainer.save(checkpoint)  # now, so that a folder that cannot be written costs no training
    saved_at, losses = monotonic(), []
    with tqdm(desc="training", total=trainer.steps, initial=trainer.done, disable=None, unit=" steps") as progress:
        for step in trainer.run():
            progress.update()
            losses.append(step.loss)
            if monotonic() - saved_at > _CHECKPOINT_SECONDS:
                trainer.save(checkpoint)
                saved_at = monotonic()
            if step.number % trainer.steps_in_epoch == 0:
                accuracy = f", dev word accuracy {word_accuracy(trainer.model, dev).model:.4f}" if dev else ""
                with tqdm.external_write_mode():
                    _log.info("epoch %d: loss %.3f%s", step.number // trainer.steps_in_epoch, np.mean(losses), accuracy)
                losses.clear()
    storage.save_model(trainer.model, output)
    checkpoint.unlink()
