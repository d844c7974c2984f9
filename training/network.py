"""The reader in torch: encoder layers, and small heads on top. export.py builds the same in ONNX."""

import re
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn import functional

from hintsite.language.model.base import BASE_LAYERS, EPSILON, WIDTH, Base
from hintsite.language.model.labels import KINDS, LABELS, TAGS
from hintsite.language.model.reader import LINK_WIDTH

HEADS = 12
TOKEN_HEADS = {"tags": len(TAGS), "begins": 1, "kinds": len(KINDS), "links": 2 * LINK_WIDTH}


class Layer(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.query, self.key, self.value, self.mix = (nn.Linear(WIDTH, WIDTH) for _ in range(4))
        self.up, self.down = nn.Linear(WIDTH, 4 * WIDTH), nn.Linear(4 * WIDTH, WIDTH)
        self.mix_norm, self.down_norm = nn.LayerNorm(WIDTH, EPSILON), nn.LayerNorm(WIDTH, EPSILON)

    def forward(self, states: Tensor, present: Tensor, dropout: nn.Dropout) -> Tensor:
        parts = (part(states).unflatten(2, (HEADS, -1)).transpose(1, 2) for part in (self.query, self.key, self.value))
        attended = functional.scaled_dot_product_attention(*parts, present[:, None, None])
        states = self.mix_norm(states + dropout(self.mix(attended.transpose(1, 2).flatten(2))))
        return self.down_norm(states + dropout(self.down(functional.gelu(self.up(states)))))


class Network(nn.Module):
    """Takes the output of the base model's first layers."""

    def __init__(self, layers: int) -> None:
        super().__init__()
        self.segments, self.dropout = nn.Embedding(2, WIDTH), nn.Dropout(0.1)
        self.layers = nn.ModuleList(Layer() for _ in range(layers))
        self.heads = nn.ModuleDict({name: nn.Linear(WIDTH, size) for name, size in TOKEN_HEADS.items()})
        self.heads["hidden"] = nn.Linear(WIDTH, WIDTH)
        self.heads["labels"] = nn.Linear(WIDTH, len(LABELS) + 1)
        nn.init.normal_(self.segments.weight, std=0.1)
        nn.init.zeros_(self.segments.weight[0])
        nn.init.constant_(self.heads["labels"].bias, -3)  # Most labels are rare.

    def forward(self, states: Tensor, segments: Tensor, present: Tensor) -> dict[str, Tensor]:
        """Gives the fields of reader.Outputs for a batch, as logits. `present` is false for padding."""
        states = self.dropout(states) + self.segments(segments)
        for layer in self.layers:
            states = layer(states, present, self.dropout)
        hidden = functional.gelu(self.heads["hidden"](states))
        outputs = {name: self.heads[name](hidden) for name in TOKEN_HEADS}
        outputs["labels"] = self.heads["labels"](hidden[:, 0])
        return {name: output.float() for name, output in outputs.items()}

    @classmethod
    def from_base(cls, base: Base, layers: int) -> "Network":
        """Starts from the base's layers after its first four, with new heads."""
        network, weights = cls(layers), base.layers(BASE_LAYERS, layers)
        network.load_state_dict({name: torch.tensor(weight) for name, weight in weights.items()}, strict=False)
        return network

    @classmethod
    def from_file(cls, path: Path) -> "Network":
        """Loads a checkpoint, or an exported model, whose tensors have the same names."""
        weights = _exported(path) if path.suffix == ".onnx" else torch.load(path, map_location="cpu")["network"]
        network = cls(sum(bool(re.fullmatch(r"layers\.\d+\.up\.bias", name)) for name in weights))
        network.load_state_dict({name: weights[name] for name in network.state_dict()})
        return network


def _exported(path: Path) -> dict[str, Tensor]:
    import onnx

    stored = {one.name: torch.tensor(onnx.numpy_helper.to_array(one)) for one in onnx.load(path).graph.initializer}
    scales = {name.removesuffix(".scale"): scale for name, scale in stored.items() if name.endswith(".scale")}
    return stored | {name: (stored[name] * scale).T for name, scale in scales.items()}
