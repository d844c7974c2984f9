"""What a message gets when it comes again: its first answer, less whatever was reported as undelivered."""

from dataclasses import dataclass, field, replace

from capabilities.engine.match import Candidate
from capabilities.engine.record import Decision
from hintsite.core.message import Message
from hintsite.core.models import ChatUser
from hintsite.turns.pre_lock import PreLockCheck
from hintsite.turns.receipts import Receipts, Route
from preferences.conversation.question import Arrival
from preferences.conversation.replies import Reply
from preferences.proposals.preview import previews
from preferences.proposals.propose import WhyNot


@dataclass(frozen=True, kw_only=True)
class EarlierTry:
    """What still stands of a message's earlier try. The parts that are None are decided afresh."""

    decision: Decision | None = None
    reply: Reply | None = None
    arrival: Arrival | None = None  # Which question the message may answer.
    took_effect: bool = False  # Whatever it asked for has been done once.
    lost: Reply = field(default_factory=Reply)  # What was lost along with a question, such as "✓ Saved".

    def lost_bubbles_before(self, reply: Reply) -> Reply:
        """The reply, with the lost bubbles in front unless it has them already."""
        if reply.bubbles[: len(self.lost.bubbles)] == self.lost.bubbles:
            return replace(reply, handled=reply.handled or self.lost.handled)
        return self.lost.then(reply)


def settle(
    message: Message, route: Route, user: ChatUser, receipts: Receipts, matched: list[Candidate], check: PreLockCheck
) -> EarlierTry:
    """Work out, once, what a retry means for this message. The caller holds the user's lock."""
    decision = _standing_decision(message, user, receipts, matched)
    if first := receipts.first_try:  # It has had its effect, so it answers no question now.
        lost = Reply(first.bubbles[:-1], handled=first.handled)
        reply = standing_reply(user, receipts, route)
        return EarlierTry(decision=decision, reply=reply, arrival=Arrival(None), took_effect=True, lost=lost)
    if not receipts.stray or route != Route.TURN:
        return EarlierTry(decision=decision, arrival=check.arrival)
    if receipts.stray.question_id is None and check.came_before and not matched:  # It found no question the first time.
        return EarlierTry(decision=decision or Decision.of(message, []), reply=Reply())
    return EarlierTry(decision=decision, arrival=Arrival(receipts.stray.question_id))


def standing_reply(user: ChatUser, receipts: Receipts, route: Route) -> Reply | None:
    """The first try's reply. None if there was no such try, or if its question never reached the user."""
    if not (kept := receipts.first_try) or (kept.asks and receipts.report and route != Route.CHECK):
        return None
    passed_over = {"": WhyNot(kept.why_not)} if kept.why_not else {}
    reply = Reply(kept.bubbles, previews(user, kept.proposal_ids), kept.handled, kept.asks, passed_over=passed_over)
    return replace(reply, question_id=kept.question_id, asked_at=kept.asked_at) if kept.asks else reply


def _standing_decision(
    message: Message, user: ChatUser, receipts: Receipts, matched: list[Candidate]
) -> Decision | None:
    """The hint that was decided before. If it never reached the user, set that decision aside and return None."""
    if not (hinted := receipts.hinted):
        return None
    decision = Decision.recorded(message, user, matched, at=hinted.created_at)
    if not (decision.showing and decision.showing.undelivered):
        return decision
    # The lost decision's events stay on record, but the message must count as relevant only once.
    lost = user.hint_events.filter(message_id=message.message_id, at=hinted.created_at).exclude(reason="")
    lost.update(message_id="", relevant=False, counts_message=False)
    hinted.created_at = message.now
    hinted.save(update_fields=["created_at"])
    return None
