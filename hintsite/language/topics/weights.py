"""How much each piece of evidence counts, in log-odds. They are the same for every topic.

By words:
    subject, context: how near the word vectors are to the examples', with and without the trigger or key word
    usage: whether the words around it speak of a present need
    own: the verdict of a classifier that was fitted to the topic's own examples
By the sentence encoder:
    alike: how near the examples are to each other. The nearer, the nearer a message must be.
    centre: how near the message is to the average example
    examples: how near the rest of it is, without the trigger or key word, to the nearest three
    others: the same for the nearest three counter-examples or ordinary messages
    counter: how near the message is to the nearest counter-example
    opposed: by how much that is nearer than the nearest example
    close: whether one example, or one counter-example, is very near
"""

import math
from collections.abc import Mapping
from typing import NamedTuple


class Scales(NamedTuple):
    by_words: Mapping[str, float]
    doubt: tuple[float, float]  # Between these, the words do not settle it.
    by_both: Mapping[str, float]


def total(scale: Mapping[str, float], evidence: Mapping[str, float]) -> float:
    return sum(weight * evidence[name] for name, weight in scale.items() if name != "bias") + scale["bias"]


_TAUGHT = {"close": 6.0, "opposed": -12.0}  # So that one example also decides the messages next to it.

TRIGGER_FROM_FEW = Scales(
    by_words={"bias": -2.6, "usage": 0.7, "context": 9.3, "subject": 5.6},
    doubt=(-3.5, math.inf),
    by_both={"bias": -2.85, "usage": 0.6, "context": 4.5, "examples": 19.0, "counter": -3.7, "alike": -3.7} | _TAUGHT,
)
PARAPHRASE_FROM_FEW = Scales(
    by_words={"bias": -5.8, "usage": 0.2, "context": 1.9, "subject": 14.6},
    doubt=(-4.0, math.inf),
    by_both={"bias": -0.2, "usage": 0.2, "context": 4.9, "centre": 17.3, "others": -9.7, "alike": -7.5} | _TAUGHT,
)
# The same, but the lack of a trigger says nothing.
EXAMPLES_ALONE = Scales(
    by_words={**PARAPHRASE_FROM_FEW.by_words, "bias": -5.0},
    doubt=(-4.5, math.inf),
    by_both={**PARAPHRASE_FROM_FEW.by_both, "bias": 0.3},
)
TRIGGER_FROM_MANY = Scales(
    by_words={"bias": -0.3, "own": 1.3},
    doubt=(-1.0, 2.5),
    by_both={"bias": -0.9, "own": 1.2, "examples": 6.0, "others": -4.5},
)
PARAPHRASE_FROM_MANY = Scales(
    by_words={"bias": -2.4, "own": 1.2},
    doubt=(-3.4, math.inf),
    by_both={"bias": -3.0, "own": 0.7, "examples": 16.7, "others": -18.0, "centre": 4.2},
)
