"""A message's path: read it, load the user's state under their lock, decide with no query, and record."""

from dataclasses import dataclass, field

from django.utils.functional import cached_property

from capabilities.engine.decide import Standing, decide, facing
from capabilities.engine.match import Candidate, live_catalogue
from capabilities.engine.react import ReportedEvent, give_back, record_report
from capabilities.engine.record import Decision, record_decision
from capabilities.models import Kind, Reason
from hintsite.core.db import batch
from hintsite.core.db.locking import locked_user
from hintsite.core.message import Message
from hintsite.core.models import ChatUser, Receipt, UserKey
from hintsite.turns import feedback, retries
from hintsite.turns.receipts import Lookout, Receipts, Route, look_out
from preferences.conversation.dialogue import Dialogue, StoredDialogue
from preferences.conversation.question import Arrival, withdraw
from preferences.conversation.replies import Reply
from preferences.conversation.utterance import Utterance


@dataclass(frozen=True)
class Turn:
    decision: Decision
    reply: Reply = field(default_factory=Reply)

    @property
    def bubbles(self) -> list[str]:
        """A question stays last, where the user's next message answers it."""
        hint = [self.decision.showing.text] if self.decision.showing else []
        return hint + self.reply.bubbles if self.reply.asks else self.reply.bubbles + hint


@dataclass(frozen=True)
class _Reading:
    message: Message
    route: Route
    candidates: list[Candidate]
    said: Utterance | None  # None where only hints are wanted.

    @property
    def is_about_preferences(self) -> bool:
        return self.said is not None and (self.said.has_subject or self.message.feedback in feedback.ON_QUESTIONS)

    @property
    def is_about_hints(self) -> bool:
        return self.message.sensitive or bool(self.candidates) or self.message.feedback in feedback.ON_HINTS

    @cached_property
    def has_subject(self) -> bool:
        # Hints first: judging distress may encode the message, which must not wait until the lock is held.
        return self.is_about_hints or self.is_about_preferences


@dataclass(frozen=True)
class _State:
    user: ChatUser
    standing: Standing
    dialogue: Dialogue | None
    receipts: Receipts
    decision: Decision | None  # These two are what still stands of an earlier try.
    reply: Reply | None


def take_turn(message: Message) -> Turn:
    """Both features, with at most one interruption."""
    return _answer(message, Route.CHECK if message.is_group else Route.TURN)


def check_for_hint(message: Message) -> Decision:
    return _answer(message, Route.CHECK).decision


def _answer(message: Message, route: Route) -> Turn:
    reading = _read(message, route)
    lookout = _look_out(reading)
    if not reading.has_subject and not lookout.is_expected:  # Most messages end here, with no lock.
        return Turn(Decision.of(message, []))
    with locked_user(message.user, dry_run=message.dry_run) as user:
        state = _load(reading, user, lookout.arrival)
        if state.decision and state.reply:
            return Turn(state.decision, feedback.acknowledged(message, state.reply) if reading.said else state.reply)
        reasons, reply = _decide(reading, state)
        return _record(reading, state, reasons, reply)


def _read(message: Message, route: Route) -> _Reading:
    candidates = live_catalogue.get().candidates(message.text)
    message = facing(message, candidates)
    said = Utterance.of(message) if route == Route.TURN else None
    return _Reading(message, route, candidates, said)


def _look_out(reading: _Reading) -> Lookout:
    said = reading.said
    if said is None or (reading.has_subject and not said.answer):
        return Lookout(None, came_before=False)
    return look_out(reading.message, leaves_note=said.could_answer and not reading.has_subject)


def _load(reading: _Reading, user: ChatUser, arrival: Arrival | None) -> _State:
    message, said = reading.message, reading.said
    standing = Standing.load(user) if reading.candidates else Standing(user)
    is_expected = reading.is_about_preferences or bool(arrival and arrival.question_id is not None)
    stored = StoredDialogue(user, said, is_expected=is_expected) if said else None
    receipts = Receipts.load(message, reading.route)
    batch.send()
    decision = retries.standing_decision(message, user, reading.candidates, receipts)
    reply = retries.standing_reply(user, receipts, reading.route)
    dialogue = None
    if stored and not reply and (reading.is_about_preferences or stored.has_open_question):
        dialogue = stored.resume(retries.first_arrival(receipts) or arrival)
    return _State(user, standing, dialogue, receipts, decision, reply)


def _decide(reading: _Reading, state: _State) -> tuple[list[Reason], Reply]:
    message, dialogue = reading.message, state.dialogue
    if not state.receipts.first_try:
        feedback.switch(message, state.user, dialogue.conversation if dialogue else None)
    if dialogue and message.feedback in feedback.ON_QUESTIONS:
        reply, is_taken = Reply(), message.says_one_thing
    else:
        reply = state.reply or retries.completed(dialogue.respond() if dialogue else Reply(), state.receipts)
        is_taken = reply.asks or reply.handled
    reasons = decide(message, reading.candidates, state.standing, asks=is_taken)
    return reasons, feedback.acknowledged(message, reply) if reading.said else reply


def _record(reading: _Reading, state: _State, reasons: list[Reason], reply: Reply) -> Turn:
    message, user, receipts = reading.message, state.user, state.receipts
    if not (decision := state.decision):
        if receipts.hinted:
            retries.supersede(message, user, receipts.hinted)
        else:
            start_quiet_period(message, user)
            feedback.record(message, user, reading.candidates)
        decision = record_decision(message, state.standing, reading.candidates, reasons)
        if receipts.is_overtaken and decision.showing:
            give_back(decision.showing)
    if state.dialogue:
        reply = state.dialogue.record(reply)
    if not state.reply:
        receipts.keep(message, reading.route, reply)
        receipts.close_report()
    if receipts.is_overtaken and reply.asks:
        withdraw(user, message.message_id)
    return Turn(decision, reply)


def start_quiet_period(message: Message, user: ChatUser) -> None:
    if message.starts_quiet_period:
        user.sensitive_at = message.now
        user.save(update_fields=["sensitive_at"])


def take_report(key: UserKey, report: ReportedEvent) -> bool:
    """Record what the chat server reports. Returns False for a retry."""
    is_about_message = report.kind == Kind.UNDELIVERED and bool(report.message_id)
    is_question_alone = is_about_message and bool(report.question_id) and not report.hint_id
    with locked_user(key) as user:
        event = None if is_question_alone else record_report(user, report)
        # Even where the event is a repeat: an earlier report by hint_id leaves the question open.
        if is_about_message:
            of_message = key._asdict() | {"message_id": report.message_id}
            Receipt.objects.get_or_create(**of_message, route=Route.UNDELIVERED, defaults={"created_at": report.at})
            return withdraw(user, report.message_id) or event is not None
    return event is not None
