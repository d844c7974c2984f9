"""The question that is open in a thread, and the evidence that a message was meant for it."""

from dataclasses import dataclass
from datetime import timedelta
from uuid import uuid4

from django.utils.crypto import salted_hmac

from hintsite.core.message import Message
from preferences.conversation.consent import Evidence
from preferences.models import Question, Stage

READING_TIME = timedelta(seconds=1)
MAX_CLOCK_SKEW = timedelta(seconds=30)
# A question that the chat server has not sent by then is taken to be lost, as when its process was killed.
MAX_DELIVERY_TIME = timedelta(seconds=30)


@dataclass(frozen=True)
class Arrival:
    """How things stood when a message came in, before it waited for the user's lock."""

    question_id: str | None  # The question that was open.


class OpenQuestion:
    """A thread's question during one turn. The turn closes it, unless it is kept, shown again or replaced."""

    def __init__(self, row: Question, message: Message, arrival: Arrival | None) -> None:
        self.row, self._message = row, message
        self.stage = row.stage if self._is_in_time() else Stage.IDLE
        self.is_open = self.stage != Stage.IDLE
        self.evidence = Evidence(
            names_question=self.is_open and message.question_id == row.question_id,
            sent_after_question=self.is_open and self._was_sent_after(arrival),
            nothing_in_between=not self._was_interrupted(),
            had_time_to_read=not (row.follows_another and self._time_since_cause() < READING_TIME),
            is_repeat=bool(row.cause_digest) and row.cause_digest == self._digest(),
        )
        self.never_went_out = row.stage != Stage.IDLE and self._is_lost() and not self.evidence.names_question
        self.was_dropped = self.is_open and self.never_went_out and row.dropped
        self.is_answered = False
        self._is_shown = self._is_new = False
        row.stage = Stage.IDLE

    @property
    def stays_open(self) -> bool:
        """Whether the turn has so far kept, shown or opened a question."""
        return self.row.stage != Stage.IDLE

    def keep(self) -> None:
        """Leave the question open."""
        self.row.stage = self.stage

    def interrupt(self) -> None:
        """Leave the question open, and note that this message came between it and any later yes."""
        self.keep()
        times = [self.row.interrupted_at, self._message.sent_at or self._message.now]
        if self.evidence.sent_after_question:  # Whatever the clocks of two servers say.
            times.append(self.row.delivered_at)
        self.row.interrupted_at = max(filter(None, times))

    def show_again(self) -> None:
        """Ask the same question under the same id."""
        evidence = self.evidence
        # After an answer that merely came too early, the user may already be answering the first showing.
        was_early = evidence.nothing_in_between and not (evidence.sent_after_question and evidence.had_time_to_read)
        self._is_shown = (
            self._message.reports_delivery or self.row.reports_delivery or self.was_dropped or not was_early
        )
        self.row.message_id = self._message.message_id
        self.keep()

    def open(self, stage: Stage, *, is_edit: bool = False) -> None:
        """Ask a new question. `is_edit` says that the user's own change to the open one led to it."""
        row = self.row
        row.stage, row.question_id, row.message_id = stage, str(uuid4()), self._message.message_id
        row.follows_another, row.interrupted_at = self.is_open and not is_edit, None
        row.cause_digest, row.cause_sent_at = "", self._message.sent_at
        self._is_shown = self._is_new = True

    def note_cause(self) -> None:
        """Remember the words of the message that raised a new question, so that repeating them does not answer it."""
        if self._is_new:
            self.row.cause_digest = self._digest()

    def stamp(self) -> None:
        """Note when the question was asked. This comes last in a turn, since no earlier message can be its answer."""
        row, message = self.row, self._message
        if self._is_shown:
            row.asked_at, row.dropped, row.reports_delivery = message.clock(), False, message.reports_delivery
            if row.reports_delivery:
                row.delivered_at = None
            else:
                row.delivered_at, row.interrupted_at = row.asked_at, None
        if self._is_new:
            row.first_asked_at = row.asked_at

    def _is_in_time(self) -> bool:
        row = self.row
        # Counted from the first try, or a chat that always drops the question would be offered it for ever.
        start = row.first_asked_at if row.dropped or not row.delivered_at else row.asked_at
        window = timedelta(minutes=self._message.rules.answer_minutes)
        return start is not None and start - MAX_CLOCK_SKEW <= self._message.now <= start + window

    def _is_lost(self) -> bool:
        row = self.row
        is_overdue = row.asked_at is not None and self._message.now - row.asked_at > MAX_DELIVERY_TIME
        return row.dropped or (is_overdue and not row.delivered_at)

    def _was_sent_after(self, arrival: Arrival | None) -> bool:
        row, message = self.row, self._message
        if row.dropped or not row.delivered_at or (arrival and arrival.question_id != row.question_id):
            return False
        if row.reports_delivery:  # Both times are by the chat server's clock.
            return (message.sent_at or message.now) >= row.delivered_at
        sent_at = min(message.now, message.sent_at or message.now)
        if row.delivered_at > message.clock():  # The server that asked runs ahead of ours, so its time says nothing.
            return message.now - sent_at <= READING_TIME
        return sent_at >= row.delivered_at

    def _was_interrupted(self) -> bool:
        row, down_at = self.row, self._message.service_down_at
        # A message may have failed meanwhile, in a process of the chat server that has not yet told us.
        if row.reports_delivery and row.asked_at and down_at and row.asked_at < down_at <= self._message.now:
            return True
        return bool(row.interrupted_at and row.delivered_at and row.interrupted_at >= row.delivered_at)

    def _time_since_cause(self) -> timedelta:
        """How long after the question's cause the message came, or was sent if it has waited in a queue."""
        row, message = self.row, self._message
        arrived = message.now - (row.first_asked_at or message.now)
        return min(arrived, message.sent_at - row.cause_sent_at) if message.sent_at and row.cause_sent_at else arrived

    def _digest(self) -> str:
        words = f"{self.row.question_id} {self._message.text.folded}"
        return salted_hmac("preferences.question.cause", words, algorithm="sha256").hexdigest()[:16]
