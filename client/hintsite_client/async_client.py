"""The API's routes, each written once. `Client` runs these same methods."""

import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date
from typing import Any, Unpack
from urllib.parse import parse_qs, urlsplit

from hintsite_client.arguments import (
    Changes,
    EventType,
    Id,
    MessageOptions,
    Polarity,
    ProposalOptions,
    Resolution,
    ThreadReport,
    encode,
    id_or_new,
    known,
    last_few,
    message_body,
    segment,
)
from hintsite_client.chat_calls import ChatCalls
from hintsite_client.connection import THREAD_REPORTS
from hintsite_client.errors import BadResponse, RateLimited, Unavailable
from hintsite_client.measures import Metrics
from hintsite_client.parsing import parse, pick
from hintsite_client.results import (
    Confirmation,
    HintDecision,
    ImportResult,
    MemoryLink,
    Merged,
    Preference,
    PreferencePage,
    Proposal,
    Recall,
)
from hintsite_client.turn import Proposed


class AsyncClient(ChatCalls):
    """For asyncio. Make one and keep it. Every call but `turn` and `check_for_hint` raises `HintsiteError`."""

    async def decide_hint(self, message: str, user_id: Id, **options: Unpack[MessageOptions]) -> HintDecision:
        """Ask for a hint, as `check_for_hint` does, and get its id and the reason for the decision too."""
        body = message_body(message, user_id, options)
        return parse(HintDecision, await self._connection.call("POST", "hints/check", body))

    async def report_event(
        self,
        type: EventType,
        user_id: Id,
        *,
        capability: str | None = None,
        hint_id: str | None = None,
        message_id: Id | None = None,
        event_id: Id | None = None,
        question_id: str | None = None,
        conversation_id: Id | None = None,
    ) -> bool:
        """Report a use, dismissal, complaint, undelivered bubble, opt-out or opt-in. False if it was already known."""
        about = {"capability": capability, "hint_id": hint_id, "message_id": message_id, "question_id": question_id}
        body = {
            "type": type,
            "user_id": user_id,
            "event_id": id_or_new(event_id),
            "conversation_id": conversation_id,
            **about,
        }
        return pick("recorded", bool, await self._connection.call("POST", "hints/events", body))

    async def report_threads(self, reports: Sequence[ThreadReport]) -> int:
        """Report questions that went out and messages that failed. Returns how many reports applied.

        `turn` and `join` do this by themselves. It is for bubbles that are sent elsewhere.
        """
        return pick("applied", int, await self._connection.call("POST", THREAD_REPORTS, {"reports": list(reports)}))

    async def detect_preferences(self, message: str, user_id: Id, **options: Unpack[MessageOptions]) -> list[Proposal]:
        """Propose the preferences that a message states. Saves nothing: each proposal waits for `confirm`."""
        body = message_body(message, user_id, options)
        return pick("proposals", list[Proposal], await self._connection.call("POST", "preferences/detect", body))

    async def propose(
        self,
        user_id: Id,
        value: str | None = None,
        polarity: Polarity = "like",
        ask: bool = False,
        *,
        reports_delivery: bool = True,
        **options: Unpack[ProposalOptions],
    ) -> Proposed:
        """Propose to save a value, or to `forget` one. Changes nothing. With `ask`, the next `turn` can answer."""
        options["message_id"] = id_or_new(options.get("message_id"))
        body = {"user_id": user_id, "value": value, "polarity": polarity, "ask": ask, **known(options, ProposalOptions)}
        body["reports_delivery"] = reports_delivery
        try:
            await self._outbox.send_for(user_id, waits=True)
            proposed = parse(Proposed, await self._connection.call("POST", "proposals", body))
        except (Unavailable, BadResponse, asyncio.CancelledError) as error:
            if ask and not isinstance(error, RateLimited):  # A question may be open that the user will never see.
                self._report_lost(user_id, options)
            raise
        return (
            replace(proposed, asks=True, _reports=self._reporters(user_id, options)) if proposed.bubbles else proposed
        )

    async def list_proposals(self, user_id: Id) -> list[Proposal]:
        """The proposals that wait for the user's answer."""
        answer = await self._connection.call("GET", "proposals", query={"user_id": user_id})
        return pick("results", list[Proposal], answer)

    async def edit_proposal(self, proposal_id: str | None, user_id: Id, **changes: Unpack[Changes]) -> Proposal:
        body = {"user_id": user_id, **known(changes, Changes)}
        return parse(Proposal, await self._connection.call("PATCH", f"proposals/{segment(proposal_id)}", body))

    async def confirm(
        self, proposal_id: str | None, user_id: Id, *, resolution: Resolution | None = None
    ) -> Confirmation:
        """Save a proposal that the user said yes to.

        Raises `Conflict` where a saved preference is in the way and there is no `resolution`.
        """
        route, body = f"proposals/{segment(proposal_id)}/confirm", {"user_id": user_id, "resolution": resolution}
        return parse(Confirmation, await self._connection.call("POST", route, body))

    async def decline(self, proposal_id: str | None, user_id: Id) -> str:
        """Discard a proposal that the user said no to. Returns an acknowledgement for the user."""
        route = f"proposals/{segment(proposal_id)}/decline"
        return pick("message", str, await self._connection.call("POST", route, {"user_id": user_id}))

    async def list_preferences(
        self, user_id: Id, *, category: str | None = None, page_size: int | None = None
    ) -> list[Preference]:
        """All of the user's saved preferences, across pages. `category` is a prefix, such as "travel"."""
        query = {"user_id": user_id, "category": category, "limit": page_size}
        preferences: list[Preference] = []
        while True:
            page = parse(PreferencePage, await self._connection.call("GET", "preferences", query=query))
            preferences += page.results
            if not page.next:
                return preferences
            # Only the cursor is taken: behind a proxy, the link may name a host that should not get the key.
            cursor = parse_qs(urlsplit(page.next).query).get("cursor", [None])[0]
            if cursor in (None, query.get("cursor")):
                raise BadResponse("The link to the next page leads no further.")
            query["cursor"] = cursor

    async def get_preference(self, preference_id: str, user_id: Id) -> Preference:
        """One saved preference, with its history."""
        route = f"preferences/{segment(preference_id)}"
        return parse(Preference, await self._connection.call("GET", route, query={"user_id": user_id}))

    async def edit_preference(
        self, preference_id: str, user_id: Id, *, resolution: Resolution | None = None, **changes: Unpack[Changes]
    ) -> Preference:
        """Change a saved preference. Raises `Conflict` as `confirm` does."""
        body = {"user_id": user_id, "resolution": resolution, **known(changes, Changes)}
        return parse(Preference, await self._connection.call("PATCH", f"preferences/{segment(preference_id)}", body))

    async def delete_preference(self, preference_id: str, user_id: Id) -> None:
        route = f"preferences/{segment(preference_id)}"
        await self._connection.call("DELETE", route, query={"user_id": user_id}, repeatable=False)

    async def recall(
        self, message: str, user_id: Id, *, recent_messages: Sequence[str] | None = None, dry_run: bool = False
    ) -> Recall:
        """Every need and style, the tastes that bear on a message, and a block of text about them for an LLM."""
        body = {
            "message": message,
            "user_id": user_id,
            "recent_messages": last_few(recent_messages),
            "dry_run": dry_run,
        }
        return parse(Recall, await self._connection.call("POST", "preferences/recall", body))

    async def export_preferences(self, user_id: Id) -> dict[str, Any]:
        """The user's preferences.json."""
        answer = await self._connection.call("GET", "preferences/export", query={"user_id": user_id})
        return parse(dict[str, Any], answer)

    async def import_preferences(
        self, file: Mapping[str, Any] | list[Any] | str | bytes, user_id: Id, *, dry_run: bool = False
    ) -> ImportResult:
        """Merges a preferences.json, as bytes, text or parsed. A mem0 export or a plain list becomes proposals."""
        query = {"user_id": user_id, "dry_run": "true" if dry_run else None}
        content = file.encode(errors="replace") if isinstance(file, str) else file
        body = content if isinstance(content, bytes) else encode(content)
        answer = await self._connection.call("POST", "preferences/import", body, query=query, repeatable=False)
        return parse(ImportResult, answer)

    async def get_user_data(self, user_id: Id) -> dict[str, Any]:
        """Everything that the service holds about the user."""
        return parse(dict[str, Any], await self._connection.call("GET", "user-data", query={"user_id": user_id}))

    async def erase_user_data(self, user_id: Id) -> bool:
        """Erase everything that the service holds about the user. False if it held nothing."""
        self._outbox.discard_for(user_id)
        answer = await self._connection.call("DELETE", "user-data", query={"user_id": user_id}, repeatable=False)
        return pick("erased", bool, answer)

    async def merge_users(self, from_: Id, into: Id) -> Merged:
        """Give everything about a guest to the user whom they turned out to be. It is safe to repeat."""
        await self._outbox.send_for(from_, waits=True)  # A late report would bring the guest's id back.
        return parse(Merged, await self._connection.call("POST", "users/merge", {"from": from_, "into": into}))

    async def create_memory_link(
        self, user_id: Id, *, locale: str | None = None, time_zone: str | None = None
    ) -> MemoryLink:
        """A link, good for 15 minutes, to the page where this user sees and manages what is remembered."""
        body = {"user_id": user_id, "locale": locale, "time_zone": time_zone}
        return parse(MemoryLink, await self._connection.call("POST", "memory-links", body))

    async def metrics(
        self, first_day: date | None = None, last_day: date | None = None, *, capability: str | None = None
    ) -> Metrics:
        """The metrics from the first day to the last, both included. By default, the last 30 days."""
        query = {"from": first_day, "to": last_day, "capability": capability}
        return parse(Metrics, await self._connection.call("GET", "metrics", query=query))

    async def prometheus(self) -> str:
        """The counters of the server that answers, in Prometheus's text format."""
        return await self._connection.read_text("prometheus")

    async def check_health(self) -> None:
        """Raises unless the service answers."""
        await self._connection.probe("/healthz")

    async def check_ready(self) -> None:
        """Raises unless its database answers too."""
        await self._connection.probe("/readyz")
