"""The two calls that stand in a chat's path. They fail open: our outage never breaks a chat."""

import asyncio
import logging
import ssl
from collections.abc import Mapping
from dataclasses import replace
from datetime import UTC, datetime
from typing import TYPE_CHECKING, Any, Literal, Self, TypeVar, Unpack, cast

from hintsite_client.arguments import Id, MessageContext, MessageOptions, ProposalOptions, id_or_new, message_body
from hintsite_client.connection import Connection, deadline
from hintsite_client.errors import RateLimited, for_log
from hintsite_client.outbox import Outbox, Report
from hintsite_client.parsing import parse
from hintsite_client.proxy import Proxy
from hintsite_client.results import HintDecision
from hintsite_client.tools import Api, ToolRunner, definitions
from hintsite_client.turn import Reporter, Turn

if TYPE_CHECKING:
    from hintsite_client.async_client import AsyncClient

CHAT_TIMEOUT = 0.5
TIMEOUT = 30.0

T = TypeVar("T")
log = logging.getLogger("hintsite_client")


class ChatCalls:
    """The part of `AsyncClient` that stands in a chat's path: `turn` and `check_for_hint`."""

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
        self._has_joined, self._last_question_id = False, ""

    async def turn(
        self,
        message: str,
        user_id: Id,
        *,
        recall: bool = False,
        reports_delivery: bool = True,
        **options: Unpack[MessageOptions],
    ) -> Turn | None:
        """Hints and preferences in one call, made before the chat writes its reply. None on any failure.

        Send the bubbles through `Turn.join`. Where you cannot, pass `reports_delivery=False`.
        """
        options["message_id"] = id_or_new(options.get("message_id"))
        options["sent_at"] = options.get("sent_at") or datetime.now(UTC)  # Once, so that no retry looks later.
        turn, reporters = None, self._reporters(user_id, options)
        try:
            extra = {"recall": recall, "reports_delivery": reports_delivery}
            turn = await self._fail_open("turns", Turn, message, user_id, options, **extra)
        finally:
            # A private message writes nothing, so only this report keeps a later yes from an open question.
            if (turn is None or options.get("private")) and not options.get("is_group"):
                for report in self._reporters(user_id, options | {"private": False}):
                    report("missed")
        if turn and turn.question_id and reports_delivery and not (self._has_joined or options.get("question_id")):
            if turn.question_id == self._last_question_id:
                log.warning("A question is being asked again. A typed yes counts only after `join` has sent it.")
            self._last_question_id = turn.question_id
        if not turn:
            return None
        shared = {name: value for name, value in options.items() if name in ProposalOptions.__annotations__}
        shared |= {"locale": turn.language or options.get("locale"), "reports_delivery": reports_delivery}
        runner = ToolRunner(cast("AsyncClient", self), user_id, cast(ProposalOptions, shared), self._chat_timeout)
        return replace(turn, _reports=reporters, _run_tool=runner)

    @staticmethod
    def tools(api: Api) -> list[Any]:
        """Tools to pass to an LLM, for "openai", "openai-responses" or "anthropic". `Turn.run_tool` runs its calls."""
        return definitions(api)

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
        """Post a message within `chat_timeout`. On any failure, log it, report its bubbles as lost and return None."""
        result, is_lost, was_lost = None, True, False
        try:
            async with deadline(self._chat_timeout):
                body = message_body(message, user_id, options) | extra
                # A message that is sent again gets its bubbles after all.
                was_lost = self._outbox.discard_for(user_id, options["message_id"])
                await self._outbox.send_for(user_id, waits=False)
                result = parse(kind, await self._connection.call("POST", route, body, waits=False))
        except Exception as error:
            # A message that was turned away made no bubbles, so there are none to take back.
            is_lost = was_lost or not isinstance(error, RateLimited)
            log.warning("The chat goes on without /%s: %s", route, for_log(error))
        finally:  # A cancelled call loses its bubbles too.
            if result is None and is_lost:
                self._report_lost(user_id, options)
        return result

    def _report_lost(self, user_id: Id, options: MessageOptions | ProposalOptions) -> None:
        """Queue a report that the message's bubbles never reached the user."""
        for report in self._reporters(user_id, options):
            report("undelivered")

    def _reporters(self, user_id: Id, options: MessageOptions | ProposalOptions) -> tuple[Reporter, ...]:
        """A function that queues reports about this message. A dry run, a private chat or a bad id has none."""
        message_id, thread, loop = options["message_id"], options.get("conversation_id"), asyncio.get_running_loop()
        if (
            options.get("dry_run")
            or options.get("private")
            or not isinstance(user_id, Id)
            or not isinstance(thread, Id | None)
        ):
            return ()

        def report(what: Literal["asked", "missed", "undelivered"], question_id: str | None = None) -> None:
            self._has_joined = self._has_joined or what == "asked"
            self._outbox.add(Report(what, str(user_id), str(message_id), thread, question_id, datetime.now(UTC)), loop)

        return (report,)
