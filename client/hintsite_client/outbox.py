"""Reports about the chat's own side, which go out in the background and are kept until the service has them."""

import asyncio
import logging
from contextlib import suppress
from datetime import datetime
from time import monotonic
from typing import Literal, NamedTuple

from hintsite_client.arguments import Id
from hintsite_client.connection import THREAD_REPORTS, Connection, deadline
from hintsite_client.errors import HintsiteError, Invalid, RateLimited, Unavailable, for_log

MAX_REPORTS = 10_000
BATCH = 100
RESEND_SECONDS = 1.0
CLOSING_WAIT_SECONDS = 5.0  # How long `close` may sit out Retry-After.

log = logging.getLogger("hintsite_client")


class Report(NamedTuple):
    """What became of one message's bubbles.

    asked: A question went out: the service's if there is a `question_id`, or else the chat's own.
    missed: The service never answered the message.
    undelivered: The bubbles never reached the user. With a `question_id`, only that question was lost.
    """

    what: Literal["asked", "missed", "undelivered"]
    user_id: str
    message_id: str
    conversation_id: Id | None
    question_id: str | None
    at: datetime


class Outbox:
    """A queue of reports, which a background task sends until the service has them."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._reports: dict[Report, None] = {}  # Oldest first.
        self._sender: asyncio.Task[None] | None = None

    def add(self, report: Report, loop: asyncio.AbstractEventLoop) -> None:
        """Queue a report. Any thread may call this."""
        # The oldest stay: they were under way as the outage began, so the service may have acted on them.
        if len(self._reports) < MAX_REPORTS:
            self._reports[report] = None
        with suppress(RuntimeError):  # The loop has closed. The next message starts a sender.
            loop.call_soon_threadsafe(self._start_sender)

    async def send_for(self, user_id: Id, *, waits: bool) -> None:
        """Send a user's reports now. They go before the next message, which may be a yes that depends on them."""
        if not waits:
            self._connection.raise_if_rate_limited()
        await self._send(self._reports_of(user_id), waits=waits)
        self._start_sender()

    def discard_for(self, user_id: Id, message_id: Id | None = None) -> bool:
        """Drop a user's reports, or those that say that one message failed. Returns whether any said "undelivered"."""
        found = self._reports_of(user_id)
        if message_id is not None:
            found = [each for each in found if each.message_id == str(message_id) and each.what != "asked"]
        self._remove(found)
        return any(each.what == "undelivered" for each in found)

    async def close(self, seconds: float) -> None:
        """Stop the background task, try once more to send what waits, and drop the rest with a warning."""
        sender, self._sender = self._sender, None
        if sender and sender.get_loop() is asyncio.get_running_loop():
            sender.cancel()
            await asyncio.wait([sender])
        try:
            await self._send_for_the_last_time(seconds)
        except Unavailable:
            messages = {(each.user_id, each.message_id) for each in list(self._reports)}
            log.warning("Closing without reporting what became of %d messages.", len(messages))
            self._reports.clear()

    def _reports_of(self, user_id: Id) -> list[Report]:
        user = str(user_id)
        return [report for report in list(self._reports) if report.user_id == user]

    def _remove(self, reports: list[Report]) -> None:
        for report in reports:
            self._reports.pop(report, None)

    def _start_sender(self) -> None:
        loop = asyncio.get_running_loop()
        if self._reports and (self._sender is None or self._sender.done() or self._sender.get_loop() is not loop):
            self._sender = loop.create_task(self._keep_sending())

    async def _keep_sending(self) -> None:
        """Send the queue until it is empty, pausing while the service is away."""
        while self._reports:
            try:
                await self._send(list(self._reports))
            except Unavailable:
                await asyncio.sleep(RESEND_SECONDS)

    async def _send_for_the_last_time(self, seconds: float) -> None:
        """Send what waits within `seconds`, sitting out a short Retry-After."""
        give_up_at = monotonic() + CLOSING_WAIT_SECONDS
        while True:
            try:
                async with deadline(seconds):
                    return await self._send(list(self._reports))
            except RateLimited as refusal:
                if monotonic() + refusal.retry_after > give_up_at:
                    raise
                await asyncio.sleep(refusal.retry_after)

    async def _send(self, reports: list[Report], *, waits: bool = False) -> None:
        """Send these reports, in batches where their route allows.

        Two tasks may send the same report at once. The service counts it once.
        """
        of_threads = [each for each in reports if each.what != "undelivered"]
        for start in range(0, len(of_threads), BATCH):
            await self._post(of_threads[start : start + BATCH], waits)
        for report in reports:
            if report.what == "undelivered":
                await self._post([report], waits)

    async def _post(self, reports: list[Report], waits: bool) -> None:
        """Post those of the reports that are still queued, and take them off the queue unless the service is away."""
        if not (reports := [each for each in reports if each in self._reports]):
            return
        try:
            await self._connection.call("POST", *_route_and_body(reports), waits=waits)
        except Unavailable:
            raise
        except HintsiteError as error:
            if isinstance(error, Invalid) and len(reports) > 1:  # One bad id must not cost the others their reports.
                for report in reports:
                    await self._post([report], waits)
            else:
                log.warning("A report about a message was refused: %s", for_log(error))
        self._remove(reports)


def _route_and_body(reports: list[Report]) -> tuple[str, dict[str, object]]:
    if reports[0].what == "undelivered":
        return "hints/events", {"type": "undelivered", **_fields(reports[0], without=("what", "at"))}
    return THREAD_REPORTS, {"reports": [_fields(each, without=("message_id",)) for each in reports]}


def _fields(report: Report, *, without: tuple[str, ...]) -> dict[str, object]:
    """The report's fields for a request, without those that are None or named."""
    return {name: value for name, value in report._asdict().items() if value is not None and name not in without}
