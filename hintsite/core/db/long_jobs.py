"""Reading and writing many rows without making other users wait."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from itertools import chain, islice
from typing import Any

from django.db import connection, transaction

from hintsite.core.db import outage

BATCH = 500
# A statement over all of a user's rows may be slow, once the database has answered. It waits no longer for a lock.
_STATEMENT_SECONDS = 30.0
_LIMIT_WAITS = f"SET LOCAL lock_timeout = '{outage.PATIENCE_SECONDS}s'"


@contextmanager
def consistent_read() -> Iterator[None]:
    """Every query sees the database as the first one did, and no writer waits."""
    with ExitStack() as stack:
        if not connection.in_atomic_block:  # Or else the caller's transaction decides what is seen.
            cursor = stack.enter_context(connection.cursor())
            if connection.vendor == "postgresql":
                stack.enter_context(transaction.atomic())
                cursor.execute(f"SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY; {_LIMIT_WAITS}")
            else:
                cursor.execute("BEGIN DEFERRED")  # `atomic` would take the write lock.
                stack.callback(connection.rollback)
        with outage.waiting(_STATEMENT_SECONDS):
            yield


@contextmanager
def large_write() -> Iterator[None]:
    """For a caller that holds the user's lock."""
    if connection.vendor != "postgresql":
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute(_LIMIT_WAITS)
    with outage.waiting(_STATEMENT_SECONDS):
        yield
        connection.check_constraints()  # Now, since the commit gets no more time than any other.


def insert_rows(table: str, columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """Values go in as they are, so the ORM's work on them can be done before a lock is taken.

    Not `executemany`: on SQLite that waits for the interpreter after every row, if another thread is busy.
    """
    names, marks = ", ".join(map(connection.ops.quote_name, columns)), f"({', '.join(['%s'] * len(columns))})"
    remaining = iter(rows)
    with connection.cursor() as cursor:
        while batch := list(islice(remaining, BATCH)):
            cursor.execute(f"INSERT INTO {table} ({names}) VALUES {', '.join([marks] * len(batch))}", [*chain(*batch)])
