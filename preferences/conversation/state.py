"""The conversation's state between turns: loading it, retries, and questions that never arrived."""

from datetime import datetime

from django.db import connection

from hintsite.core.db import outage
from hintsite.core.message import Message
from hintsite.core.models import ChatUser
from preferences.conversation.dialogue import Dialogue
from preferences.conversation.replies import Reply
from preferences.conversation.utterance import Utterance
from preferences.models import Conversation, Receipt, Stage, StrayAnswer
from preferences.proposals.propose import previews, receipt_for

# One of these runs for every message, and building it with the ORM would cost more than the rest of a quiet turn.
# PostgreSQL plans it anew each time, and plans these subqueries sooner than a join.
_IS_UNDER_WAY = """
    SELECT 1 FROM core_chatuser AS u WHERE u.external_id = %s AND u.playground = %s AND (
        (SELECT stage FROM preferences_conversation WHERE user_id = u.id) <> 'idle'
        OR (SELECT true FROM preferences_receipt WHERE user_id = u.id AND message_id = %s LIMIT 1)
    )
"""
_NOTE_UNLESS_UNDER_WAY = f"""
    INSERT INTO preferences_strayanswer (external_id, playground, message_id, created_at)
    SELECT %s, %s, %s, %s WHERE NOT EXISTS ({_IS_UNDER_WAY}) ON CONFLICT DO NOTHING
"""


def is_under_way(said: Utterance) -> bool:
    """Whether a question is open with this user, or this message came before. If not, a stray answer is noted."""
    message = said.message
    identity = (*message.user, message.message_id)
    with outage.guard(), connection.cursor() as cursor:
        if message.message_id and not message.dry_run and said.could_answer:
            now = connection.ops.adapt_datetimefield_value(message.now)
            cursor.execute(_NOTE_UNLESS_UNDER_WAY, [*identity, now, *identity])
            return not cursor.rowcount
        cursor.execute(_IS_UNDER_WAY, identity)
        return cursor.fetchone() is not None


def converse(user: ChatUser, said: Utterance, *, is_retry: bool) -> Reply:
    """The caller holds the user's lock. A message that is known to be a retry leaves a newer question alone."""
    message = said.message
    if receipt := receipt_for(user, message, Receipt.Route.TURN):
        return Reply(receipt.bubbles, previews(user, receipt.proposal_ids), receipt.handled, receipt.asks)
    if is_retry or (message.message_id and StrayAnswer.of(message.user).filter(message_id=message.message_id).exists()):
        return Reply()
    state = Conversation.objects.filter(user=user).first() or Conversation(user=user)
    reply = Dialogue(user, state, said).respond()
    state.save()
    if message.message_id:
        _keep_receipt(user, message, reply)
    if reply.asks and receipt_for(user, message, Receipt.Route.UNDELIVERED):
        # The chat server gave up waiting, and its report overtook the message.
        withdraw_question(user, message.message_id, message.now)
    return reply


def withdraw_question(user: ChatUser, message_id: str, now: datetime) -> None:
    """The turn's bubbles never reached the user, so nothing answers them and they were not ignored."""
    user.receipts.get_or_create(message_id=message_id, route=Receipt.Route.UNDELIVERED, defaults={"created_at": now})
    turn = user.receipts.filter(message_id=message_id, route=Receipt.Route.TURN).first()
    if turn is None:
        return
    unseen = user.proposals.filter(pk__in=turn.proposal_ids[:1], asked_at=turn.created_at, answered_at=None)
    unseen.filter(edited=False).update(shown=False)
    unseen.update(asked_at=None)
    state = Conversation.objects.get(user=user)
    state.recent_starts = [start for start in state.recent_starts if start != turn.created_at.timestamp()]
    if state.message_id == message_id:
        state.stage = Stage.IDLE
    state.save()


def _keep_receipt(user: ChatUser, message: Message, reply: Reply) -> None:
    user.receipts.create(
        message_id=message.message_id,
        route=Receipt.Route.TURN,
        proposal_ids=[preview.proposal.pk for preview in reply.proposals],
        bubbles=reply.bubbles,
        quotes=[str(quoted.uuid) for quoted in reply.quotes],
        handled=reply.handled,
        asks=reply.asks,
        created_at=message.now,
    )
