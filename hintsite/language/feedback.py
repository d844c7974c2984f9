"""What a user says about the hints and questions themselves."""

import re
from collections.abc import Iterable, Mapping
from enum import StrEnum

from hintsite.language.patterns import PatternSet
from hintsite.language.text import Text

_END_CHARACTERS = 400  # Feedback opens or closes a message; deep inside a long one it is quoted text.
_QUOTED = re.compile(r'"[^"]*"')
_CLAUSE_END = re.compile(r"[^\w '-]+| -+ | but ")
_FILLER = "please|pls|plz|just|now|ok|okay|so|ugh|omg|lol|dude|bro|seriously|actually|thanks|thx"
_LEADING = f"{_FILLER}|oh|hey|hi|yes|yeah|and|also|really|kindly|i said|(?:can|could|would|will) (?:you|u)"
_LEADING_REQUEST = (
    "i(?: need| want|'d like| told| asked) (?:you|u) to|i(?: want|'d like| would like) to"
    "|(?:you|u) (?:can|should|need to)(?= stop)|no(?= stop)"
)
_LEADING_FILLER = re.compile(f"^(?:(?:{_LEADING}|{_LEADING_REQUEST}) )+")
_TRAILING = frozenset([*_FILLER.split("|"), "already", "lah", "la", "leh", "man"])


class Feedback(StrEnum):
    COMPLAINT = "complaint"
    OPT_OUT = "opt_out"
    OPT_IN = "opt_in"
    STOP_ASKING = "stop_asking"
    RESUME_ASKING = "resume_asking"


# A message that says two things is taken at its most far-reaching wish for silence.
_PRECEDENCE = (Feedback.OPT_OUT, Feedback.COMPLAINT, Feedback.STOP_ASKING, Feedback.OPT_IN, Feedback.RESUME_ASKING)
_BY_LABEL = {
    "tips_off": Feedback.OPT_OUT,
    "stop_asking": Feedback.STOP_ASKING,
    "tips_on": Feedback.OPT_IN,
    "resume_asking": Feedback.RESUME_ASKING,
}


class FeedbackReader:
    """Patterns see the message, and each of its clauses as a line of its own without filler."""

    def __init__(self, phrases: Mapping[Feedback, Iterable[str]]) -> None:
        self._phrases = PatternSet(
            (kind, f"(?m){pattern}") for kind in _PRECEDENCE for pattern in phrases.get(kind, ())
        )

    def read(self, text: Text, previous: str = "") -> Feedback | None:
        """By staff's phrases, or else by the model."""
        said = _own_words(text.folded)
        found = self._phrases.matches("\n".join([said, *map(_core, _CLAUSE_END.split(said))]))
        by_phrase = found[0][0] if found else None
        if by_phrase not in (None, Feedback.COMPLAINT) or "feedback" not in text.concerns or said != text.folded:
            return by_phrase
        labels = text.reading(previous).labels
        if by_phrase:  # "Stop plugging things, for good" is more than a complaint about one hint.
            return Feedback.OPT_OUT if "tips_off" in labels else by_phrase
        return next((kind for label, kind in _BY_LABEL.items() if label in labels), None)


def _own_words(folded: str) -> str:
    if len(folded) > 2 * _END_CHARACTERS:
        folded = f"{folded[:_END_CHARACTERS]}_\n_{folded[-_END_CHARACTERS:]}"  # A cut is not the edge of a clause.
    unquoted = _QUOTED.sub("_", folded)
    return folded if unquoted == "_" else unquoted


def _core(clause: str) -> str:
    words = _LEADING_FILLER.sub("", clause.strip(" '"), count=1).removesuffix(" thank you").split()
    while words and words[-1] in _TRAILING:
        words.pop()
    return " ".join(words)
