"""Notices distress, so that hints and questions stay silent. It is not a safety system."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from hintsite.language import encoder
from hintsite.language.patterns import PatternSet, compile_pattern
from hintsite.language.text import Text

WEAK = 0.5
STRONG = 0.6

_SECONDED = 0.3  # A quiet period starts only if the first stage sees distress too.
_ODDS, _ODDS_BEFORE_A_HINT = 0.5, 6  # These multiply the model's odds. A missed distress costs more than a missed hint.
_PLAYED_DOWN = re.compile(r"\b(?:a bit|a little|kind of|sort of|kinda|slightly|somewhat)\b")


class Distress(NamedTuple):
    score: float
    words: str | None = None  # The crisis phrase, if there is one.
    strong: bool = False

    @property
    def sensitive(self) -> bool:
        return self.score >= WEAK


class DistressDetector:
    """Staff's crisis phrases decide first, and then the model."""

    def __init__(self, crisis_patterns: Iterable[str]) -> None:
        self._crisis = PatternSet((compile_pattern(pattern), pattern) for pattern in crisis_patterns)

    def crisis_in(self, text: Text) -> Distress | None:
        if not (found := self._crisis.matches(text.folded)):
            return None
        start, end = found[0][0].search(text.folded).span()
        return Distress(1.0, text.written[start:end], strong=True)

    def judge(self, text: Text, previous: str = "", *, before_a_hint: bool = False) -> Distress:
        """Before a hint, the model reads the message whatever the first stage says, and the score leans to silence."""
        if crisis := self.crisis_in(text):
            return crisis
        chance = at_a_glance = max(passage.glance.chances["distress"] for passage in text.passages)
        lean = 1.0
        if encoder.current() and (before_a_hint or "distress" in text.concerns):
            chance = text.reading(previous).probabilities["distress"]
            lean = _ODDS_BEFORE_A_HINT if before_a_hint else _ODDS
        elif before_a_hint:
            lean = _ODDS_BEFORE_A_HINT**0.5  # The first stage errs more often, so it leans less.
        is_strong = chance >= STRONG and at_a_glance >= _SECONDED and not _PLAYED_DOWN.search(text.folded)
        return Distress(lean * chance / (lean * chance + 1 - chance), strong=is_strong)
