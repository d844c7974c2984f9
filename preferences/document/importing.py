"""An import is worked out with no lock. The lock is held only to see that nothing has changed since, and to write."""

from typing import Any

from django.db import connection
from django.utils import timezone

from hintsite.core.db import outage
from hintsite.core.db.locking import locked_user
from hintsite.core.db.long_jobs import consistent_read, insert_rows, large_write
from hintsite.core.models import ChatUser, UserKey
from hintsite.core.refusals import Refusal
from preferences.document import mirror
from preferences.document.holdings import Holdings, kept_pairs
from preferences.document.merge import ImportReport, Merge, merge
from preferences.document.moving_in import memories_in, move_in
from preferences.document.parser import ParsedFile, parse_file
from preferences.models import KeptFields, Preference
from preferences.saved.save import forget_ended, overwrite

TRIES = 10

_FIELDS = [field for field in Preference._meta.concrete_fields if field.name not in ("id", "user")]
_JOIN = {"sqlite": "group_concat", "postgresql": "string_agg"}
# As one text, since fetching thousands of rows would hold the lock for much longer.
_ALL_SAVED = """
    SELECT {join}(line, '|') FROM (
        SELECT id || '|' || category || '|' || "key" || '|' || value || '|' || polarity || '|' || qualifier || '|'
            || kind || '|' || note || '|' || coalesce(CAST(ends_at AS text), '') AS line
        FROM preferences_preference WHERE user_id = %s ORDER BY id
    ) AS saved
"""
_NOTHING_HELD = (None, "[]")


class KeptChanging(Refusal):
    status = 503
    code = "unavailable"


def import_bytes(owner: UserKey, data: bytes, *, dry_run: bool) -> dict[str, Any]:
    """Import a preferences.json, or else another assistant's memories as proposals. Returns the report."""
    if (memories := memories_in(data, owner.external_id)) is not None:
        return move_in(owner, memories, data, dry_run=dry_run) | {"dry_run": dry_run}
    return import_file(owner, parse_file(data, timezone.now()), dry_run=dry_run).as_json() | {"dry_run": dry_run}


def import_file(owner: UserKey, parsed: ParsedFile, *, dry_run: bool = False) -> ImportReport:
    """Merge a parsed file into the user's preferences, starting again if they change meanwhile."""
    for _ in range(TRIES):
        with outage.guard(), consistent_read():
            held = Holdings.read(ChatUser.find(owner))
            seen = _state_of(held.user) if held.user else _NOTHING_HELD
        merged = merge(held, parsed)
        if dry_run or _write_if_unchanged(owner, merged, seen):
            return merged.report
    raise KeptChanging(None, "This user's preferences kept changing, so nothing was imported. Try again.")


def _write_if_unchanged(owner: UserKey, merged: Merge, seen: object) -> bool:
    """Lock the user and save the merge, unless their state is no longer `seen`. Returns whether it saved."""
    rows = _as_rows([one.preference for one in merged.additions if not one.replaces])
    with locked_user(owner) as user, large_write():
        if _state_of(user) != seen:
            return False
        forget_ended(user, now := timezone.now())
        for need, tastes in merged.additions:
            if tastes:
                overwrite(tastes, need, now)
        columns = ["user_id", *(field.column for field in _FIELDS)]
        insert_rows(Preference._meta.db_table, columns, ([user.pk, *row] for row in rows))
        if merged.kept_pairs:
            KeptFields(user=user, pairs=merged.kept_pairs).save()
        if rows or merged.kept_pairs:
            mirror.update_after_commit(user)
    return True


def _as_rows(preferences: list[Preference]) -> list[list[Any]]:
    """The preferences as database values, for a bulk insert."""
    return [
        [field.get_db_prep_save(getattr(one, field.attname), connection) for field in _FIELDS] for one in preferences
    ]


def _state_of(user: ChatUser) -> tuple[str | None, str]:
    """The user's preferences and kept fields as two texts, to compare for changes."""
    with connection.cursor() as cursor:
        cursor.execute(_ALL_SAVED.format(join=_JOIN[connection.vendor]), [user.pk])
        return cursor.fetchone()[0], kept_pairs(user)
