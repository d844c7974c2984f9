"""What makes a retry safe.

A message with an id leaves a receipt if it changed anything, or would have with a question open. A message that finds
its receipt is a retry: it gets the same answer and changes nothing.
"""

from dataclasses import dataclass
from datetime import datetime

from django.db import connection

from hintsite.core.db import fast_rows, outage
from hintsite.core.message import Message
from hintsite.core.models import Receipt
from preferences.conversation.replies import Reply

Route = Receipt.Route

# One message may come by several routes. It is a retry only where all that the route does has been done.
_FIRST_TRIES = {
    Route.TURN: (Route.TURN, Route.STRAY),
    Route.CHECK: (Route.TURN, Route.CHECK),
    Route.DETECT: (Route.DETECT,),
}
_OF_MESSAGE = "FROM preferences_receipt WHERE external_id = %s AND playground = %s AND message_id = %s"

# One of these runs for every message, and building it with the ORM would cost more than the rest of a quiet turn.
# PostgreSQL plans it anew each time, and plans these subqueries sooner than a join.
_IS_EXPECTED = f"""
    EXISTS (SELECT 1 {_OF_MESSAGE}) OR EXISTS (
        SELECT 1 FROM preferences_conversation WHERE stage <> 'idle'
        AND user_id = (SELECT id FROM core_chatuser WHERE external_id = %s AND playground = %s)
    )
"""
_NOTE_UNLESS_EXPECTED = f"""
    INSERT INTO preferences_receipt
        (external_id, playground, message_id, created_at, route, proposal_ids, bubbles, quotes, handled, asks)
    SELECT %s, %s, %s, %s, 'stray', '[]', '[]', '[]', false, false WHERE NOT ({_IS_EXPECTED}) ON CONFLICT DO NOTHING
"""


@dataclass(frozen=True)
class Receipts:
    """What is already known of one message."""

    first_try: Receipt | None = None
    hinted_at: datetime | None = None  # When its hint was decided, by either route.
    undelivered: bool = False  # The chat server gave up waiting, and its report overtook the message.

    @classmethod
    def load(cls, message: Message, route: Route) -> "Receipts":
        if not message.message_id:
            return cls()
        rows = fast_rows.fetch(Receipt, f"SELECT {{columns}} {_OF_MESSAGE}", [*message.user, message.message_id])
        by_route = {row.route: row for row in rows}
        first_try = next((by_route[same] for same in _FIRST_TRIES[route] if same in by_route), None)
        hinted = by_route.get(Route.CHECK) or by_route.get(Route.TURN)
        return cls(first_try, hinted.created_at if hinted else None, undelivered=Route.UNDELIVERED in by_route)


def keep_receipt(message: Message, route: Route, reply: Reply) -> Receipt:
    """The hint needs no copy, since its events hold it."""
    receipt = Receipt(
        **message.user._asdict(),
        message_id=message.message_id,
        route=route,
        proposal_ids=[preview.proposal.pk for preview in reply.proposals],
        bubbles=reply.bubbles,
        quotes=[str(quoted.uuid) for quoted in reply.quotes],
        handled=reply.handled,
        asks=reply.asks,
        created_at=message.now,
    )
    if message.message_id:
        fast_rows.save(receipt)
    return receipt


def is_expected(message: Message, *, could_answer: bool) -> bool:
    """Whether a question is open, or the message came before. It takes one statement and no lock.

    If not, an answer leaves its receipt in that same statement, or its late retry could answer a newer question.
    """
    identity = (*message.user, message.message_id)
    with outage.guard(), connection.cursor() as cursor:
        if could_answer and message.message_id and not message.dry_run:
            now = connection.ops.adapt_datetimefield_value(message.now)
            cursor.execute(_NOTE_UNLESS_EXPECTED, [*identity, now, *identity, *message.user])
            return not cursor.rowcount
        cursor.execute(f"SELECT {_IS_EXPECTED}", [*identity, *message.user])
        return bool(cursor.fetchone()[0])
