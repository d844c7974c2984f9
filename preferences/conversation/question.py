"""An answer belongs to one question: which is open, and whether a message can have been meant for it."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from uuid import uuid4

from django.db.models import F
from django.db.models.functions import Greatest

from hintsite.core.message import Message
from hintsite.core.models import ChatUser, Receipt
from preferences.models import Conversation, Stage

Predecessor = Conversation.Predecessor
Visibility = Conversation.Visibility

READING_TIME = timedelta(seconds=1)
MAX_CLOCK_SKEW = timedelta(seconds=30)


@dataclass(frozen=True)
class Arrival:
    """The question that was open as a message came in, before it waited for the user's lock."""

    question_id: str | None


class Question:
    """The question as one message finds it. It closes with that message, unless it is kept or another is opened."""

    def __init__(self, conversation: Conversation, message: Message, arrival: Arrival | None) -> None:
        self._conversation, self._message = conversation, message
        self.stage = conversation.stage if self._is_in_time() else Stage.IDLE
        self.is_open = self.stage != Stage.IDLE
        self.is_named = self.is_open and bool(message.question_id) and message.question_id == conversation.question_id
        # A message that names the question proves that the user has seen it, whatever the clocks say.
        in_doubt = self.is_open and not self.is_named
        self.was_dropped = in_doubt and conversation.visibility == Visibility.DROPPED
        self.was_buried = in_doubt and conversation.visibility == Visibility.BURIED
        self.was_crossed = in_doubt and self._was_crossed(arrival)
        self.was_sudden = in_doubt and self._was_sudden()
        self.is_answered = False
        self._is_shown = self._is_new = False
        conversation.stage = Stage.IDLE

    def keep(self, visibility: Visibility | None = None) -> None:
        self._conversation.stage = self.stage
        self._conversation.visibility = visibility or self._conversation.visibility

    def show_again(self) -> None:
        """After a crossing it keeps its time, since the user may already be answering the first showing."""
        self._is_shown = self._conversation.visibility != Visibility.LAST or not (self.was_crossed or self.was_sudden)
        self._conversation.message_id = self._message.message_id
        self._conversation.question_id = self._conversation.question_id or str(uuid4())
        self.keep(Visibility.LAST)

    def open(self, stage: Stage) -> None:
        conversation = self._conversation
        if self.is_answered:
            conversation.predecessor = Predecessor.ANSWERED
        else:
            conversation.predecessor = Predecessor.UNANSWERED if self.is_open else Predecessor.NONE
        conversation.stage, conversation.visibility = stage, Visibility.LAST
        conversation.question_id, conversation.message_id = str(uuid4()), self._message.message_id
        self._is_shown = self._is_new = True

    def stamp(self) -> None:
        """As late in the turn as can be: what arrives before this cannot be an answer."""
        if self._is_shown:
            self._conversation.asked_at = self._message.clock()
        if self._is_new:
            self._conversation.first_asked_at = self._conversation.asked_at

    def _is_in_time(self) -> bool:
        conversation = self._conversation
        # Counted from the first try, or a chat that always drops it would be offered it for ever.
        start = self._first_asked_at() if conversation.visibility == Visibility.DROPPED else conversation.asked_at
        window = timedelta(minutes=self._message.rules.answer_minutes)
        return start is not None and start - MAX_CLOCK_SKEW <= self._message.now <= start + window

    def _was_crossed(self, arrival: Arrival | None) -> bool:
        """Whether the message was on its way before the question was."""
        message, asked_at = self._message, self._conversation.asked_at
        assert asked_at
        if arrival and arrival.question_id != self._conversation.question_id:
            return True
        sent_at = min(message.now, message.sent_at or message.now)
        if asked_at > message.clock():  # The server that asked runs ahead of ours, so its time tells us nothing.
            return message.now - sent_at > READING_TIME
        return sent_at < asked_at

    def _was_sudden(self) -> bool:
        """Whether it took the place of an unanswered question too lately to have been read."""
        since = self._message.now - (self._first_asked_at() or self._message.now)
        return self._conversation.predecessor == Predecessor.UNANSWERED and since < READING_TIME

    def _first_asked_at(self) -> datetime | None:
        return self._conversation.first_asked_at or self._conversation.asked_at


def withdraw(user: ChatUser, message_id: str) -> bool:
    """That message's question never reached the user, so it was not ignored. Returns whether it was still open."""
    askings = Receipt.of(user.key).filter(message_id=message_id, route__in=[Receipt.Route.TURN, Receipt.Route.PROPOSE])
    for turn in askings:
        unseen = user.proposals.filter(pk__in=turn.proposal_ids[:1], asked_at__range=_span(turn), answered_at=None)
        unseen.filter(edited=False).update(shown=False)
        unseen.update(asked_at=None, times_asked=Greatest(F("times_asked") - 1, 0))
    if not (conversation := Conversation.objects.filter(user=user).first()):
        return False
    starts = {turn.created_at.timestamp() for turn in askings}
    conversation.recent_starts = [start for start in conversation.recent_starts if start not in starts]
    is_theirs = conversation.message_id == message_id and conversation.stage != Stage.IDLE
    was_open = is_theirs and conversation.visibility != Visibility.DROPPED
    if is_theirs:
        conversation.visibility = Visibility.DROPPED
    conversation.save()
    return was_open


def _span(turn: Receipt) -> tuple[datetime, datetime]:
    return turn.created_at, turn.asked_at or turn.created_at
