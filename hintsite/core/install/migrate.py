"""Bringing a database up to date, safely even when several processes start at once."""

import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar
from pathlib import Path
from typing import cast

from django.core.files import locks
from django.core.management import CommandError, call_command
from django.db import connection, transaction
from django.db.backends.sqlite3.base import DatabaseWrapper as SQLiteConnection
from django.db.migrations.recorder import MigrationRecorder

from hintsite import __version__
from hintsite.core.db.postgresql.grants import close_to_public_roles
from hintsite.core.install.defaults import is_migrated, load_defaults

_ADVISORY_LOCK = int.from_bytes(b"hintsite")
_is_migrating = ContextVar("is_migrating", default=False)


def prepare_database() -> None:
    """Bring the tables and the shipped defaults up to date, as `serve` does."""
    with migrating():
        if is_migrated():
            load_defaults()
        else:
            call_command("migrate", interactive=False, verbosity=0)


def require_current_database() -> None:
    """Set up a new database, and refuse an outdated one: servers of the older version may still be using it."""
    with migrating():
        if is_new():
            prepare_database()
        elif not is_migrated():
            raise CommandError(
                f"This database is from a version before Hintsite {__version__}, and was left as it is. "
                "To upgrade it, back it up, stop its servers and run `hintsite migrate`."
            )


def is_new() -> bool:
    """Whether Hintsite was never set up in this database, which may hold other tables."""
    return ("core", "0001_initial") not in MigrationRecorder(connection).applied_migrations()


@contextmanager
def migrating() -> Iterator[None]:
    """Hold the lock that lets one process at a time migrate.

    On PostgreSQL this is one transaction, so Supabase's public roles lose access to a table before anyone can see it.
    """
    if _is_migrating.get():
        yield
        return
    outer = _is_migrating.set(True)
    try:
        with one_process_at_a_time():
            yield
            if connection.vendor == "postgresql":
                close_to_public_roles()
    finally:
        _is_migrating.reset(outer)


def one_process_at_a_time() -> AbstractContextManager[None]:
    """A lock shared by every process on this database."""
    if connection.vendor == "postgresql":
        return _advisory_lock()
    if cast(SQLiteConnection, connection).is_in_memory_db():  # No other process can reach it.
        return nullcontext()
    return file_lock(Path(f"{connection.settings_dict['NAME']}.lock"))


@contextmanager
def file_lock(path: Path) -> Iterator[None]:
    with path.open("ab") as handle:
        locks.lock(handle, locks.LOCK_EX)
        yield


@contextmanager
def _advisory_lock() -> Iterator[None]:
    """Wait for PostgreSQL's advisory lock, and hold it in a transaction for the length of the block.

    PgBouncer would lose a session's lock, and may have just one connection: whoever waits must not hold it.
    """
    while True:
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SELECT pg_try_advisory_xact_lock(%s)", [_ADVISORY_LOCK])
            if cursor.fetchone()[0]:
                yield
                return
        time.sleep(0.2)
