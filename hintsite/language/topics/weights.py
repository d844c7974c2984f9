"""How much each piece of evidence counts, in log-odds. `training/fit_topics.py` fits them, for all topics at once.

By words:
    subject: how near the message's word vectors are to the examples'
    context: the same for the words around the trigger or key word
    usage: whether those words speak of a present need
    shared: how many of them the examples use too, which stands in for `context` without the model
    own: the verdict of a classifier that was fitted to the topic's own examples
By the sentence encoder:
    alike: how near the examples are to each other. The nearer, the nearer a message must be.
    centre: how near the message is to the average example
    examples: how near the rest of it is, without the trigger or key word, to the nearest three
    others: the same for the nearest three counter-examples or ordinary messages
    opposed: by how much the nearest counter-example is nearer than the nearest example
    close: whether one example, or one counter-example, is very near
By the multilingual model:
    across: the verdict of a classifier that was fitted to the topic's own examples
    trigger: whether the message has one
    follow_ups.py has the figures for a follow-up.
"""

import json
import math
from collections.abc import Mapping
from enum import StrEnum, auto
from functools import cache
from pathlib import Path
from typing import NamedTuple

FILE = Path(__file__).with_suffix(".json")


class Case(StrEnum):
    """What is judged, and from how many examples. Each has its own weights."""

    TRIGGER_FROM_FEW = auto()
    TRIGGER_FROM_MANY = auto()
    TRIGGER_WITHOUT_THE_MODEL = auto()
    PARAPHRASE_FROM_FEW = auto()
    PARAPHRASE_FROM_MANY = auto()
    EXAMPLES_ALONE = auto()  # A paraphrase, where the lack of a trigger says nothing.
    ACROSS_FROM_FEW = auto()  # In another language than the examples'.
    ACROSS_FROM_MANY = auto()
    FOLLOW_UP = auto()


class Scales(NamedTuple):
    by_words: Mapping[str, float]
    by_both: Mapping[str, float]
    # Outside these log-odds the words settle it, and the encoder is spared.
    surely_not: float = -math.inf
    surely: float = math.inf


@cache
def scales(case: Case) -> Scales:
    return Scales(**json.loads(FILE.read_text(encoding="utf-8"))[case])


def total(scale: Mapping[str, float], evidence: Mapping[str, float]) -> float:
    return sum(weight * evidence[name] for name, weight in scale.items() if name != "bias") + scale["bias"]
