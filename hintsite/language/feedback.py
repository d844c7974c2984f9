"""What a user says about the hints and questions themselves."""

from collections.abc import Iterable, Mapping
from enum import StrEnum

from hintsite.language.patterns import PatternSet
from hintsite.language.text import Text


class Feedback(StrEnum):
    COMPLAINT = "complaint"
    OPT_OUT = "opt_out"
    OPT_IN = "opt_in"
    STOP_ASKING = "stop_asking"
    RESUME_ASKING = "resume_asking"


class FeedbackReader:
    def __init__(self, phrases: Mapping[Feedback, Iterable[str]]) -> None:
        self._phrases = PatternSet((kind, pattern) for kind, patterns in phrases.items() for pattern in patterns)

    def read(self, text: Text) -> Feedback | None:
        return next((kind for kind, _ in self._phrases.matches(text.folded)), None)
