"""Reading a chat log. Every line is checked before any is played."""

import json
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from django.utils import timezone
from rest_framework.exceptions import ValidationError

from capabilities.api import EventInput
from capabilities.models import Hint, Kind
from hintsite.core.api.errors import first_problem
from hintsite.core.refusals import Refusal
from hintsite.files import FileError, Row, column_name, decode, parse_bool, parse_time, read_chat, read_rows
from hintsite.files.strict_json import JSON_START
from hintsite.turns.serializers import MessageInput

Fields = dict[str, Any]

_JSON_CELLS = {
    "connected_services": '{"calendar": true}',
    "classification": '{"intent": "urgent"}',
    "recent_messages": '["hello"]',
    "attributes": '{"plan": "pro"}',
}
_TIME_NAMES = ("at", "timestamp", "created_at")
_SERVICE_COLUMN = "connected_services_"
_NEED_NO_CAPABILITY = (Kind.UNDELIVERED, Kind.OPTED_OUT, Kind.OPTED_IN)


@dataclass(frozen=True)
class LogLine:
    line: int
    at: datetime
    values: Fields

    @property
    def is_event(self) -> bool:
        return "type" in self.values


def read_log(data: bytes, hints: Collection[Hint]) -> list[LogLine]:
    """Read and check a chat log, and sort it by time. Lines with the same time keep their order."""
    chat = read_chat(data)
    rows = list(read_rows(data, required=["at", "user_id"])) if chat is None else _with_users_and_times(chat)
    if not rows:
        raise FileError("the log has no messages or events")
    # A table cannot tell an empty message from none, so there a blank cell is a message.
    blanks_are_messages = not JSON_START.match(decode(data)) and any("message" in row.fields for row in rows)
    defaults, slugs = {"message": ""} if blanks_are_messages else {}, {hint.slug for hint in hints}
    # A column's name has lost its spelling, so the audiences say which attribute it is.
    attributes = {
        name: column_name(f"attributes.{name}") for hint in hints if not hint.faults() for name in hint.audience
    }
    entries = [_parse_line(row, slugs, defaults, attributes) for row in rows]
    return sorted(entries, key=lambda entry: entry.at)


def _with_users_and_times(rows: list[Row]) -> list[Row]:
    """A `role` and `content` log may have neither. It is then one user's, at a message a minute until now."""
    time_name = next((name for name in _TIME_NAMES if any(name in row.fields for row in rows)), None)
    now, has_users = timezone.now(), any("user_id" in row.fields for row in rows)
    for minutes_ago, row in enumerate(reversed(rows)):
        if not has_users:
            row.fields["user_id"] = "conversation-1"
        if not time_name:
            row.fields["at"] = (now - timedelta(minutes=minutes_ago)).isoformat()
        elif time_name in row.fields:
            row.fields["at"] = row.fields[time_name]
    return rows


def _parse_line(row: Row, capabilities: Collection[str], defaults: Fields, attributes: dict[str, str]) -> LogLine:
    """Validate one row as a message or an event. Raises FileError with its line number."""
    try:
        at, kind = _parse_at(row.fields), str(row.fields.get("type", "")).strip().lower()
        if kind not in ("", "message"):
            return LogLine(row.line, at, _parse_event(row.fields | {"type": kind}, capabilities))
        if "message" not in row.fields and "capability" in row.fields:
            raise Refusal("type", "An event needs a type.")
        return LogLine(row.line, at, MessageInput.parse(_nested(defaults | row.fields, attributes)))
    except ValidationError as error:
        raise FileError(str(Refusal(*first_problem(error.detail))), row.line) from None
    except Refusal as refusal:
        raise FileError(str(refusal), row.line) from None


def _parse_at(fields: Fields) -> datetime:
    if "at" not in fields:
        raise Refusal("at", "Each line needs a time.")
    try:
        return parse_time(fields["at"], zone=timezone.get_default_timezone())
    except ValueError as cause:
        raise Refusal("at", str(cause)) from None


def _parse_event(fields: Fields, capabilities: Collection[str]) -> Fields:
    """Validate an event. Its `hint_id` is dropped, since a replayed hint gets a new id."""
    values = EventInput.parse(fields)
    needed = "message_id" if values["type"] == Kind.UNDELIVERED else "capability"
    if values.pop("hint_id", "") and not values.get(needed) and values["type"] not in (Kind.OPTED_OUT, Kind.OPTED_IN):
        raise Refusal("hint_id", f"A replayed hint gets a new id. Give {needed} instead.")
    values["capability"] = values.get("capability", "").strip()
    if values["type"] not in _NEED_NO_CAPABILITY and values["capability"] not in capabilities:
        raise Refusal("capability", f"No hint has the slug {values['capability']!r}.")
    return values


def _nested(fields: Fields, attributes: dict[str, str]) -> Fields:
    """Rebuild a message's nested fields from a table's flat row.

    A table holds a nested field as JSON in one cell, or spread over columns such as connected_services.gmail.
    """
    nested = fields | {name: _parse_json_cell(name, fields[name]) for name in _JSON_CELLS if name in fields}
    nested |= {
        name: _parse_flag(name, fields[name]) for name in ("is_group", "private", "detect", "dry_run") if name in fields
    }
    if intent := fields.get("classification_intent") or fields.get("intent"):
        nested["classification"] = nested.get("classification") or {"intent": intent}
    if columns := [name for name in fields if name.startswith(_SERVICE_COLUMN)]:
        services = {name.removeprefix(_SERVICE_COLUMN): _parse_flag(name, fields[name]) for name in columns}
        nested["connected_services"] = nested.get("connected_services") or services
    if spread := {name: fields[column] for name, column in attributes.items() if column in fields}:
        nested["attributes"] = nested.get("attributes") or spread
    return nested


def _parse_json_cell(name: str, value: object) -> object:
    if not isinstance(value, str):
        return value
    try:
        return json.loads(value.strip() or "null")
    except (ValueError, RecursionError):
        raise Refusal(name, f"This must be JSON, such as {_JSON_CELLS[name]}.") from None


def _parse_flag(name: str, value: object) -> bool | None:
    try:
        return parse_bool(value) if str(value).strip() else None
    except ValueError as cause:
        raise Refusal(name, str(cause)) from None
