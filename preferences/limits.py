"""How much one user may hold. A change is refused only if it adds to what is past a limit."""

import json
from collections.abc import Collection
from typing import Any

from hintsite.core.api.parsers import MAX_EXPORT_BYTES, MEBIBYTE
from hintsite.core.refusals import TooLarge
from preferences.models import Preference

MAX_SAVED = 10_000
# These two make up an export, which must fit in a request to be imported again.
MAX_KEPT_BYTES = 5 * MEBIBYTE
MAX_SAVED_BYTES = MAX_EXPORT_BYTES - MAX_KEPT_BYTES
MAX_HISTORY_BYTES = 5 * MEBIBYTE
MAX_PENDING = 1000

_VALUE_BYTES = 32  # A JSON value costs memory and time, however short it is.
_LAYOUT_BYTES = 500  # The names, times and numbers that an export puts around a preference.


class Full(TooLarge):
    def __init__(self, limit: str, remedy: str) -> None:
        super().__init__("user_id", f"A user may have {limit}, and this would pass that. Nothing changed. {remedy}")


def check_saved(before: Collection[Preference], after: Collection[Preference]) -> None:
    if len(after) > max(MAX_SAVED, len(before)):
        raise Full(f"{MAX_SAVED:,} preferences", f"This user has {len(before):,}: delete some to make room.")
    if (size := sum(map(exported_size, after))) > MAX_SAVED_BYTES and size > sum(map(exported_size, before)):
        raise Full(f"{MAX_SAVED_BYTES // MEBIBYTE} MiB of preferences", "Delete some to make room.")
    if sum(one.history_size for one in after) > max(MAX_HISTORY_BYTES, sum(one.history_size for one in before)):
        raise Full(f"{MAX_HISTORY_BYTES // MEBIBYTE} MiB of history", "Deleting a preference deletes its history.")


def check_kept(size: int, *, before: int = 0) -> None:
    if size > max(MAX_KEPT_BYTES, before):
        limit = f"{MAX_KEPT_BYTES // MEBIBYTE} MiB of imported fields that are not preferences"
        raise Full(limit, "Take those out of the file.")


def exported_size(preference: Preference) -> int:
    """No less than it adds to an export, where most of its words stand twice."""
    words = (preference.category, preference.key, preference.value, preference.qualifier, preference.note)
    text = json.dumps([*words, preference.cue, *preference.sources])
    return _LAYOUT_BYTES + 2 * (len(text) + _VALUE_BYTES * len(preference.sources))


def kept_size(path: tuple[str, ...], value: Any) -> int:
    return len(json.dumps([path, value])) + _VALUE_BYTES * _values_in(value)


def _values_in(value: Any) -> int:
    inner = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return 1 + sum(map(_values_in, inner))
