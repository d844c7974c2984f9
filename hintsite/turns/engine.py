"""A message's path: read it, load the user's state under their lock, decide with no query, and record."""

from dataclasses import dataclass, field

from django.utils.functional import cached_property

from capabilities.engine.decide import HintState, decide, with_candidates
from capabilities.engine.match import Candidate, live_catalogue
from capabilities.engine.react import give_back
from capabilities.engine.record import Decision, record_decision
from capabilities.models import Reason
from hintsite.core.db import batch, fast_rows
from hintsite.core.db.locking import locked_user
from hintsite.core.message import Message
from hintsite.core.models import ChatUser
from hintsite.turns import feedback
from hintsite.turns.pre_lock import PreLockCheck, check_before_lock
from hintsite.turns.receipts import Receipts, Route
from hintsite.turns.retries import EarlierTry, settle
from preferences.conversation.delivery import withdraw
from preferences.conversation.dialogue import Dialogue, StoredDialogue
from preferences.conversation.replies import Reply
from preferences.conversation.utterance import Utterance
from preferences.proposals.propose import WhyNot


@dataclass(frozen=True)
class Turn:
    """The answer to one message: the decision about hints, and the reply about preferences."""

    decision: Decision
    reply: Reply = field(default_factory=Reply)

    @property
    def bubbles(self) -> list[str]:
        """The texts to send. A question stays last, where the user's next message answers it."""
        hint = [self.decision.showing.text] if self.decision.showing else []
        return hint + self.reply.bubbles if self.reply.asks else self.reply.bubbles + hint


@dataclass(frozen=True)
class _Reading:
    """What a message says, worked out before the user's lock is taken."""

    message: Message
    route: Route
    candidates: list[Candidate]
    said: Utterance | None  # None where only hints are wanted.

    @property
    def is_about_preferences(self) -> bool:
        return self.said is not None and (self.said.has_subject or self.message.feedback in feedback.ON_QUESTIONS)

    @property
    def is_about_hints(self) -> bool:
        """Whether it matches a hint, speaks of hints, or is sensitive and so silences them."""
        return self.message.sensitive or bool(self.candidates) or self.message.feedback in feedback.ON_HINTS

    @cached_property
    def has_subject(self) -> bool:
        """Whether the message concerns hints or preferences at all. Most do not."""
        # Hints first: judging distress may encode the message, which must not wait until the lock is held.
        return self.is_about_hints or self.is_about_preferences


@dataclass(frozen=True)
class _State:
    """What was loaded about the user and the message under the lock."""

    user: ChatUser
    hint_state: HintState
    dialogue: Dialogue | None
    receipts: Receipts
    earlier: EarlierTry


def take_turn(message: Message) -> Turn:
    """Answer a message with a hint, a reply about preferences, or neither. It interrupts the user at most once."""
    if message.private:
        return Turn(check_for_hint(message), Reply(passed_over={"": WhyNot.PRIVATE}))
    if message.is_group:
        return Turn(check_for_hint(message), Reply(passed_over={"": WhyNot.GROUP_CHAT}))
    return _answer(message, Route.TURN)


def check_for_hint(message: Message) -> Decision:
    """Decide on a hint alone, and leave preferences out."""
    return Decision.of(message, []) if message.private else _answer(message, Route.CHECK).decision


def _answer(message: Message, route: Route) -> Turn:
    """Read a message and, if it can have any effect, lock the user, load, decide and record."""
    reading = _read(message, route)
    said, check = reading.said, PreLockCheck()
    if said and (said.could_answer or not reading.has_subject):
        check = check_before_lock(reading.message, may_answer=said.could_answer and not reading.has_subject)
    if not (reading.has_subject or check.came_before or check.expects_dialogue):  # Most messages end here.
        return Turn(Decision.of(message, []), Reply(passed_over=said.passed_over if said else {}))
    with locked_user(message.user, dry_run=message.dry_run) as user:
        state = _load(reading, user, check)
        if state.earlier.decision and state.earlier.reply:
            return Turn(state.earlier.decision, state.earlier.reply)
        reasons, reply = _decide(reading, state)
        return _record(reading, state, reasons, reply)


def _read(message: Message, route: Route) -> _Reading:
    """Match the message against the hints and, for a turn, read what it says about preferences."""
    candidates = live_catalogue.get().candidates(message)
    message = with_candidates(message, candidates)
    said = Utterance.of(message) if route == Route.TURN else None
    return _Reading(message, route, candidates, said)


def _load(reading: _Reading, user: ChatUser, check: PreLockCheck) -> _State:
    """Load what deciding needs in one round trip, and settle whether the message is a retry."""
    message, said = reading.message, reading.said
    hint_state = HintState.load(user) if reading.candidates else HintState(user)
    is_expected = reading.is_about_preferences or check.expects_dialogue
    stored = StoredDialogue(user, said, is_expected=is_expected) if said else None
    receipts = Receipts.load(message, reading.route)
    batch.send()
    earlier = settle(message, reading.route, user, receipts, reading.candidates, check)
    dialogue = None
    if stored and not earlier.reply and (reading.is_about_preferences or stored.is_under_way):
        dialogue = stored.resume(earlier.arrival)
    return _State(user, hint_state, dialogue, receipts, earlier)


def _decide(reading: _Reading, state: _State) -> tuple[list[Reason], Reply]:
    """Decide the reply about preferences, and then a reason for each candidate hint."""
    message, dialogue, earlier = reading.message, state.dialogue, state.earlier
    if not earlier.took_effect:
        feedback.switch(message, state.user, dialogue.conversation if dialogue else None)
    if (
        dialogue
        and message.feedback in feedback.ON_QUESTIONS
        and not (dialogue.said.statements or dialogue.said.request)
    ):
        reply, is_taken = Reply(), message.says_one_thing
    else:
        silence = Reply(passed_over=reading.said.passed_over if reading.said else {})
        reply = earlier.reply or earlier.lost_bubbles_before(dialogue.respond() if dialogue else silence)
        is_taken = reply.asks or reply.handled
    reasons = decide(message, reading.candidates, state.hint_state, asks=is_taken)
    return reasons, feedback.acknowledged(message, reply) if reading.said else reply


def _record(reading: _Reading, state: _State, reasons: list[Reason], reply: Reply) -> Turn:
    """Write the turn's effects: distress, feedback, hint events, the dialogue and the receipt."""
    message, user, receipts = reading.message, state.user, state.receipts
    if not receipts.hinted:
        note_distress(message, user, hints_only=not reading.said)
        feedback.record(message, user, reading.candidates)
    if not (decision := state.earlier.decision):
        decision = record_decision(message, state.hint_state, reading.candidates, reasons)
        if receipts.is_overtaken and decision.showing:
            give_back(decision.showing)
    if state.dialogue:
        reply = state.dialogue.record(reply)
    if not state.earlier.reply:
        receipts.keep(message, reading.route, reply)
        receipts.close_report()
    if receipts.is_overtaken and reply.asks:
        withdraw(user, message.message_id)
    return Turn(decision, reply)


def note_distress(message: Message, user: ChatUser, *, hints_only: bool = False) -> None:
    """Store whether the user's latest message is distress, and start the quiet period if it is strong."""
    # A chat that asks only for hints takes no lock for its next message, so a weak signal would never be cleared.
    is_distress = message.starts_quiet_period if hints_only else message.sensitive
    if is_distress or user.distress_at:
        user.distress_at = message.now if is_distress else None
        user.sensitive_at = message.now if message.starts_quiet_period else user.sensitive_at
        fast_rows.save(user)
