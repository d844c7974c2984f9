"""How near a message is to one topic's examples, and to everything else."""

from collections.abc import Sequence
from functools import cache, cached_property

import numpy as np
from numpy.typing import NDArray

from hintsite.language.embeddings import Vector, unit
from hintsite.language.encoder import Encoder
from hintsite.language.sentences import Lexeme, shipped_sentences, total_of
from hintsite.language.text import Text
from hintsite.language.topics.features import opening_words

_NEIGHBOURS = 3
_LEAST_ALIKE = 0.35  # Examples with nothing in common must not let everything in.
_CLOSE = 0.5
_SAME_SUBJECT = 0.45
_SAME_MESSAGE = 0.85
_SHRINKAGE = 4  # There are too few ordinary messages to trust the directions in which they hardly vary.


class Space:
    """Vectors as they differ from the average ordinary message, which leaves out what all chat has in common."""

    def __init__(self, ordinary: Vector) -> None:
        self._average = ordinary.mean(axis=0)
        self.ordinary = self.place(ordinary)

    def place(self, vectors: Vector) -> Vector:
        return _units(vectors - self._average)

    def sharpen(self, placed: Vector) -> Vector:
        """Shrink the directions in which ordinary messages vary most, such as how a request is phrased."""
        return _units(placed @ self._whitening)

    @cached_property
    def _whitening(self) -> Vector:
        variances, directions = np.linalg.eigh(self.ordinary.T @ self.ordinary)
        whitening: Vector = directions / np.sqrt(variances + _SHRINKAGE * variances.mean())
        return whitening

    def unrelated_to(self, centre: Vector) -> NDArray[np.bool_]:
        """What is ordinary to other hints may be the very subject of this one."""
        return self.ordinary @ centre < _SAME_SUBJECT


@cache
def ordinary_words() -> list[list[Lexeme]]:
    return [opening_words(Text.of(line)) for line in shipped_sentences("ordinary")]


def word_vectors(messages: Sequence[Sequence[Lexeme]]) -> Vector:
    return np.array([unit(total_of(words)) for words in messages])


@cache
def word_space(model: Encoder) -> Space:
    """The model is only the cache's key: without one there are no word vectors."""
    return Space(word_vectors(ordinary_words()))


@cache
def meaning_space(model: Encoder) -> Space:
    return Space(model.encode_examples(shipped_sentences("ordinary")))


class Resemblance:
    """A topic's examples as the model sees them: by their word vectors, and by their meaning."""

    def __init__(self, model: Encoder, examples: Sequence[str], counter_examples: Sequence[str]) -> None:
        self._word_space, self._space = word_space(model), meaning_space(model)
        words = word_vectors([opening_words(Text.of(line)) for line in examples])
        self.word_centre = unit(self._word_space.place(words).mean(axis=0))
        self._examples = self._space.place(model.encode_examples(examples))
        self._counter_examples = self._space.place(model.encode_examples(counter_examples))
        self._centre = unit(self._space.sharpen(self._examples).mean(axis=0))
        likeness = [float(example @ unit(self._examples.sum(axis=0) - example)) for example in self._examples]
        self._alike = max(sum(likeness) / len(likeness), _LEAST_ALIKE)
        self._unrelated = self._space.unrelated_to(unit(self._examples.mean(axis=0)))

    def by_words(self, vector: Vector) -> float:
        """The cosine of a message's word vectors with the examples'."""
        return float(self._word_space.place(vector) @ self.word_centre)

    def by_meaning(self, meaning: Vector, without_trigger: Vector) -> dict[str, float]:
        """weights.py says what each figure is."""
        whole, rest = self._space.place(meaning), self._space.place(without_trigger)
        others = np.concatenate([self._counter_examples @ rest, (self._space.ordinary @ rest)[self._unrelated]])
        example, counter = _nearest(self._examples @ whole, 1), _nearest(self._counter_examples @ whole, 1)
        return {
            "close": max(example - _CLOSE, 0) - max(counter - _CLOSE, 0),
            "opposed": max(counter - example, 0),
            "alike": self._alike,
            "centre": float(self._centre @ self._space.sharpen(whole)),
            "examples": _nearest(self._examples @ rest),
            "others": _nearest(others),
        }

    def ordinary_unlike_examples(self) -> NDArray[np.bool_]:
        """Which ordinary messages can serve as counter-examples, since no example says the same."""
        nearest: Vector = (self._space.ordinary @ self._examples.T).max(axis=1)
        return nearest < _SAME_MESSAGE


def _units(vectors: Vector) -> Vector:
    if vectors.ndim == 1:
        return unit(vectors)
    units: Vector = vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)
    return units


def _nearest(cosines: Vector, count: int = _NEIGHBOURS) -> float:
    return float(np.sort(cosines)[-count:].mean()) if len(cosines) else 0.0
