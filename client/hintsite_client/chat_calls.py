"""The two calls that stand in a chat's path. They fail open: our outage never breaks a chat."""

import asyncio
import logging
import ssl
from collections.abc import Mapping
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial
from typing import Any, Self, TypeVar, Unpack

from hintsite_client.arguments import Id, MessageContext, MessageOptions, ProposalOptions, id_or_new, message_body
from hintsite_client.connection import Connection, deadline
from hintsite_client.errors import RateLimited, for_log
from hintsite_client.outbox import Outbox
from hintsite_client.parsing import parse
from hintsite_client.proxy import Proxy
from hintsite_client.results import HintDecision
from hintsite_client.turn import Bubbles, Report, Turn

CHAT_TIMEOUT = 0.5
TIMEOUT = 30.0

T = TypeVar("T")
log = logging.getLogger("hintsite_client")


class ChatCalls:
    def __init__(
        self,
        url: str,
        key: str,
        *,
        chat_timeout: float = CHAT_TIMEOUT,
        timeout: float = TIMEOUT,
        ssl_context: ssl.SSLContext | None = None,
        proxy: Proxy = True,
    ) -> None:
        """Timeouts are seconds for a whole call: `chat_timeout` for the two that fail open, `timeout` for the rest.

        `proxy` is a URL, or False for none. By default the environment's is used, unless `url` is on this machine.
        """
        self._chat_timeout = chat_timeout
        self._connection = Connection(url, key, timeout, ssl_context, proxy)
        self._outbox = Outbox(self._connection)
        self._last_asked_at = datetime.min.replace(tzinfo=UTC)

    async def turn(
        self, message: str, user_id: Id, *, recall: bool = False, **options: Unpack[MessageOptions]
    ) -> Turn | None:
        """Hints and preferences in one call, made before the chat writes its reply. None on any failure."""
        options["message_id"] = id_or_new(options.get("message_id"))
        # Once, so that no retry looks later. Even if our clock is behind, it follows each question seen so far.
        options["sent_at"] = options.get("sent_at") or max(datetime.now(UTC), self._last_asked_at)
        turn = await self._fail_open("turns", Turn, message, user_id, options, recall=recall)
        self._note_question(turn)
        return turn and replace(turn, _reports=self._reporters(user_id, options))

    async def check_for_hint(
        self,
        message: str,
        user_id: Id,
        connected_services: Mapping[str, bool] | None = None,
        active_miniapp: str | None = None,
        classification: Mapping[str, Any] | None = None,
        *,
        is_group: bool = False,
        message_id: Id | None = None,
        **context: Unpack[MessageContext],
    ) -> str | None:
        """The text of a hint to show. None if there is none, and on any failure."""
        options = MessageOptions(
            connected_services=connected_services,
            active_miniapp=active_miniapp,
            classification=classification,
            is_group=is_group,
            message_id=id_or_new(message_id),
            **context,
        )
        decision = await self._fail_open("hints/check", HintDecision, message, user_id, options)
        return decision.hint.text if decision and decision.hint else None

    async def aclose(self) -> None:
        """Gives waiting reports one more `chat_timeout` to go out, then closes the connections."""
        await self._outbox.close(self._chat_timeout)
        await self._connection.close()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *exception: object) -> None:
        await self.aclose()

    async def _fail_open(
        self, route: str, kind: type[T], message: str, user_id: Id, options: MessageOptions, **extra: object
    ) -> T | None:
        result, is_lost, was_lost = None, True, False
        try:
            async with deadline(self._chat_timeout):
                body = message_body(message, user_id, options) | extra
                # A message that is sent again gets its bubbles after all.
                was_lost = self._outbox.discard_for(user_id, options["message_id"])
                await self._outbox.send_for(user_id, waits=False)
                result = parse(kind, await self._connection.call("POST", route, body, waits=False))
        except Exception as error:
            # A message that was turned away made no bubbles, and its report would only add to the excess.
            is_lost = was_lost or not isinstance(error, RateLimited)
            log.warning("The chat goes on without /%s: %s", route, for_log(error))
        finally:  # A cancelled call loses its bubbles too.
            if result is None and is_lost:
                self._report_lost(user_id, options)
        return result

    def _note_question(self, answer: Bubbles | None) -> None:
        if answer and answer.asked_at:
            self._last_asked_at = max(self._last_asked_at, answer.asked_at.astimezone(UTC))

    def _report_lost(self, user_id: Id, options: MessageOptions | ProposalOptions) -> None:
        for report in self._reporters(user_id, options):
            report(None)

    def _reporters(self, user_id: Id, options: MessageOptions | ProposalOptions) -> tuple[Report, ...]:
        message_id = options["message_id"]
        if options.get("dry_run") or not isinstance(user_id, Id) or message_id is None:
            return ()
        return (partial(self._outbox.add, user_id, message_id, asyncio.get_running_loop()),)
