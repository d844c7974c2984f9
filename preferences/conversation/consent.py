"""The consent rule: whether the user's answer in a chat may save, replace or delete anything.

The more that is at stake, the more an answer needs. docs/conversation.md gives the rule as a table.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from preferences.models import Content, Kind


@dataclass(frozen=True, kw_only=True)
class Evidence:
    """What shows that a message was meant for the question that is open in its thread."""

    names_question: bool  # It carries the question's id, as a button's answer does.
    sent_after_question: bool  # The question had gone out to the user by the time that they sent it.
    nothing_in_between: bool  # No other message from the user, and no question from the chat, came after the question.
    had_time_to_read: bool  # A second has passed, if the question came right after another.
    is_repeat: bool  # It has the very words that led to the question.


def may_act(evidence: Evidence, *, removes: Sequence[Content] = (), says_the_word: bool = False) -> bool:
    """Whether a message that reads as an answer may take effect, given the saved preferences that it would remove.

    `says_the_word` means that the user wrote "forget" or "replace", whichever the question asked for.
    """
    if evidence.names_question:
        return True
    if evidence.is_repeat or (needs_the_word(removes) and not says_the_word):
        return False
    return evidence.sent_after_question and evidence.nothing_in_between and evidence.had_time_to_read


def needs_the_word(removes: Sequence[Content]) -> bool:
    """Whether a bare yes is too little: it never gives up a need, or deletes several things."""
    return len(removes) > 1 or any(preference.kind == Kind.NEED for preference in removes)
