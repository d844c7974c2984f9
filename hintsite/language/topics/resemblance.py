"""How near a message is to one topic's examples, and to everything else."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from hintsite.language.embeddings import Vector, unit
from hintsite.language.encoder import Encoder
from hintsite.language.sentences import shipped_sentences
from hintsite.language.text import Text

_NEIGHBOURS = 3
_LEAST_ALIKE = 0.35  # Examples with nothing in common must not let everything in.
_CLOSE = 0.5
_SAME_SUBJECT = 0.45


class Space:
    """Vectors as they differ from the average ordinary message, which leaves out what all chat has in common."""

    def __init__(self, ordinary: Vector) -> None:
        self._average = ordinary.mean(axis=0)
        self.ordinary = self.place(ordinary)

    def place(self, vectors: Vector) -> Vector:
        moved = vectors - self._average
        if moved.ndim == 1:
            return unit(moved)
        placed: Vector = moved / np.linalg.norm(moved, axis=-1, keepdims=True)
        return placed

    def unrelated_to(self, centre: Vector) -> NDArray[np.bool_]:
        """What is ordinary to other hints may be the very subject of this one."""
        return self.ordinary @ centre < _SAME_SUBJECT


@cache
def ordinary_messages() -> list[Text]:
    return [Text.of(line) for line in shipped_sentences("ordinary")]


def word_vector_of(text: Text) -> Vector:
    return unit(np.add.reduce([sentence.total for sentence in text.opening]))


def word_vectors(texts: Sequence[Text]) -> Vector:
    return np.array(list(map(word_vector_of, texts)))


@cache
def word_space() -> Space:
    return Space(word_vectors(ordinary_messages()))


@cache
def meaning_space(model: Encoder) -> Space:
    return Space(model.encode_examples(shipped_sentences("ordinary")))


class Resemblance:
    """By the sentence encoder."""

    def __init__(self, model: Encoder, examples: Sequence[str], counter_examples: Sequence[str]) -> None:
        self._space = meaning_space(model)
        self._examples = self._space.place(model.encode_examples(examples))
        self._counter_examples = self._space.place(model.encode_examples(counter_examples))
        self._centre = unit(self._examples.mean(axis=0))
        likeness = [float(example @ unit(self._examples.sum(axis=0) - example)) for example in self._examples]
        self._alike = max(sum(likeness) / len(likeness), _LEAST_ALIKE)
        self._unrelated = self._space.unrelated_to(self._centre)

    def of(self, meaning: Vector, without_trigger: Vector) -> dict[str, float]:
        """weights.py says what each figure is."""
        whole, rest = self._space.place(meaning), self._space.place(without_trigger)
        others = np.concatenate([self._counter_examples @ rest, (self._space.ordinary @ rest)[self._unrelated]])
        example, counter = _nearest(self._examples @ whole, 1), _nearest(self._counter_examples @ whole, 1)
        return {
            "close": max(example - _CLOSE, 0) - max(counter - _CLOSE, 0),
            "opposed": max(counter - example, 0),
            "alike": self._alike,
            "centre": float(self._centre @ whole),
            "examples": _nearest(self._examples @ rest),
            "others": _nearest(others),
            "counter": counter,
        }


def _nearest(cosines: Vector, count: int = _NEIGHBOURS) -> float:
    return float(np.sort(cosines)[-count:].mean()) if len(cosines) else 0.0
