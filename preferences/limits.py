"""How much one user may hold. A change is refused only if it adds to what is past a limit."""

import json
from collections.abc import Collection
from typing import Any

from hintsite.core.api.parsers import MAX_EXPORT_BYTES, MEBIBYTE
from hintsite.core.refusals import TooLarge
from preferences.models import Kind, Preference

MAX_SAVED = 10_000
MAX_NEEDS_OR_STYLES = 200  # Of each. All of them go into every prompt.
# These two make up an export, which must fit in a request to be imported again.
MAX_KEPT_BYTES = 5 * MEBIBYTE
MAX_SAVED_BYTES = MAX_EXPORT_BYTES - MAX_KEPT_BYTES
MAX_HISTORY_BYTES = 5 * MEBIBYTE
MAX_PENDING = 1000

_VALUE_BYTES = 32  # A JSON value costs memory and time, however short it is.
_LAYOUT_BYTES = 500  # The names, times and numbers that an export puts around a preference.


class Full(TooLarge):
    """A change would take a user past a limit."""

    def __init__(self, limit: str, remedy: str, *, chat_reply: str = "no_room") -> None:
        self.chat_reply = chat_reply  # The name of the line that says so in chat.
        super().__init__("user_id", f"A user may have {limit}, and this would pass that. Nothing changed. {remedy}")


def check_saved(before: Collection[Preference], after: Collection[Preference]) -> None:
    """Raise Full if going from `before` to `after` passes a limit on saved preferences."""
    if len(after) > max(MAX_SAVED, len(before)):
        raise Full(f"{MAX_SAVED:,} preferences", f"This user has {len(before):,}: delete some to make room.")
    for kind in (Kind.NEED, Kind.STYLE):
        had, has = (sum(one.kind == kind for one in saved) for saved in (before, after))
        if has > max(MAX_NEEDS_OR_STYLES, had):
            remedy = f"This user has {had:,} and would have {has:,}: delete some to make room."
            raise Full(f"{MAX_NEEDS_OR_STYLES} {kind}s", remedy, chat_reply=f"no_room_for_{kind}")
    if (size := sum(map(exported_size, after))) > MAX_SAVED_BYTES and size > sum(map(exported_size, before)):
        raise Full(f"{MAX_SAVED_BYTES // MEBIBYTE} MiB of preferences", "Delete some to make room.")
    if sum(one.history_size for one in after) > max(MAX_HISTORY_BYTES, sum(one.history_size for one in before)):
        raise Full(f"{MAX_HISTORY_BYTES // MEBIBYTE} MiB of history", "Deleting a preference deletes its history.")


def check_kept(size: int, *, before: int = 0) -> None:
    """Raise Full if the fields kept from imports would grow past their limit."""
    if size > max(MAX_KEPT_BYTES, before):
        limit = f"{MAX_KEPT_BYTES // MEBIBYTE} MiB of imported fields that are not preferences"
        raise Full(limit, "Take those out of the file.")


def exported_size(preference: Preference) -> int:
    """An upper bound on the bytes that a preference adds to an export, where most of its words stand twice."""
    words = (preference.category, preference.key, preference.value, preference.qualifier, preference.note)
    text = json.dumps([*words, preference.cue, *preference.sources])
    return _LAYOUT_BYTES + 2 * (len(text) + _VALUE_BYTES * len(preference.sources))


def kept_size(path: tuple[str, ...], value: Any) -> int:
    """The bytes that one kept field counts for against the limit."""
    return len(json.dumps([path, value])) + _VALUE_BYTES * _count_json_values(value)


def _count_json_values(value: Any) -> int:
    inner = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return 1 + sum(map(_count_json_values, inner))
