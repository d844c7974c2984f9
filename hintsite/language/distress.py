"""Notices distress, so that hints and questions stay silent. It is not a safety system."""

from collections.abc import Iterable
from dataclasses import dataclass

from hintsite.language.patterns import PatternSet, compile_pattern
from hintsite.language.text import Text


@dataclass(frozen=True)
class Distress:
    sensitive: bool
    score: float
    words: str | None


class DistressDetector:
    def __init__(self, crisis_patterns: Iterable[str]) -> None:
        self._crises = PatternSet((None, pattern) for pattern in crisis_patterns)

    def judge(self, text: Text) -> Distress:
        for _, pattern in self._crises.matches(text.folded):
            start, end = compile_pattern(pattern).search(text.folded).span()
            return Distress(True, 1.0, text.written[start:end])
        return Distress(False, 0.0, None)
