"""Receipts, which make a retry safe.

A message with an id leaves a receipt if it changed anything, or would have with a question open. A message that finds
its receipt is a retry, and retries.py says what it then gets.
"""

from dataclasses import dataclass

from django.utils.crypto import salted_hmac

from hintsite.core.db import fast_rows
from hintsite.core.message import Message
from hintsite.core.models import Receipt
from preferences.conversation.replies import Reply

Route = Receipt.Route

OF_MESSAGE = "FROM preferences_receipt WHERE external_id = %s AND playground = %s AND message_id = %s"
# One message may come by several routes. It is a retry only where all that the route does has been done.
_FIRST_TRIES = {Route.CHECK: (Route.TURN, Route.CHECK)}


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
        """Load the message's receipts, and sort them by what they mean for this route."""
        if not message.message_id:
            return cls()
        rows = list(fast_rows.select(Receipt, f"SELECT {{columns}} {OF_MESSAGE}", [*message.user, message.message_id]))
        digest = digest_of(message) if rows else ""
        own = [row for row in rows if row.digest == digest or row.route == Route.UNDELIVERED]
        by_route = {row.route: row for row in own}
        first_try = next((by_route[same] for same in _FIRST_TRIES.get(route, [route]) if same in by_route), None)
        report = by_route.get(Route.UNDELIVERED)
        is_sent_anew = report and message.sent_at and report.created_at < message.sent_at <= message.now
        is_overtaken = bool(report and not (first_try or is_sent_anew) and own == rows)
        hinted = by_route.get(Route.CHECK) or by_route.get(Route.TURN)
        return cls(first_try, hinted, by_route.get(Route.STRAY), report, is_overtaken)

    def keep(self, message: Message, route: Route, reply: Reply) -> None:
        """Write the message's receipt. The hint needs no copy, since its events hold it."""
        if not message.message_id:
            return
        noted = self.stray if route == Route.TURN else None
        receipt = self.first_try or noted or Receipt(**message.user._asdict(), message_id=message.message_id)
        receipt.route, receipt.digest = route, digest_of(message)
        receipt.proposal_ids = fast_rows.ids_of([preview.proposal for preview in reply.proposals])
        receipt.bubbles, receipt.quotes = reply.bubbles, [str(quoted.uuid) for quoted in reply.quotes]
        receipt.handled, receipt.asks, receipt.why_not = reply.handled, reply.asks, reply.why_not or ""
        receipt.question_id, receipt.asked_at = reply.question_id, reply.asked_at
        receipt.created_at = receipt.created_at if self.first_try else message.now
        fast_rows.save(receipt)

    def close_report(self) -> None:
        """Delete the report that an earlier answer was lost. The new one is taken to be delivered."""
        if self.report and not self.is_overtaken:
            self.report.delete()


def digest_of(message: Message) -> str:
    """A hash that tells a retry from other text under the same id. It is keyed, so the text cannot be guessed."""
    thread = f"{message.conversation_id}\0" if message.conversation_id else ""
    subject = f"{thread}{message.user.external_id}\n{message.message_id}\n{message.text.written}"
    return salted_hmac("turns.receipt", subject, algorithm="sha256").hexdigest()[:16]
