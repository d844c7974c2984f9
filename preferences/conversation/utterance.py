"""Everything that a message could mean for preferences, read before any state is loaded."""

import re
from dataclasses import dataclass, field

from hintsite.core.message import Message
from hintsite.language import packs
from hintsite.language.glossary import pattern_of
from hintsite.language.model.reader import Reading
from hintsite.language.text import fold
from preferences.conversation import outdating
from preferences.conversation.answers import Answer, Response, is_filler, live_answers
from preferences.conversation.edits import read_addition, read_change, read_marked_change
from preferences.conversation.requests import Forget, Request, read_request
from preferences.models import Preference
from preferences.proposals.propose import WhyNot, stated_in
from preferences.reading import Change, Statement, changes_in, comparison_key, is_only_a_correction, marks_in
from preferences.voice import live_voice

_ALSO = re.compile(rf"\b(?:also|{pattern_of('too')})\b")
_REPLACING = frozenset(map(fold, packs.words("replace")))
_GOES_ON = re.compile(
    r"[.!?;\n]\s+\w|\b(?:when|and|so|then) (?:you|u|please|book|find|tell|show|get|what|can)\b"
    rf"|\b{pattern_of('asks_more')}\b"
)
_AFTERTHOUGHT = re.compile(
    rf"(?:(?:{pattern_of('and')}|but|like|cuz|because|sorry),? )?"
    rf"{pattern_of('afterthought')}\b(?! (?:need|want)\b)[^?]{{0,60}}"
)


@dataclass(frozen=True)
class Utterance:
    """A one-to-one message, as the dialogue sees it."""

    message: Message
    statements: list[Statement]
    held_needs: list[Statement] = field(default_factory=list)  # Stated in distress.
    passed_over: dict[str, WhyNot] = field(default_factory=dict)  # What the message itself rules out, by value.
    changes: list[Change] = field(default_factory=list)
    request: Request | None = None
    response: Response = field(default_factory=Response)
    edit: dict[str, str] = field(default_factory=dict)  # How it would change a proposal that is being asked about.
    addition: str = ""  # What "and pecans too" names.
    is_an_update: bool = False  # Such as "I'm vegan now", which takes the place of whatever it conflicts with.

    @classmethod
    def of(cls, message: Message) -> "Utterance":
        text, reading = message.text, marks_in(message.text, message.recent_messages)
        statements, held_needs, passed_over = stated_in(message)
        changes = [] if message.sensitive else changes_in(reading, statements, message.language)
        request = read_request(text, reading, message.language)
        edit = read_change(text, editing=False) or read_marked_change(reading, changes)
        response = live_answers.get().response_in(text, reading.labels, is_edit=bool(edit))
        addition = read_addition(text, message.language, after_an_answer=response.answer is not None)
        return cls(
            message,
            [
                one
                for one in statements
                if not (is_only_a_correction(one, changes) or _is_subject(one, request, reading))
            ],
            held_needs,
            passed_over,
            changes if message.detect else [],
            request,
            response,
            edit,
            addition=addition if message.detect else "",
            is_an_update="changed" in reading.labels,
        )

    @property
    def answer(self) -> Answer | None:
        return self.response.answer

    @property
    def goes_on(self) -> bool:
        """Such as "yes, and find me a flight": an answer, and then something for the chat."""
        return self.response.goes_on

    @property
    def could_answer(self) -> bool:
        """A bare name is left out, though it can settle a conflict: noting each short message would cost a write."""
        return bool(self.answer or self.response.to_forgetting or self.edit)

    @property
    def is_only_an_answer(self) -> bool:
        return self.could_answer and not self.goes_on

    @property
    def opens_with_yes(self) -> bool:
        return live_answers.get().opens_with_yes(self.message.text)

    @property
    def opens_with_replace(self) -> bool:
        """Such as "yes replace the allergy", which may be about the question or about something of the chat's."""
        return not _REPLACING.isdisjoint(self.message.text.folded.split()[:2])

    @property
    def adds_to_it(self) -> bool:
        """Such as "I'm also allergic to eggs", which does not take the place of what is being edited."""
        return bool(_ALSO.search(self.message.text.folded))

    @property
    def asks_to_keep(self) -> bool:
        """Such as "keep it", which is no consent to replace anything even if staff have made it the Yes label."""
        return any(fold(word) in self.message.text.folded for word in ("keep", *live_voice.get().words_for("keep")))

    @property
    def is_only_a_request(self) -> bool:
        """Unlike "remember that I like tea. what's the weather?", which the chat must still answer."""
        return not _GOES_ON.search(self.message.text.folded)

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
        return bool(self.statements or self.held_needs or self.changes or self.request or self.message.question_id)

    @property
    def is_requested(self) -> bool:
        return any(one.requested for one in self.statements) or any(change.requested for change in self.changes)

    @property
    def replacements(self) -> list[Statement]:
        """What may take the place of a saved preference."""
        return [change.new for change in self.changes if change.new]

    @property
    def statements_beside_changes(self) -> list[Statement]:
        """Without a fact that only spells out a change, as in "remember that I'm not vegan any more"."""
        ended = [change.old for change in self.changes if change.old]
        return [one for one in self.statements if not (one.requested and any(old in one.value for old in ended))]

    def outdates(self, saved: list[Preference]) -> list[Preference]:
        """The saved preferences that it says have ended."""
        message = self.message.text.written
        ended = (outdating.outdated_by(change, saved, self.message.now) for change in self.changes)
        return list(dict.fromkeys(old for some in ended for old in outdating.of_those_named(some, message)))

    def successors(self, outdated: list[Preference]) -> list[Statement]:
        """What takes the place of these."""
        pairs = ((change, outdating.outdated_by(change, outdated, self.message.now)) for change in self.changes)
        return [new for change, ended in pairs if ended and (new := outdating.successor(change, ended))]


def _is_subject(statement: Statement, request: Request | None, reading: Reading) -> bool:
    """Whether it only names what to forget. In "forget peanuts, I'm allergic to peanuts" the need does more."""
    if not isinstance(request, Forget) or comparison_key(statement.english) != comparison_key(request.subject):
        return False
    is_named_twice = bool(reading.things) and any(span.role == "subject" for span in reading.spans)
    return not (statement.kind == "need" and is_named_twice)
