"""What a message gets when it comes again: its first answer, less whatever was reported as undelivered."""

from dataclasses import replace

from capabilities.engine.match import Candidate
from capabilities.engine.record import Decision
from hintsite.core.message import Message
from hintsite.core.models import ChatUser, Receipt
from hintsite.turns.receipts import Receipts, Route
from preferences.conversation.question import Arrival
from preferences.conversation.replies import Reply
from preferences.proposals.preview import previews


def standing_decision(
    message: Message, user: ChatUser, matched: list[Candidate], receipts: Receipts
) -> Decision | None:
    """None if the hint is to be decided, for the first time or afresh."""
    if not receipts.hinted:
        return Decision.of(message, []) if _found_no_question(receipts) and not matched else None
    decision = Decision.recorded(message, user, matched, at=receipts.hinted.created_at)
    return None if decision.showing and decision.showing.undelivered else decision


def standing_reply(user: ChatUser, receipts: Receipts, route: Route) -> Reply | None:
    if not (kept := receipts.first_try):
        return Reply() if route == Route.TURN and _found_no_question(receipts) else None
    if receipts.lost_question and route != Route.CHECK:
        return None
    proposals = previews(user, kept.proposal_ids)
    reply = Reply(kept.bubbles, proposals, kept.handled, kept.asks)
    return replace(reply, question_id=kept.question_id, asked_at=kept.asked_at) if kept.asks else reply


def first_arrival(receipts: Receipts) -> Arrival | None:
    """A retry may answer only what its first try could have, and nothing once that try has had its effect."""
    if receipts.first_try:
        return Arrival(None)
    return Arrival(receipts.stray.question_id) if receipts.stray else None


def completed(reply: Reply, receipts: Receipts) -> Reply:
    """A "✓ Saved" that was lost along with its question is said again."""
    if not (lost := receipts.first_try) or lost.bubbles[:-1] == reply.bubbles[: len(lost.bubbles) - 1]:
        return replace(reply, handled=reply.handled or lost.handled) if lost else reply
    return Reply(lost.bubbles[:-1], handled=lost.handled).then(reply)


def supersede(message: Message, user: ChatUser, hinted: Receipt) -> None:
    """The lost decision's events stay on record, but the message is relevant only once."""
    lost = user.hint_events.filter(message_id=message.message_id, at=hinted.created_at).exclude(reason="")
    lost.update(message_id="", relevant=False, counts_message=False)
    hinted.created_at = message.now
    hinted.save(update_fields=["created_at"])


def _found_no_question(receipts: Receipts) -> bool:
    return receipts.stray is not None and receipts.stray.question_id is None
