"""Waiting fairly for SQLite's one write lock.

SQLite sleeps ever longer between tries, so under load newcomers overtake a waiting writer until it gives up.
Our connections give up after 20 ms instead, and we try again: the longer a writer has waited, the sooner.
"""

import sqlite3
from collections.abc import Callable
from time import monotonic, sleep
from typing import Any

from django.db import OperationalError
from django.db.backends.base.base import BaseDatabaseWrapper

from hintsite.core.db import outage

API_SECONDS = 1.5
OTHER_SECONDS = 5.0
_FIRST_PAUSE, _PAUSES_FOR = 0.08, 0.6  # Seconds. The pause between tries shrinks to nothing in that time.


def install(connection: BaseDatabaseWrapper, **_: object) -> None:
    """Add the retries to a new SQLite connection."""
    if connection.vendor == "sqlite" and _retry_while_busy not in connection.execute_wrappers:
        connection.execute_wrappers.insert(0, _retry_while_busy)


def _retry_while_busy(execute: Callable[..., Any], sql: str, params: Any, many: bool, context: dict[str, Any]) -> Any:
    """Retry a statement that found the database locked. That is safe only for BEGIN, or outside a transaction."""
    if many or context["connection"].connection.in_transaction:
        return execute(sql, params, many, context)
    started = monotonic()
    deadline = started + max(API_SECONDS, outage.current_timeout() or OTHER_SECONDS)
    while True:
        try:
            return execute(sql, params, many, context)
        except OperationalError as error:
            is_busy = getattr(error.__cause__, "sqlite_errorcode", 0) & 0xFF == sqlite3.SQLITE_BUSY
            if not is_busy or monotonic() > deadline:
                raise
        sleep(_FIRST_PAUSE * max(1 - (monotonic() - started) / _PAUSES_FOR, 0))
