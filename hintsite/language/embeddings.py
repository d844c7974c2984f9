"""Meaning as vectors, from the token embeddings that ship in the wordllama package."""

from functools import cache, lru_cache
from importlib.metadata import distribution
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file
from tokenizers import Tokenizer

from hintsite.language.words import bare_words

Vector = NDArray[np.float32]

DIMENSIONS = 256


@cache
def _model() -> tuple[Tokenizer, NDArray[np.float16]]:
    # Read the files, not the module: importing it configures root logging and loads an HTTP client.
    folder = Path(str(distribution("wordllama").locate_file("wordllama")))
    tokenizer = Tokenizer.from_file(str(folder / "tokenizers" / "l2_supercat_tokenizer_config.json"))
    return tokenizer, load_file(folder / "weights" / "l2_supercat_256.safetensors")["embedding.weight"]


@lru_cache(maxsize=8192)
def word_vector(word: str) -> Vector:
    """The sum of the word's tokens. Its length says how much meaning the word carries."""
    tokenizer, table = _model()
    vector: Vector = table[tokenizer.encode(word, add_special_tokens=False).ids].sum(axis=0, dtype=np.float32)
    return vector


def embed(folded: str) -> Vector:
    """A unit vector, or zeros where there are no words in Latin letters."""
    if not (words := [word for word in bare_words(folded) if word.isascii()]):
        return np.zeros(DIMENSIONS, dtype=np.float32)
    return unit(np.add.reduce([word_vector(word) for word in words]))


def unit(vector: Vector) -> Vector:
    length = float(vector.dot(vector)) ** 0.5
    return vector / length if length else vector
