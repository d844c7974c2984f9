"""A message's path: read it, load the user's state under their lock, decide with no query, and record."""

from dataclasses import dataclass, field

from capabilities.engine.decide import Standing, decide, facing
from capabilities.engine.match import Candidate, live_catalogue
from capabilities.engine.react import ReportedEvent, give_back, record_report
from capabilities.engine.record import Decision, record_decision
from capabilities.models import Kind, Reason
from hintsite.core.db.locking import locked_user
from hintsite.core.message import Message
from hintsite.core.models import ChatUser, Receipt, UserKey
from hintsite.turns import feedback
from hintsite.turns.receipts import Receipts, Route, is_expected, keep_receipt
from preferences.conversation.dialogue import Dialogue, withdraw_question
from preferences.conversation.replies import Reply
from preferences.conversation.utterance import Utterance
from preferences.memory import memory_of
from preferences.proposals.preview import Preview, previews
from preferences.proposals.propose import propose_for_buttons, statements_in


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
        # Distress first: judging it may encode the message, which must not wait until the lock is held.
        return self.message.sensitive or bool(self.candidates) or self.message.feedback in feedback.ON_HINTS


@dataclass(frozen=True)
class _State:
    user: ChatUser
    standing: Standing
    dialogue: Dialogue | None


def take_turn(message: Message) -> Turn:
    """Both features, with at most one interruption."""
    return _answer(message, Route.CHECK if message.is_group else Route.TURN)


def check_for_hint(message: Message) -> Decision:
    return _answer(message, Route.CHECK).decision


def _answer(message: Message, route: Route) -> Turn:
    reading = _read(message, route)
    if not _concerns_user(reading):
        return Turn(Decision.of(message, []))
    with locked_user(message.user, dry_run=message.dry_run) as user:
        receipts = Receipts.load(message, route)
        if receipts.first_try:
            return Turn(_recorded_decision(reading, user, receipts), _repeat(reading, user, receipts.first_try))
        state = _load(reading, user)
        reasons, reply = _decide(reading, state)
        return _record(reading, state, reasons, reply, receipts)


def _read(message: Message, route: Route) -> _Reading:
    candidates = live_catalogue.get().candidates(message.text)
    message = facing(message, candidates)
    said = Utterance.of(message) if route == Route.TURN else None
    return _Reading(message, route, candidates, said)


def _concerns_user(reading: _Reading) -> bool:
    """Most messages do not, and end here with no lock."""
    if reading.is_about_hints or reading.is_about_preferences:
        return True
    return reading.said is not None and is_expected(reading.message, could_answer=reading.said.could_answer)


def _load(reading: _Reading, user: ChatUser) -> _State:
    standing = Standing.load(user) if reading.candidates else Standing(user)
    if reading.said is None:
        return _State(user, standing, None)
    return _State(user, standing, Dialogue.load(user, reading.said, only_if_open=not reading.is_about_preferences))


def _decide(reading: _Reading, state: _State) -> tuple[list[Reason], Reply]:
    message, dialogue = reading.message, state.dialogue
    feedback.switch(message, state.user, dialogue.conversation if dialogue else None)
    if dialogue and message.feedback in feedback.ON_QUESTIONS:
        reply, is_taken = Reply(), message.says_one_thing
    else:
        reply = dialogue.respond() if dialogue else Reply()
        is_taken = reply.asks or reply.handled
    reasons = decide(message, reading.candidates, state.standing, asks=is_taken)
    return reasons, feedback.acknowledged(message, reply) if reading.said else reply


def _record(reading: _Reading, state: _State, reasons: list[Reason], reply: Reply, receipts: Receipts) -> Turn:
    message, user = reading.message, state.user
    if receipts.hinted_at:  # It came by /hints/check first, so only the conversation is new.
        decision = _recorded_decision(reading, user, receipts)
    else:
        _start_quiet_period(message, user)
        feedback.record(message, user, reading.candidates)
        decision = record_decision(message, state.standing, reading.candidates, reasons)
        if receipts.undelivered and decision.showing:
            give_back(decision.showing)
    if state.dialogue:
        state.dialogue.record()
    receipt = keep_receipt(message, reading.route, reply)
    if receipts.undelivered and reply.asks:
        withdraw_question(user, receipt)
    return Turn(decision, reply)


def _recorded_decision(reading: _Reading, user: ChatUser, receipts: Receipts) -> Decision:
    if receipts.hinted_at is None:
        return Decision.of(reading.message, [])
    return Decision.recorded(reading.message, user, reading.candidates, at=receipts.hinted_at)


def _repeat(reading: _Reading, user: ChatUser, first_try: Receipt) -> Reply:
    reply = Reply(first_try.bubbles, previews(user, first_try.proposal_ids), first_try.handled, first_try.asks)
    return feedback.acknowledged(reading.message, reply) if reading.said else reply


def _start_quiet_period(message: Message, user: ChatUser) -> None:
    if message.starts_quiet_period:
        user.sensitive_at = message.now
        user.save(update_fields=["sensitive_at"])


def detect(message: Message) -> list[Preview]:
    """Proposals alone, for a chat that asks with buttons of its own."""
    statements = statements_in(message)
    if not message.sensitive and not statements:
        return []
    with locked_user(message.user, dry_run=message.dry_run) as user:
        if first_try := Receipts.load(message, Route.DETECT).first_try:
            return previews(user, first_try.proposal_ids)
        with memory_of(user, message.now) as memory:
            proposed = propose_for_buttons(memory, message, statements)
        _start_quiet_period(message, user)
        keep_receipt(message, Route.DETECT, Reply(proposals=proposed))
    return proposed


def take_report(key: UserKey, report: ReportedEvent) -> bool:
    """Record what the chat server reports. Returns False for a retry."""
    with locked_user(key) as user:
        event = record_report(user, report)
        # Even where the event is a repeat: an earlier report by hint_id leaves the question open.
        if report.kind == Kind.UNDELIVERED and report.message_id:
            of_message = key._asdict() | {"message_id": report.message_id}
            Receipt.objects.get_or_create(**of_message, route=Route.UNDELIVERED, defaults={"created_at": report.at})
            if turn := Receipt.objects.filter(**of_message, route=Route.TURN).first():
                withdraw_question(user, turn)
    return event is not None
