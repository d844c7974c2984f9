import re
from dataclasses import dataclass, field

from hintsite.core.message import Message
from preferences.conversation.answers import Answer, AnswerReader, is_filler
from preferences.conversation.changes import Change, read_changes
from preferences.conversation.edits import read_addition, read_change
from preferences.conversation.openings import read_response
from preferences.conversation.requests import Request, read_request
from preferences.models import Preference
from preferences.proposals.propose import statements_in
from preferences.reading import Statement
from preferences.voice import live_voice

_UPDATE = re.compile(
    r"\b(?:now|these days|nowadays|instead|misspoke|correction|changed my mind)\b(?! (?:what|can|find|book|tell))"
)
_AFTERTHOUGHT = re.compile(
    r"(?:(?:and|also|plus|but|like|cuz|because|sorry),? )?"
    r"(?:i|i'?m|i'?ve|my|it|it'?s|they|no offen[cs]e|just saying|since|always)\b(?! (?:need|want)\b)[^?]{0,60}"
)


@dataclass(frozen=True)
class Utterance:
    """Everything that a one-to-one message could mean for preferences, before any state is loaded."""

    message: Message
    statements: list[Statement]
    changes: list[Change] = field(default_factory=list)
    request: Request | None = None
    answer: Answer | None = None
    opens_with_yes: bool = False
    goes_on: bool = False  # "Yes, and find me a flight": an answer, and then something for the chat.
    changes_subject: bool = False
    addition: str = ""  # What "and pecans too" names.

    @classmethod
    def of(cls, message: Message) -> "Utterance":
        response = read_response(message.text, AnswerReader.of(live_voice.get()))
        return cls(
            message,
            statements_in(message),
            changes=[] if message.sensitive else read_changes(response.rest, message.now),
            request=read_request(response.rest),
            answer=response.answer,
            opens_with_yes=response.opens_with_yes,
            goes_on=response.goes_on,
            changes_subject=response.changes_subject,
            addition=read_addition(response.rest, is_joined=response.changes_subject),
        )

    @property
    def could_answer(self) -> bool:
        """A bare name is left out, though it can settle a conflict: noting each short message would cost a write."""
        return bool(self.answer or read_change(self.message.text, editing=False))

    @property
    def is_only_an_answer(self) -> bool:
        return self.could_answer and not self.goes_on

    @property
    def agrees_to_forget(self) -> bool:
        return AnswerReader.of(live_voice.get()).agrees_to_forget(self.message.text)

    @property
    def is_filler(self) -> bool:
        return is_filler(self.message.text)

    @property
    def is_afterthought(self) -> bool:
        """The second text of a burst, such as "and im trying to bulk", which asks the chat for nothing."""
        return bool(_AFTERTHOUGHT.fullmatch(self.message.text.folded)) and not self.message.feedback

    @property
    def has_subject(self) -> bool:
        """Whether it concerns preferences even with no question open."""
        return bool(self.statements or self.changes or self.request or self.message.question_id)

    @property
    def is_requested(self) -> bool:
        return any(one.requested for one in self.statements) or any(change.requested for change in self.changes)

    @property
    def replacements(self) -> list[Statement]:
        return [change.new for change in self.changes if change.new]

    def successors(self, outdated: list[Preference]) -> list[Statement]:
        return [new for change in self.changes if (new := change.successor(outdated))]

    @property
    def is_an_update(self) -> bool:
        """Such as "I'm vegan now", which takes the place of whatever it conflicts with."""
        return bool(_UPDATE.search(self.message.text.folded))

    def outdates(self, saved: list[Preference]) -> list[Preference]:
        return list(dict.fromkeys(old for change in self.changes for old in change.among(saved)))

    def statements_beside(self, outdated: list[Preference]) -> list[Statement]:
        """Those that say more than that these have ended."""
        endings = [(change, old) for change in self.changes for old in outdated if change.ends(old)]
        return [one for one in self.statements if not any(change.explains(one, old) for change, old in endings)]
