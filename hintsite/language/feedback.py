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


class FeedbackReader:
    """Patterns see the message, and each of its clauses as a line of its own without filler."""

    def __init__(self, phrases: Mapping[Feedback, Iterable[str]]) -> None:
        self._phrases = PatternSet(
            (kind, f"(?m){pattern}") for kind in _PRECEDENCE for pattern in phrases.get(kind, ())
        )

    def read(self, text: Text) -> Feedback | None:
        said = _own_words(text.folded)
        found = self._phrases.matches("\n".join([said, *map(_core, _CLAUSE_END.split(said))]))
        return found[0][0] if found else None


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
