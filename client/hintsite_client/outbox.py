"""Reports of undelivered messages, kept until the service has them."""

import asyncio
import logging
from contextlib import suppress
from time import monotonic
from typing import NamedTuple

from hintsite_client.arguments import Id
from hintsite_client.connection import Connection, deadline
from hintsite_client.errors import HintsiteError, RateLimited, Unavailable, for_log

MAX_REPORTS = 1000
RESEND_SECONDS = 1.0
CLOSING_WAIT_SECONDS = 5.0  # How long `close` may sit out Retry-After.

log = logging.getLogger("hintsite_client")


class Undelivered(NamedTuple):
    user_id: str
    message_id: str
    question_id: str | None  # Only this question was lost, and any hint was sent.


class Outbox:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._reports: dict[Undelivered, None] = {}  # Oldest first.
        self._sender: asyncio.Task[None] | None = None

    def add(self, user_id: Id, message_id: Id, loop: asyncio.AbstractEventLoop, question_id: str | None) -> None:
        """Safe from any thread."""
        # The oldest stay: they were under way as the outage began, so the service may have acted on them.
        if len(self._reports) < MAX_REPORTS:
            self._reports[Undelivered(str(user_id), str(message_id), question_id)] = None
        with suppress(RuntimeError):  # The loop has closed. The next message starts a sender.
            loop.call_soon_threadsafe(self._start_sender)

    async def send_for(self, user_id: Id, *, waits: bool) -> None:
        """Goes before a user's next message, or their "sure" could answer a question that they never saw."""
        for report in self._reports_of(user_id):
            await self._send(report, waits=waits)
        self._start_sender()

    def discard_for(self, user_id: Id, message_id: Id | None = None) -> bool:
        """Returns whether any was waiting."""
        found = [each for each in self._reports_of(user_id) if message_id is None or each.message_id == str(message_id)]
        for report in found:
            self._reports.pop(report, None)
        return bool(found)

    async def close(self, seconds: float) -> None:
        sender, self._sender = self._sender, None
        if sender and sender.get_loop() is asyncio.get_running_loop():
            sender.cancel()
            await asyncio.wait([sender])
        try:
            await self._send_for_the_last_time(seconds)
        except Unavailable:
            log.warning("Closing without reporting %d undelivered messages.", len(self._reports))
            self._reports.clear()

    def _reports_of(self, user_id: Id) -> list[Undelivered]:
        user = str(user_id)
        return [report for report in list(self._reports) if report.user_id == user]

    def _start_sender(self) -> None:
        loop = asyncio.get_running_loop()
        if self._reports and (self._sender is None or self._sender.done() or self._sender.get_loop() is not loop):
            self._sender = loop.create_task(self._keep_sending())

    async def _keep_sending(self) -> None:
        while self._reports:
            try:
                await self._send_all()
            except Unavailable:
                await asyncio.sleep(RESEND_SECONDS)

    async def _send_for_the_last_time(self, seconds: float) -> None:
        give_up_at = monotonic() + CLOSING_WAIT_SECONDS
        while True:
            try:
                async with deadline(seconds):
                    return await self._send_all()
            except RateLimited as refusal:
                if monotonic() + refusal.retry_after > give_up_at:
                    raise
                await asyncio.sleep(refusal.retry_after)

    async def _send_all(self) -> None:
        for report in list(self._reports):
            await self._send(report)

    async def _send(self, report: Undelivered, *, waits: bool = False) -> None:
        """Two tasks may send the same report at once. The service counts it once."""
        if report not in self._reports:
            return
        event = {"type": "undelivered"} | {name: sent for name, sent in report._asdict().items() if sent is not None}
        try:
            await self._connection.call("POST", "hints/events", event, waits=waits)
        except Unavailable:
            raise
        except HintsiteError as error:
            log.warning("The report of an undelivered message was refused: %s", for_log(error))
        self._reports.pop(report, None)
