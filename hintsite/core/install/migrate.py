"""Bringing a database up to date, safely even when several processes start at once."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

import psycopg
from django.core.files import locks
from django.core.management import call_command
from django.db import connection

from hintsite.core.install.defaults import is_migrated, load_defaults

_ADVISORY_LOCK = int.from_bytes(b"hintsite")


def prepare_database() -> None:
    with one_process_at_a_time():
        if is_migrated():
            load_defaults()
        else:
            call_command("migrate", interactive=False, verbosity=0)


def one_process_at_a_time() -> AbstractContextManager[None]:
    if connection.vendor == "postgresql":
        return _advisory_lock()
    return file_lock(Path(f"{connection.settings_dict['NAME']}.lock"))


@contextmanager
def file_lock(path: Path) -> Iterator[None]:
    with path.open("ab") as handle:
        locks.lock(handle, locks.LOCK_EX)
        yield


@contextmanager
def _advisory_lock() -> Iterator[None]:
    # Held by a transaction on a connection of its own, since PgBouncer would lose a session's lock.
    with connection.wrap_database_errors, psycopg.connect(**connection.get_connection_params()) as holder:
        holder.execute("SELECT pg_advisory_xact_lock(%s)", [_ADVISORY_LOCK])
        yield
