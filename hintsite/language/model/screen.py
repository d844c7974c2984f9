"""The cheap first stage: a linear model on runs of letters. It needs only numpy.

It says which language a message is in, and whether the network could find anything in it.
"""

import math
import unicodedata
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hintsite.language.model.base import WEIGHTS
from hintsite.language.packs import SPOKEN

FILE = WEIGHTS / "screen.npy"
CONCERNS = ("preferences", "answer", "distress", "feedback")
OTHER = "xx"
LANGUAGES = (*SPOKEN, OTHER)
ROWS = 262139  # A prime, so that the hash uses all of them.
MAX_CHARACTERS = 600
_LONGEST_RUN = 7

# The least probabilities that count. `python -m training.evaluate` shows what they keep and what they let through.
THRESHOLDS = {"preferences": 0.15, "answer": 0.1, "distress": 0.08, "feedback": 0.04}


class Glance(NamedTuple):
    concerns: frozenset[str]  # Those of CONCERNS that the message may hold. "preferences" includes requests.
    chances: dict[str, float]  # Of each concern.
    languages: dict[str, float]  # A score for each of LANGUAGES, whose differences are log-odds.


def glance(message: str) -> Glance:
    rows = features(message)
    scores = (_weights().take(rows, axis=0).sum(axis=0, dtype=np.float32) / len(rows) ** 0.5).clip(-30, 30).tolist()
    chances = {concern: 1 / (1 + math.exp(-score)) for concern, score in zip(CONCERNS, scores, strict=False)}
    concerns = frozenset(one for one in CONCERNS if chances[one] >= THRESHOLDS[one])
    return Glance(concerns, chances, dict(zip(LANGUAGES, scores[len(CONCERNS) :], strict=True)))


@cache
def _weights() -> NDArray[np.float16]:
    weights: NDArray[np.float16] = np.load(FILE)
    if weights.shape[1] != len(CONCERNS) + len(LANGUAGES):
        raise ValueError("The first stage was trained for other languages. Run `python -m training.train_screen`.")
    return weights


def features(message: str) -> NDArray[np.int64]:
    """A row of the weights for each run of one to seven characters."""
    text = " ".join(unicodedata.normalize("NFKC", message[:MAX_CHARACTERS]).lower().replace("\u2019", "'").split())
    codes = np.frombuffer(f"^ {text} $".encode("utf-32-le", "replace"), np.uint32).astype(np.int64)
    runs = [codes]
    for length in range(1, _LONGEST_RUN):
        runs.append(runs[-1][:-1] * 1_000_003 + codes[length:])
    return np.concatenate(runs) % ROWS
