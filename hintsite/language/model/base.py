"""The pretrained multilingual model, which is never trained here. Its first four layers also feed our reader."""

import json
import os
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from sentencepiece import SentencePieceProcessor

Floats = NDArray[np.float32]

WEIGHTS = Path(__file__).parent / "weights"
WIDTH = 384
BASE_LAYERS, ALL_LAYERS = 4, 12
MAX_TOKENS = 128
MAX_CHARACTERS = 1000
EPSILON = 1e-12
WORD_TABLE = "embeddings.word_embeddings.weight"
# Each part of a layer: our name for it, and the base model's.
PARTS = {
    "query": "attention.self.query",
    "key": "attention.self.key",
    "value": "attention.self.value",
    "mix": "attention.output.dense",
    "mix_norm": "attention.output.LayerNorm",
    "up": "intermediate.dense",
    "down": "output.dense",
    "down_norm": "output.LayerNorm",
}
_LARGEST = 63  # With int8 weights up to 127, sums overflow on x86 processors that lack VNNI.
_START, _END, _UNKNOWN = 0, 2, 3
_KEPT_ROWS = 4096


class States(NamedTuple):
    """A text that has been through the base's layers."""

    text: str
    spans: list[tuple[int, int]]  # Each token's characters. Empty for the start, the end and a space on its own.
    states: Floats  # A row for each token.


class Base:
    """Loads the base model from its vocabulary and its weights, as the hub has them."""

    def __init__(self, vocabulary: Path, weights: Path) -> None:
        # This takes 59 MB. The `tokenizers` library takes 272 MB for the same vocabulary.
        self._pieces = SentencePieceProcessor(model_file=str(vocabulary))
        self.tensors = Tensors(weights)
        # Reading the file lets other threads run, and waiting for a turn again costs far more than the read.
        self.word_row = lru_cache(_KEPT_ROWS)(lambda token: self.tensors.read(WORD_TABLE, token, 1)[0])
        self._positions = self.tensors.read("embeddings.position_embeddings.weight", 0, MAX_TOKENS).copy()
        self._positions += self.tensors.read("embeddings.token_type_embeddings.weight")[0]
        self._scale, self._shift = (self.tensors.read(f"embeddings.LayerNorm.{part}") for part in ("weight", "bias"))
        self._session, *self._later_sessions = (
            session(WEIGHTS / "base.onnx", quantised(self.layers(first, BASE_LAYERS)))
            for first in range(0, ALL_LAYERS, BASE_LAYERS)
        )

    def encode(self, text: str, max_tokens: int = MAX_TOKENS) -> States:
        """Read the start of a text. One text a call, since in a quantised batch each text changes the others."""
        text = text[:MAX_CHARACTERS]
        # Words in capitals split into pieces that mean little, so shouting is read in lower case.
        is_shouted = text.isupper() and len(text.lower()) == len(text)
        readable = (text.lower() if is_shouted else text).encode(errors="replace").decode()
        pieces = self._pieces.encode(readable, out_type="offset_mapping")
        ids = [piece + 1 if piece else _UNKNOWN for piece in pieces["ids"][: max_tokens - 2]]  # The table is one off.
        spans = [(end - len(text[start:end].lstrip()), end) for start, end in pieces["offsets"][: len(ids)]]
        (states,) = self._session.run(None, {"states": self._embed([_START, *ids, _END])})
        return States(text, [(0, 0), *spans, (0, 0)], states)

    def meaning(self, encoded: States) -> Floats:
        """Go on through the other layers, to a unit vector that is about the same in every language."""
        states = encoded.states
        for later in self._later_sessions:
            (states,) = later.run(None, {"states": states})
        return mean_direction(states)

    def tokens(self, word: str) -> dict[int, float]:
        """Each of the word's tokens as its row in the word table, with how rare it is: minus its log-probability."""
        pieces = self._pieces.encode(word.encode(errors="replace").decode())
        return {piece + 1: -self._pieces.get_score(piece) for piece in pieces if piece}

    def layers(self, first: int, count: int) -> dict[str, Floats]:
        """The weights of some layers under our names, numbered from 0."""
        return {
            f"layers.{layer}.{ours}.{part}": self.tensors.read(f"encoder.layer.{first + layer}.{theirs}.{part}")
            for layer in range(count)
            for ours, theirs in PARTS.items()
            for part in ("weight", "bias")
        }

    def _embed(self, ids: list[int]) -> Floats:
        states = np.array([self.word_row(token) for token in ids]) + self._positions[: len(ids)]
        states -= states.mean(axis=1, keepdims=True)
        normalised: Floats = states / np.sqrt((states * states).mean(axis=1, keepdims=True) + EPSILON)
        return normalised * self._scale + self._shift


class Tensors:
    """Reads parts of a safetensors file. Its library maps the file, and the 384 MB word table would count as memory."""

    def __init__(self, path: Path) -> None:
        self._file = path.open("rb")
        header = self._file.read(int.from_bytes(self._file.read(8), "little"))
        self._start, self._index = 8 + len(header), json.loads(header)

    def read(self, name: str, first_row: int = 0, rows: int | None = None) -> Floats:
        (all_rows, *row_shape), (start, end) = self._index[name]["shape"], self._index[name]["data_offsets"]
        row_bytes = (end - start) // all_rows
        stored = os.pread(
            self._file.fileno(), (rows or all_rows) * row_bytes, self._start + start + first_row * row_bytes
        )
        return np.frombuffer(stored, np.float32).reshape(-1, *row_shape)


def mean_direction(vectors: Floats) -> Floats:
    total: Floats = vectors.sum(axis=0)
    return total / np.linalg.norm(total)


def quantised(weights: Mapping[str, Floats]) -> dict[str, NDArray[Any]]:
    """Layers' weights as the graphs take them: each matrix transposed and in int8, with a scale for each column."""
    result: dict[str, NDArray[Any]] = dict(weights)
    for name, weight in weights.items():
        if name.startswith("layers.") and weight.ndim == 2:
            result[f"{name}.scale"] = scale = np.abs(weight).max(axis=1) / _LARGEST
            result[name] = np.ascontiguousarray(np.round(weight.T / scale).astype(np.int8))
    return result


def session(graph: Path, weights: Mapping[str, NDArray[Any]] = {}) -> Any:
    """An onnxruntime session. `weights` are those that the graph's file leaves out."""
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # onnxruntime reports to Microsoft unless told this before import.
    import onnxruntime

    # With one thread it starts no pool, which a forked worker would inherit dead.
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    values = [onnxruntime.OrtValue.ortvalue_from_numpy(array) for array in weights.values()]
    if weights:
        options.add_external_initializers(list(weights), values)
    return onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])
