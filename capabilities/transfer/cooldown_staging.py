"""Saving imported cooldowns while the service is live.

A batch first goes into a temporary table, which locks nothing. One short transaction then applies it.
"""

import json
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import Any
from uuid import uuid4

from django.db import connection, transaction

from capabilities.transfer.cooldowns import LastShown
from hintsite.core.db.long_jobs import insert_rows

ROWS_AT_ONCE = 50_000

_COLUMNS = ("id", "external_id", "capability", "last_shown_at", "recent_showings")
_CREATE = """
    CREATE TEMPORARY TABLE staged_cooldowns AS
    SELECT id, CAST('' AS text) AS external_id, capability, last_shown_at, recent_showings
    FROM capability_hint_cooldowns WHERE false
"""
_DROP_THOSE_UP_TO_DATE = """
    DELETE FROM staged_cooldowns AS staged WHERE EXISTS (
        SELECT 1 FROM core_chatuser AS owner JOIN capability_hint_cooldowns AS saved ON saved.user_id = owner.id
        WHERE owner.external_id = staged.external_id AND owner.playground = false
            AND saved.capability = staged.capability AND saved.last_shown_at >= staged.last_shown_at
    )
"""
# The update changes no row, yet locks each. SQLite needs a WHERE before ON CONFLICT.
_CREATE_OR_LOCK_USERS = """
    INSERT INTO core_chatuser (external_id, playground, opted_out)
    SELECT DISTINCT external_id, false, false FROM staged_cooldowns WHERE true ORDER BY external_id
    ON CONFLICT (external_id, playground) DO UPDATE SET opted_out = false WHERE false
"""
# As `Cooldown.start`, for every row at once.
_START_COOLDOWNS = """
    INSERT INTO capability_hint_cooldowns AS saved
        (id, user_id, capability, last_shown_at, recent_showings, times_shown, times_held_out, exposed)
    SELECT staged.id, owner.id, capability, last_shown_at, recent_showings, 1, 0, true
    FROM staged_cooldowns AS staged CROSS JOIN core_chatuser AS owner
    WHERE owner.external_id = staged.external_id AND owner.playground = false
    ON CONFLICT (user_id, capability) DO UPDATE
    SET last_shown_at = excluded.last_shown_at, recent_showings = {both},
        times_shown = saved.times_shown + 1, exposed = true
    WHERE saved.last_shown_at IS NULL OR saved.last_shown_at < excluded.last_shown_at
"""
_BOTH_SHOWINGS = {
    "postgresql": "saved.recent_showings || excluded.recent_showings",
    "sqlite": "json_insert(saved.recent_showings, '$[#]', json(trim(excluded.recent_showings, '[]')))",
}


def import_cooldowns(last_shown: LastShown) -> int:
    """Save the cooldowns, and return how many changed.

    A showing that is already recorded wins unless it is earlier, so running an interrupted import again finishes it.
    """
    batch: LastShown = {}
    changed = rows = 0
    for user_id in sorted(last_shown):
        if rows >= ROWS_AT_ONCE:
            changed += _save_batch(batch)
            batch, rows = {}, 0
        batch[user_id] = last_shown[user_id]
        rows += len(last_shown[user_id])
    return changed + _save_batch(batch)


def _save_batch(last_shown: LastShown) -> int:
    """Apply one batch, creating users as needed. Returns how many cooldowns changed."""
    with _staged(last_shown), transaction.atomic(), connection.cursor() as cursor:
        cursor.execute(_CREATE_OR_LOCK_USERS)
        cursor.execute(_START_COOLDOWNS.format(both=_BOTH_SHOWINGS[connection.vendor]))
        return int(cursor.rowcount)


@contextmanager
def _staged(last_shown: LastShown) -> Iterator[None]:
    """Hold the cooldowns that are newer than the saved ones in a temporary table, for the length of the block."""
    # PgBouncer keeps a temporary table only within a transaction. On SQLite, one would take the write lock.
    with transaction.atomic() if connection.vendor == "postgresql" else nullcontext(), connection.cursor() as cursor:
        cursor.execute(_CREATE)
        insert_rows("staged_cooldowns", _COLUMNS, _staging_rows(last_shown))
        cursor.execute("ANALYZE staged_cooldowns")
        cursor.execute(_DROP_THOSE_UP_TO_DATE)
        yield
        cursor.execute("DROP TABLE staged_cooldowns")


def _staging_rows(last_shown: LastShown) -> Iterator[tuple[Any, ...]]:
    """The rows for the temporary table.

    Users and ids both ascend, so that each index is written from end to end and not at random.
    """
    ids = iter(sorted(uuid4().hex for seen in last_shown.values() for _ in seen))
    as_stored = connection.ops.adapt_datetimefield_value
    for user_id, seen in sorted(last_shown.items()):
        for capability, shown_at in sorted(seen.items()):
            yield next(ids), user_id, capability, as_stored(shown_at), json.dumps([shown_at.timestamp()])
