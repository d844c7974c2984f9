"""Both features in one call, with at most one interruption."""

from dataclasses import dataclass, field, replace

from capabilities.engine import record
from capabilities.engine.match import live_catalogue
from capabilities.engine.react import ReportedEvent, record_report
from capabilities.engine.record import Decision
from capabilities.models import Kind
from hintsite.core.db.locking import locked_user
from hintsite.core.message import Message
from hintsite.core.models import UserKey
from hintsite.language.feedback import Feedback
from preferences.conversation.replies import Reply
from preferences.conversation.state import converse, is_under_way, withdraw_question
from preferences.conversation.utterance import Utterance

ACKNOWLEDGEMENTS = {
    Feedback.OPT_OUT: "Okay, no more tips. Say 'tips on' if you want them back.",
    Feedback.OPT_IN: "Okay, tips are back on.",
}


@dataclass(frozen=True)
class Turn:
    decision: Decision
    reply: Reply = field(default_factory=Reply)

    @property
    def bubbles(self) -> list[str]:
        """A question stays last, where the user's next message answers it."""
        hint = [self.decision.showing.text] if self.decision.showing else []
        return hint + self.reply.bubbles if self.reply.asks else self.reply.bubbles + hint


def take_turn(message: Message) -> Turn:
    if message.is_group:
        return Turn(record.check_for_hint(message))
    candidates, said = live_catalogue.get().candidates(message.text), Utterance.of(message)
    converses = said.concerns_user or is_under_way(said)
    if not converses and not record.concerns_user(message, candidates):
        return Turn(Decision.of(message, []))
    with locked_user(message.user, dry_run=message.dry_run) as user:
        earlier = record.earlier_events(user, message)
        is_retry = not said.concerns_user and any(event.reason for event in earlier)
        reply = converse(user, said, is_retry=is_retry) if converses else Reply()
        decision = record.decide_and_record(user, message, candidates, earlier, asks=reply.asks or reply.handled)
    return Turn(decision, _with_acknowledgement(message, reply))


def _with_acknowledgement(message: Message, reply: Reply) -> Reply:
    if message.sensitive or message.feedback not in ACKNOWLEDGEMENTS:
        return reply
    handled = reply.handled if reply.bubbles else message.says_one_thing
    return replace(reply, bubbles=[ACKNOWLEDGEMENTS[message.feedback], *reply.bubbles], handled=handled)


def take_report(key: UserKey, report: ReportedEvent) -> bool:
    """Record what the chat server reports. Returns False for a retry."""
    with locked_user(key) as user:
        event = record_report(user, report)
        # Even where the event is a repeat: an earlier report by hint_id leaves the question open.
        if report.kind == Kind.UNDELIVERED and report.message_id:
            withdraw_question(user, report.message_id, report.at)
    return event is not None
