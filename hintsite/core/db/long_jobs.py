"""Reading and writing many rows without making other users wait."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from itertools import chain, islice
from typing import Any

from django.db import connection, transaction

from hintsite.core.db import outage

BATCH = 500
PAUSE_SECONDS = 0.1  # Between the transactions of one job, so that those who wait for its lock get their turn.
# A query over all of a user's rows may run this long, but waits for a lock only as long as any other.
_STATEMENT_SECONDS = 30.0
_LIMIT_WAITS = f"SET LOCAL lock_timeout = '{outage.TIMEOUT_SECONDS}s'"


@contextmanager
def consistent_read() -> Iterator[None]:
    """Run the block's queries against one unchanging view of the database, without blocking writers."""
    with ExitStack() as stack:
        if not connection.in_atomic_block:  # Or else the caller's transaction decides what is seen.
            cursor = stack.enter_context(connection.cursor())
            if connection.vendor == "postgresql":
                stack.enter_context(transaction.atomic())
                cursor.execute(f"SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY; {_LIMIT_WAITS}")
            else:
                cursor.execute("BEGIN DEFERRED")  # `atomic` would take the write lock.
                stack.callback(connection.rollback)
        with outage.statement_timeout(_STATEMENT_SECONDS):
            yield


@contextmanager
def large_write() -> Iterator[None]:
    """Give the block's queries a longer timeout. The caller must hold the user's lock."""
    if connection.vendor != "postgresql":
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute(_LIMIT_WAITS)
    with outage.statement_timeout(_STATEMENT_SECONDS):
        yield
        connection.check_constraints()  # Now, since the commit gets no more time than any other.


def insert_rows(table: str, columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """Insert rows whose values are already in database form, so that the ORM's work is not done under a lock.

    Not `executemany`: on SQLite that waits for the interpreter after every row, if another thread is busy.
    """
    names, marks = ", ".join(map(connection.ops.quote_name, columns)), f"({', '.join(['%s'] * len(columns))})"
    remaining = iter(rows)
    with connection.cursor() as cursor:
        while batch := list(islice(remaining, BATCH)):
            cursor.execute(f"INSERT INTO {table} ({names}) VALUES {', '.join([marks] * len(batch))}", [*chain(*batch)])
