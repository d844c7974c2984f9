"""Emptying SQLite's write-ahead log (the `-wal` file), which keeps earlier copies of deleted rows."""

import sqlite3
import time
from contextlib import closing, suppress
from pathlib import Path

from django.db import connection

RETRY_SECONDS = 1.0
_BUSY_SECONDS = 0.02


def empty_log() -> None:
    """Move the log into the database file and truncate it. While someone reads from it, leave it to a later call."""
    if connection.vendor != "sqlite":
        return
    name = connection.settings_dict["NAME"]
    with suppress(FileNotFoundError, sqlite3.OperationalError):
        if Path(f"{name}-wal").stat().st_size:
            # TRUNCATE keeps writers out while it waits for readers, so this connection gives up almost at once.
            with closing(sqlite3.connect(name, timeout=_BUSY_SECONDS)) as database:
                database.execute("PRAGMA checkpoint_fullfsync=ON")
                _, pages, moved = database.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchone()
                if moved == pages:
                    database.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def empty_log_for_ever() -> None:
    """The server's chore. It covers every deletion, by any process, whenever the last reader leaves."""
    while connection.vendor == "sqlite":
        time.sleep(RETRY_SECONDS)
        empty_log()
