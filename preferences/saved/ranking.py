"""Which tastes bear on a message, by its words and its meaning."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from hintsite.language.embeddings import Vector
from preferences.reading.filing.relevance import RELEVANT, SAME_SUBJECT

MAX_TASTES = 20

WORDS_WEIGHT = 0.2
ENOUGH = 0.18  # For a taste that the words do not point to.
CLEAR = 0.35  # The message has a subject of its own, so those before it are not read.
FEW, SHARE_OF_BEST = 3, 0.6  # Past the first few, a taste must be nearly as good as the best.
FADE = 0.9  # For each message further back.


class Signals(NamedTuple):
    """What one message has in common with each taste."""

    words: Vector  # From 0 to 1.
    meaning: Vector  # A cosine, or 0 where there is no vector.

    @property
    def scores(self) -> Vector:
        return self.meaning + WORDS_WEIGHT * self.words

    @property
    def is_clear(self) -> bool:
        """Whether the message has a subject of its own, so that earlier ones need not be read."""
        return bool(self.scores.max() >= CLEAR or self.words.max() >= SAME_SUBJECT)


def best(newest_first: Iterable[Signals]) -> Sequence[int]:
    """The positions of the relevant tastes, best first. A message that says too little leans on those before it."""
    scores: dict[int, float] = {}
    for age, signals in enumerate(newest_first):
        for position, score in _relevant_scores(signals).items():
            scores[position] = max(score * FADE**age, scores.get(position, -1))
        if signals.is_clear:
            break
    return sorted(scores, key=lambda position: -scores[position])[:MAX_TASTES]


def _relevant_scores(signals: Signals) -> dict[int, float]:
    """The score of each taste that is relevant to one message, by position."""
    scores = signals.scores
    possible = np.flatnonzero((scores >= ENOUGH) | (signals.words >= RELEVANT))
    ranked = possible[np.argsort(-scores[possible], kind="stable")]
    is_kept = (scores >= SHARE_OF_BEST * scores.max()) | (signals.words >= SAME_SUBJECT)
    is_kept[ranked[:FEW]] = True
    return {int(position): float(scores[position]) for position in ranked[is_kept[ranked]]}
