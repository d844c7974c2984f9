"""Word vectors from the base model's word table. They need no pass through its layers, so they cost microseconds."""

from collections.abc import Iterable
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from hintsite.language.encoder import Encoder
from hintsite.language.model.base import WIDTH, WORD_TABLE, Base

Vector = NDArray[np.float32]

_SAMPLE_ROWS = 2000
# The table's rows are all about as long, so a token counts by how much rarer it is than the commonest ones.
_COMMON, _LEAST_WEIGHT = 5.0, 0.3


def embed(model: Encoder | None, words: Iterable[str]) -> Vector:
    """The sum of the words' vectors, in which rare words count most. Zeros without the model."""
    total = np.zeros(WIDTH, dtype=np.float32)
    if model:
        for word in words:
            total += _word_vector(model.base, word)
    return total


def unit(vector: Vector) -> Vector:
    length = float(vector.dot(vector)) ** 0.5
    return vector / length if length else vector


@lru_cache(maxsize=8192)
def _word_vector(model: Base, word: str) -> Vector:
    total = np.zeros(WIDTH, dtype=np.float32)
    for row, rarity in model.tokens(word).items():
        total += max(rarity - _COMMON, _LEAST_WEIGHT) * (model.word_row(row) - _average_row(model))
    return total


@cache
def _average_row(model: Base) -> Vector:
    """What all tokens share. Left in, it would make any two long texts alike."""
    average: Vector = model.tensors.read(WORD_TABLE, 10 * _SAMPLE_ROWS, _SAMPLE_ROWS).mean(axis=0)
    return average
