"""Meaning as vectors, from the token embeddings that ship in the wordllama package."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from importlib.metadata import distribution
from itertools import islice
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file
from tokenizers import Tokenizer

Vector = NDArray[np.float32]

DIMENSIONS = 256
MAX_WORDS = 256
WORD = re.compile(r"[a-z0-9]{1,24}(?:'[a-z]{1,2})?")


@cache
def _model() -> tuple[Tokenizer, NDArray[np.float16]]:
    # Read the files, not the module: importing it configures root logging and loads an HTTP client.
    folder = Path(str(distribution("wordllama").locate_file("wordllama")))
    tokenizer = Tokenizer.from_file(str(folder / "tokenizers" / "l2_supercat_tokenizer_config.json"))
    return tokenizer, load_file(folder / "weights" / "l2_supercat_256.safetensors")["embedding.weight"]


def words(folded: str) -> list[str]:
    """The first `MAX_WORDS` words, so that a long message costs no more than a paragraph."""
    return [word[0] for word in islice(WORD.finditer(folded), MAX_WORDS)]


@lru_cache(maxsize=8192)
def word_vector(word: str) -> Vector:
    """The sum of the word's tokens. Its length says how much meaning the word carries."""
    tokenizer, table = _model()
    vector: Vector = table[tokenizer.encode(word, add_special_tokens=False).ids].sum(axis=0, dtype=np.float32)
    return vector


def embed_words(sequence: Sequence[str]) -> Vector:
    """A unit vector, or zeros where there are no words."""
    if not sequence:
        return np.zeros(DIMENSIONS, dtype=np.float32)
    total: Vector = np.add.reduce([word_vector(word) for word in sequence])
    unit: Vector = total / np.sqrt(total @ total)
    return unit


def embed(folded: str) -> Vector:
    return embed_words(words(folded))
