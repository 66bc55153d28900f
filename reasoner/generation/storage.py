"""Models as safetensors files: the weights, and in the header what it takes to rebuild the model around them."""

import json
from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import Any

import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import save
from torch import Tensor

from reasoner.documents.files import write_whole
from reasoner.errors import BadInput
from reasoner.generation.attentive import Attentive
from reasoner.generation.inventory import Inventory
from reasoner.generation.model import Model
from reasoner.generation.recursive import Recursive

FORMAT = 1
SHIPPED = Path(__file__).with_name("default.safetensors")
KINDS: Mapping[str, Any] = {model.kind: model for model in (Attentive, Recursive)}


def write(path: Path, tensors: Mapping[str, Tensor], header: Mapping[str, Any]) -> None:
    data = save(
        {name: tensor.detach().cpu().contiguous() for name, tensor in tensors.items()},
        {"reasoner": json.dumps({"format": FORMAT, **header}, separators=(",", ":"))},
    )
    write_whole(path, data)


def read(path: str | PathLike[str]) -> tuple[dict[str, Tensor], dict[str, Any]]:
    try:
        with safe_open(path, "pt") as stored:
            header = json.loads((stored.metadata() or {})["reasoner"])
            if header["format"] > FORMAT:
                raise BadInput(f"{path} has format {header['format']}, which needs a later version of reasoner")
            return {name: stored.get_tensor(name) for name in stored.keys()}, header  # noqa: SIM118
    except OSError as error:
        raise BadInput(f"cannot read the model {path}: {error}") from None
    except (SafetensorError, KeyError, TypeError, json.JSONDecodeError):
        raise BadInput(f"{path} is not a model that `reasoner train` wrote, or it is damaged") from None


def save_model(model: Model, path: Path) -> None:
    halved = {name: tensor.half() for name, tensor in model.state_dict().items()}
    write(path, halved, {"kind": model.kind, "sizes": model.sizes, "inventory": model.inventory.to_json()})


def load_model(path: str | PathLike[str] = SHIPPED) -> Model:
    weights, header = read(path)
    try:
        with torch.random.fork_rng(devices=[]):
            inventory = Inventory.from_json(header["inventory"])
            model: Model = KINDS[header["kind"]](inventory, weights["vectors"].float(), **header["sizes"])
        model.load_state_dict(weights)
    except (KeyError, TypeError, ValueError, RuntimeError):
        raise BadInput(f"{path} is not a finished model: it is a checkpoint, or it is damaged") from None
    return model.eval().requires_grad_(False)
