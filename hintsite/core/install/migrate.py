"""Bringing a database up to date, safely even when several processes start at once."""

import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar
from pathlib import Path
from typing import cast

from django.core.files import locks
from django.core.management import call_command
from django.db import connection, transaction
from django.db.backends.sqlite3.base import DatabaseWrapper as SQLiteConnection

from hintsite.core.db.postgresql.grants import close_to_public_roles
from hintsite.core.install.defaults import is_migrated, load_defaults

_ADVISORY_LOCK = int.from_bytes(b"hintsite")
_is_migrating = ContextVar("is_migrating", default=False)


def prepare_database() -> None:
    with migrating():
        if is_migrated():
            load_defaults()
        else:
            call_command("migrate", interactive=False, verbosity=0)


@contextmanager
def migrating() -> Iterator[None]:
    """On PostgreSQL this is one transaction, so no table is ever seen with the grants that it was born with."""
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
    """PgBouncer would lose a session's lock, and may have just one connection: whoever waits must not hold it."""
    while True:
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SELECT pg_try_advisory_xact_lock(%s)", [_ADVISORY_LOCK])
            if cursor.fetchone()[0]:
                yield
                return
        time.sleep(0.2)
