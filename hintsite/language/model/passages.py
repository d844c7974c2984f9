"""Which parts of a message the model reads: a short one whole, and of a long one the most promising sentences."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from hintsite.language.model import screen
from hintsite.language.model.reader import Reading

WHOLE = 360  # Characters, which nearly always fit the model's 128 tokens.
OPENING_TOKENS = 64  # Of a longer message, for its topic in another language.
MAX_PASSAGES = 16
MAX_CHARACTERS_READ = 700

_SENTENCE = re.compile(
    rf"\S.{{0,20}}.{{0,{WHOLE - 60}}}?(?:[.!?]+(?= )|\n|\Z)|\S.{{0,{WHOLE - 60}}}\S{{0,30}}", re.DOTALL
)
_HOLD_IN_A_LONG_MESSAGE = frozenset({"distress", "remember", "changed"})  # An answer or a request is short.


class Passage(NamedTuple):
    start: int
    text: str
    glance: screen.Glance

    @property
    def max_tokens(self) -> int:
        """Enough for prose. Emoji and digits take a token each, and would make a long message slow."""
        return 20 + len(self.text) // 4


def passages_of(message: str) -> list[Passage]:
    """The passages to read, in message order, each with what the first stage makes of it."""
    if len(message) <= WHOLE:
        return [Passage(0, message, screen.glance(message))]
    starts: dict[str, int] = {}
    for sentence in _SENTENCE.finditer(message):
        starts.setdefault(sentence[0], sentence.start())
    every = [Passage(start, text, screen.glance(text)) for text, start in starts.items()]
    # The two concerns take turns, so that many preferences cannot crowd out a sign of distress.
    rankings = (sorted(every, key=lambda one: -one.glance.chances[concern]) for concern in ("distress", "preferences"))
    ranked = {one.start: one for pair in zip(*rankings, strict=True) for one in pair}.values()
    chosen: list[Passage] = []
    room = MAX_CHARACTERS_READ
    for passage in [one for one in ranked if one.glance.concerns & {"distress", "preferences"}] or list(ranked)[:1]:
        if len(chosen) < MAX_PASSAGES and len(passage.text) <= room:
            chosen.append(passage)
            room -= len(passage.text)
    return sorted(chosen, key=lambda passage: passage.start)


def combined(passages: Sequence[Passage], readings: Sequence[Reading]) -> Reading:
    """One reading of a long message, from those of its passages."""
    spans = [
        span._replace(start=span.start + passage.start, end=span.end + passage.start)
        for passage, reading in zip(passages, readings, strict=True)
        for span in reading.spans
    ]
    labels = frozenset().union(*(reading.labels for reading in readings)) & _HOLD_IN_A_LONG_MESSAGE
    return Reading(spans, labels, {"distress": max(reading.probabilities["distress"] for reading in readings)})
