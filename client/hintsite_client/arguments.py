"""What callers pass, and how it goes into a request."""

import json
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from typing import Any, Literal, NotRequired, TypedDict
from urllib.parse import quote
from uuid import UUID, uuid4

from hintsite_client.errors import Invalid

RECENT_MESSAGES_READ = 10

Id = str | int | UUID
Polarity = Literal["like", "avoid"]
Resolution = Literal["replace", "keep_both"]
EventType = Literal["used", "dismissed", "complained", "undelivered", "opted_out", "opted_in"]


class MessageContext(TypedDict, total=False):
    recent_messages: Sequence[str] | None
    attributes: Mapping[str, str | float | bool | None] | None
    locale: str | None
    sent_at: datetime | None  # When the user sent it. `turn` puts the time of the call if absent.
    question_id: str | None  # The question that it answers, as from a button.
    conversation_id: Id | None  # The thread.
    time_zone: str | None  # The user's, such as "America/Los_Angeles".
    private: bool | None  # Recall works, but nothing is hinted, asked or written.
    detect: bool | None  # False leaves noticing to your LLM.
    dry_run: bool | None


class MessageOptions(MessageContext, total=False):
    message_id: Id | None  # Unique per user. Made up if absent.
    is_group: bool | None
    connected_services: Mapping[str, bool] | None
    active_miniapp: str | None
    classification: Mapping[str, Any] | None


class Details(TypedDict, total=False):
    category: str
    key: str
    qualifier: str  # An empty one removes it.
    kind: Literal["taste", "need", "style"]
    note: str  # An empty one removes it.
    expires_at: datetime | str | None  # None removes it.


class Changes(Details, total=False):
    value: str
    polarity: Polarity


class ProposalOptions(Details, total=False):
    confidence: float
    replaces: str | None  # The id of a saved preference that it would take the place of.
    forget: str | None  # In place of a value: the id of one to ask to forget.
    time_zone: str | None
    private: bool | None
    locale: str | None  # The language to ask in, where the value does not show it. Pass `Turn.language`.
    message_id: Id | None  # Of the user's message. Made up if absent.
    conversation_id: Id | None
    is_group: bool | None
    dry_run: bool | None


class ThreadReport(TypedDict):
    user_id: Id
    what: Literal["asked", "missed"]
    at: datetime
    conversation_id: NotRequired[Id | None]
    question_id: NotRequired[str | None]


def id_or_new(given: Id | None) -> Id:
    """The given id, or a random one. It is chosen before the first try, so that every retry carries the same."""
    return uuid4().hex if given is None or given == "" else given


def message_body(message: str, user_id: Id, options: MessageOptions) -> dict[str, object]:
    """The request body for a message, with a message id made up if there is none."""
    body = {"message": message, "user_id": user_id, **known(options, MessageOptions)}
    body["message_id"] = id_or_new(options.get("message_id"))
    if "recent_messages" in options:
        body["recent_messages"] = last_few(options["recent_messages"])
    return body


def last_few(messages: Sequence[str] | None) -> object:
    """The latest messages, as many as the service reads. One string goes as it is, for the service to refuse."""
    return list(messages)[-RECENT_MESSAGES_READ:] if messages and not isinstance(messages, str) else messages


def known(options: Mapping[str, object], kind: type) -> Mapping[str, object]:
    """Return the options, or raise Invalid if one is not a field of this TypedDict.

    The service ignores unknown fields, so a misspelt `is_group` would pass unnoticed.
    """
    if unknown := options.keys() - kind.__annotations__.keys():
        raise Invalid("There is no such argument.", field=min(unknown))
    return options


def segment(object_id: Id | None) -> str:
    """Quote an id as one part of a path, so that it cannot name another route."""
    if object_id in (None, "", ".", ".."):
        raise Invalid("This is not an id. A dry run gives none.", field="id")
    return quote(str(object_id), safe="")


def encode(body: object) -> bytes:
    """The body as JSON bytes. Raises Invalid if it has no JSON form."""
    try:
        return json.dumps(body, allow_nan=False, default=_as_json).encode()
    except (TypeError, ValueError, OverflowError, RecursionError) as error:
        raise Invalid("An argument cannot be written as JSON.") from error


def _as_json(value: object) -> object:
    if isinstance(value, UUID):
        return str(value)
    if isinstance(value, datetime):
        return value.astimezone(UTC).isoformat()  # One with no zone is local time, as `datetime.now()` gives.
    if isinstance(value, Mapping):
        return dict(value)
    raise TypeError(f"{type(value).__name__} has no JSON form")
