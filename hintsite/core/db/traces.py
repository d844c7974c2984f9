"""Removing the copies of deleted rows that SQLite leaves in its files.

The write-ahead log (the `-wal` file) keeps earlier versions of each page. And while `secure_delete` zeroes a deleted
row, it misses the odd copy that was left in a page's free space when the row moved to another page.
"""

import sqlite3
import time
from contextlib import closing
from pathlib import Path

from django.db import connection

RETRY_SECONDS = 1.0
SMALL_FILE_BYTES = 50_000_000  # Rewriting it takes about half a second, which writers can wait out.
_BUSY_SECONDS = 0.02
_PATIENT_SECONDS = 2.0


def empty_log() -> bool:
    """Move the log into the database file and truncate it. Returns False, at once, if someone else is using it."""
    if connection.vendor != "sqlite":
        return True
    name = connection.settings_dict["NAME"]
    try:
        if not Path(f"{name}-wal").stat().st_size:
            return True
        # TRUNCATE keeps writers out while it waits for readers, so this connection gives up almost at once.
        with closing(sqlite3.connect(name, timeout=_BUSY_SECONDS)) as database:
            database.execute("PRAGMA checkpoint_fullfsync=ON")
            _, pages, moved = database.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchone()
            return moved == pages and not database.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]
    except FileNotFoundError:
        return True
    except sqlite3.OperationalError:
        return False


def empty_log_patiently() -> None:
    """Empty the log, waiting for other requests to finish with it. A long reader is left to the server's chore."""
    deadline = time.monotonic() + _PATIENT_SECONDS
    while not empty_log() and time.monotonic() < deadline:
        time.sleep(_BUSY_SECONDS)


def empty_log_for_ever() -> None:
    """The server's chore. It covers every deletion, by any process, whenever the last reader leaves."""
    while connection.vendor == "sqlite":
        time.sleep(RETRY_SECONDS)
        empty_log()


def is_small_file() -> bool:
    """Whether the SQLite file can be rewritten without refusing any request."""
    return Path(connection.settings_dict["NAME"]).stat().st_size <= SMALL_FILE_BYTES


def rewrite_file() -> None:
    """Write the database file anew from its live rows. Writers wait meanwhile, and readers do not."""
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.execute("VACUUM")
        empty_log_patiently()
