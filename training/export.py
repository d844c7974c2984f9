"""Writes a checkpoint as an int8 ONNX model.

The graph is built by hand, not traced, so that it uses onnxruntime's fused operators and keeps torch's names for
the weights. Training can then continue from the exported file.
"""

import argparse
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, external_data_helper, helper, numpy_helper

from hintsite.language.model.base import BASE_LAYERS, EPSILON, WEIGHTS, WIDTH, quantised
from hintsite.language.model.reader import MODEL, Outputs
from training.network import HEADS, Network

_FUSED = frozenset({"DynamicQuantizeMatMul", "MultiHeadAttention", "SkipLayerNormalization", "Gelu"})
_STATES = helper.make_tensor_value_info("states", TensorProto.FLOAT, ["tokens", WIDTH])
_SEGMENTS = helper.make_tensor_value_info("segments", TensorProto.INT64, ["tokens"])


class Graph:
    """Collects nodes and tensors. Each method returns the name of its result."""

    def __init__(self, network: Network) -> None:
        self.weights = quantised({name: tensor.numpy() for name, tensor in network.state_dict().items()})
        self.depth = len(network.layers)
        self.nodes: list[onnx.NodeProto] = []
        self.tensors: list[onnx.TensorProto] = []

    def node(self, operator: str, *inputs: str, name: str = "", **attributes: Any) -> str:
        name = name or f"{operator}{len(self.nodes)}"
        domain = "com.microsoft" if operator in _FUSED else ""
        self.nodes.append(helper.make_node(operator, inputs, [name], domain=domain, **attributes))
        return name

    def tensor(self, name: str, values: Any = None) -> str:
        self.tensors.append(numpy_helper.from_array(np.asarray(self.weights[name] if values is None else values), name))
        return name

    def linear(self, name: str, states: str) -> str:
        return self.node("Gemm", states, self.tensor(f"{name}.weight"), self.tensor(f"{name}.bias"), transB=1)

    def int8_linear(self, name: str, states: str) -> str:
        rounded, scales, bias = (self.tensor(f"{name}.{part}") for part in ("weight", "weight.scale", "bias"))
        return self.node("DynamicQuantizeMatMul", states, rounded, scales, "", bias)

    def norm_of_sum(self, name: str, first: str, second: str) -> str:
        weight, bias = self.tensor(f"{name}.weight"), self.tensor(f"{name}.bias")
        return self.node("SkipLayerNormalization", first, second, weight, bias, epsilon=EPSILON)

    def layer(self, name: str, states: str) -> str:
        parts = [self.int8_linear(f"{name}.{part}", states) for part in ("query", "key", "value")]
        attended = self.node("MultiHeadAttention", *parts, num_heads=HEADS)
        states = self.norm_of_sum(f"{name}.mix_norm", self.int8_linear(f"{name}.mix", attended), states)
        widened = self.node("Gelu", self.int8_linear(f"{name}.up", states))
        return self.norm_of_sum(f"{name}.down_norm", self.int8_linear(f"{name}.down", widened), states)

    def layers(self, states: str, name: str = "") -> str:
        zero = self.tensor("zero", [0])
        states = self.node("Unsqueeze", states, zero)
        for layer in range(self.depth):
            states = self.layer(f"layers.{layer}", states)
        return self.node("Squeeze", states, zero, name=name)

    def save(self, path: Path, inputs: list[onnx.ValueInfoProto], outputs: Iterable[str]) -> None:
        results = [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in outputs]
        versions = [helper.make_opsetid("", 18), helper.make_opsetid("com.microsoft", 1)]
        whole = helper.make_graph(self.nodes, path.stem, inputs, results, self.tensors)
        onnx.save(helper.make_model(whole, opset_imports=versions, ir_version=8), path)


def export_reader(network: Network, path: Path) -> None:
    graph = Graph(network)
    node = graph.node
    states = graph.layers(node("Add", "states", node("Gather", graph.tensor("segments.weight"), "segments")))
    hidden = node("Gelu", graph.linear("heads.hidden", states))
    node("Softmax", graph.linear("heads.tags", hidden), name="tags")
    node("Sigmoid", node("Squeeze", graph.linear("heads.begins", hidden), graph.tensor("one", [1])), name="begins")
    node("Softmax", graph.linear("heads.kinds", hidden), name="kinds")
    node("Identity", graph.linear("heads.links", hidden), name="links")
    labels = graph.linear("heads.labels", node("Gather", hidden, "zero"))
    node("Sigmoid", node("Squeeze", labels, "zero"), name="labels")
    graph.save(path, [_STATES, _SEGMENTS], Outputs._fields)


def export_base(path: Path) -> None:
    """Write the graph of the base model's first layers, without weights. The service supplies them as it loads."""
    graph = Graph(Network(BASE_LAYERS))
    graph.layers("states", name="result")
    for tensor in graph.tensors:
        if tensor.name in graph.weights:
            external_data_helper.set_external_data(tensor, "supplied")
            tensor.ClearField("raw_data")
    graph.save(path, [_STATES], ["result"])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkpoint", type=Path)
    parser.add_argument("--to", type=Path, default=MODEL)
    arguments = parser.parse_args()
    export_reader(Network.from_file(arguments.checkpoint), arguments.to)
    export_base(WEIGHTS / "base.onnx")
