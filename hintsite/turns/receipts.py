"""What makes a retry safe.

A message with an id leaves a receipt if it changed anything, or would have with a question open. A message that finds
its receipt is a retry: it gets the same answer and changes nothing, unless that answer never reached the user.
"""

from dataclasses import dataclass
from typing import NamedTuple

from django.db import connection
from django.utils.crypto import salted_hmac

from hintsite.core.db import batch, fast_rows, outage
from hintsite.core.message import Message
from hintsite.core.models import Receipt
from preferences.conversation.question import Arrival
from preferences.conversation.replies import Reply

Route = Receipt.Route

# One message may come by several routes. It is a retry only where all that the route does has been done.
_FIRST_TRIES = {Route.CHECK: (Route.TURN, Route.CHECK)}
_OF_MESSAGE = "FROM preferences_receipt WHERE external_id = %s AND playground = %s AND message_id = %s"

# One of these runs for every message, and building it with the ORM would cost more than the rest of a quiet turn.
# PostgreSQL plans it anew each time, and plans these subqueries sooner than a join.
_OPEN_QUESTION = """(
    SELECT question_id FROM preferences_conversation WHERE stage <> 'idle'
    AND user_id = (SELECT id FROM core_chatuser WHERE external_id = %s AND playground = %s)
)"""
_NOTE_ARRIVAL = f"""
    INSERT INTO preferences_receipt (
        external_id, playground, message_id, digest, created_at, question_id,
        route, proposal_ids, bubbles, quotes, handled, asks
    )
    SELECT %s, %s, %s, %s, %s, {_OPEN_QUESTION}, 'stray', '[]', '[]', '[]', false, false
    WHERE NOT EXISTS (SELECT 1 {_OF_MESSAGE} AND digest IN (%s, ''))
    ON CONFLICT DO NOTHING RETURNING question_id
"""


@dataclass(frozen=True)
class Receipts:
    """What is already known of one message."""

    first_try: Receipt | None = None
    hinted: Receipt | None = None  # Of the route that decided its hint.
    stray: Receipt | None = None
    report: Receipt | None = None  # The chat server's word that the answer was not delivered.
    is_overtaken: bool = False  # By that report: the chat server gave up waiting before the message got here.

    @classmethod
    def load(cls, message: Message, route: Route) -> "Receipts":
        if not message.message_id:
            return cls()
        rows = list(fast_rows.select(Receipt, f"SELECT {{columns}} {_OF_MESSAGE}", [*message.user, message.message_id]))
        digests = ("", _digest(message)) if rows else ()
        own = [row for row in rows if row.digest in digests]
        by_route = {row.route: row for row in own}
        first_try = next((by_route[same] for same in _FIRST_TRIES.get(route, [route]) if same in by_route), None)
        report = by_route.get(Route.UNDELIVERED)
        is_sent_anew = report and message.sent_at and report.created_at < message.sent_at <= message.now
        is_overtaken = bool(report and not (first_try or is_sent_anew) and own == rows)
        hinted = by_route.get(Route.CHECK) or by_route.get(Route.TURN)
        return cls(first_try, hinted, by_route.get(Route.STRAY), report, is_overtaken)

    @property
    def lost_question(self) -> bool:
        return bool(self.first_try and self.first_try.asks and self.report)

    def keep(self, message: Message, route: Route, reply: Reply) -> None:
        """The hint needs no copy, since its events hold it."""
        if not message.message_id:
            return
        if any(preview.proposal.pk is None for preview in reply.proposals):
            batch.send()  # A new row has no id until it is written.
        noted = self.stray if route == Route.TURN else None
        receipt = self.first_try or noted or Receipt(**message.user._asdict(), message_id=message.message_id)
        receipt.route, receipt.digest = route, _digest(message)
        receipt.proposal_ids = [preview.proposal.pk for preview in reply.proposals]
        receipt.bubbles, receipt.quotes = reply.bubbles, [str(quoted.uuid) for quoted in reply.quotes]
        receipt.handled, receipt.asks = reply.handled, reply.asks
        receipt.question_id, receipt.asked_at = reply.question_id, reply.asked_at
        receipt.created_at = receipt.created_at if self.first_try else message.now
        fast_rows.save(receipt)

    def close_report(self) -> None:
        """The new answer is taken to be delivered, until another report says otherwise."""
        if self.report and not self.is_overtaken:
            self.report.delete()


class Lookout(NamedTuple):
    """What is seen before the user's lock is taken."""

    arrival: Arrival | None
    came_before: bool

    @property
    def is_expected(self) -> bool:
        return self.came_before or bool(self.arrival and self.arrival.question_id is not None)


def look_out(message: Message, *, leaves_note: bool) -> Lookout:
    """Which question is open, and whether the message came before. It takes one statement and no lock.

    An answer leaves a note of that question in the same statement, or its late retry could answer a newer one.
    """
    identity = (*message.user, message.message_id)
    with outage.guard(), connection.cursor() as cursor:
        if leaves_note and message.message_id and not message.dry_run:
            digest, now = _digest(message), connection.ops.adapt_datetimefield_value(message.now)
            cursor.execute(_NOTE_ARRIVAL, [*identity, digest, now, *message.user, *identity, digest])
            noted = cursor.fetchall()
            return Lookout(Arrival(noted[0][0]) if noted else None, came_before=not noted)
        cursor.execute(f"SELECT {_OPEN_QUESTION}, EXISTS (SELECT 1 {_OF_MESSAGE})", [*message.user, *identity])
        question_id, came_before = cursor.fetchone()
        return Lookout(Arrival(question_id), bool(came_before))


def _digest(message: Message) -> str:
    """Tells a retry from other text under the same id. It is keyed, so a guess at the text cannot be checked."""
    subject = f"{message.user.external_id}\n{message.message_id}\n{message.text.written}"
    return salted_hmac("turns.receipt", subject, algorithm="sha256").hexdigest()[:16]
