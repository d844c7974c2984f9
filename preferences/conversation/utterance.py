from dataclasses import dataclass

from hintsite.core.message import Message
from preferences.conversation.answers import Answer, read_answer
from preferences.conversation.edits import read_change
from preferences.conversation.requests import Request, read_request
from preferences.proposals.propose import statements_in
from preferences.reading import Statement


@dataclass(frozen=True)
class Utterance:
    """Everything that a one-to-one message could mean for preferences, before any state is loaded."""

    message: Message
    statements: list[Statement]
    answer: Answer | None
    request: Request | None

    @classmethod
    def of(cls, message: Message) -> "Utterance":
        return cls(message, statements_in(message), read_answer(message.text), read_request(message.text))

    @property
    def could_answer(self) -> bool:
        """A bare name is left out, though it can settle a conflict: noting each short message would cost a write."""
        return bool(self.answer or read_change(self.message.text, editing=False))

    @property
    def has_subject(self) -> bool:
        """Whether it concerns preferences even with no question open."""
        return bool(self.statements or self.request)
