"""The one statement that a message runs before it waits for the user's lock. Most messages need no other."""

from typing import NamedTuple

from django.db import connection

from hintsite.core.db import outage
from hintsite.core.message import Message
from hintsite.turns.receipts import OF_MESSAGE, digest_of
from preferences.conversation.question import Arrival

# Building these with the ORM would cost more than the rest of a quiet turn.
# PostgreSQL plans them anew each time, and plans subqueries sooner than a join.
_USER = "FROM core_chatuser WHERE external_id = %s AND playground = %s"
_OPEN_QUESTION = f"""(
    SELECT question_id FROM preferences_question
    WHERE stage <> 'idle' AND conversation_id = %s AND user_id = (SELECT id {_USER})
)"""
_AWAITS_CALM_TURN = f"""(
    SELECT distress_at IS NOT NULL
    OR (SELECT waiting_need_ids IS NOT NULL FROM preferences_conversation WHERE user_id = core_chatuser.id) {_USER}
)"""
_LOOK = f"SELECT {_OPEN_QUESTION}, {_AWAITS_CALM_TURN}, EXISTS (SELECT 1 {OF_MESSAGE})"
_NOTE_ANSWER = f"""
    INSERT INTO preferences_receipt (
        external_id, playground, message_id, digest, created_at, question_id,
        route, proposal_ids, bubbles, quotes, handled, asks
    )
    SELECT %s, %s, %s, %s, %s, {_OPEN_QUESTION}, 'stray', '[]', '[]', '[]', false, false
    WHERE NOT EXISTS (SELECT 1 {OF_MESSAGE} AND digest = %s)
    ON CONFLICT DO NOTHING RETURNING question_id, {_AWAITS_CALM_TURN}
"""


class PreLockCheck(NamedTuple):
    """What was found about a message before the user's lock was taken."""

    arrival: Arrival | None = None
    came_before: bool = False
    awaits_calm_turn: bool = False  # The user was in distress, or a need of theirs waits to be asked about.

    @property
    def expects_dialogue(self) -> bool:
        """Whether a question is open, or something waits for the user's next calm message."""
        return self.awaits_calm_turn or bool(self.arrival and self.arrival.question_id is not None)


def check_before_lock(message: Message, *, may_answer: bool = False) -> PreLockCheck:
    """Find out which question is open, whether the message came before, and whether anything waits for it.

    A message that `may_answer` also leaves a note of that question, or a late retry of it could answer a newer one.
    """
    user, identity = message.user, (*message.user, message.message_id)
    thread = (message.conversation_id, *user)
    with outage.guard(), connection.cursor() as cursor:
        if may_answer and message.message_id and not message.dry_run:
            digest, now = digest_of(message), connection.ops.adapt_datetimefield_value(message.now)
            cursor.execute(_NOTE_ANSWER, [*identity, digest, now, *thread, *identity, digest, *user])
            if not (noted := cursor.fetchall()):
                return PreLockCheck(came_before=True)
            (question_id, awaits_calm_turn), came_before = noted[0], False
        else:
            cursor.execute(_LOOK, [*thread, *user, *identity])
            question_id, awaits_calm_turn, came_before = cursor.fetchone()
    return PreLockCheck(Arrival(question_id), bool(came_before), bool(awaits_calm_turn))
