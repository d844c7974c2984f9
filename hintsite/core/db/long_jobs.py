"""Reading and writing many rows without making other users wait."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain, islice
from typing import Any

from django.db import connection, transaction

BATCH = 500
SLOW_STATEMENT_SECONDS = 60.0  # For one over all of a user's rows, once the database has been seen to answer.


@contextmanager
def consistent_read() -> Iterator[None]:
    """Every query sees the database as the first one did, and no writer waits."""
    if connection.in_atomic_block:  # The caller's transaction decides what is seen.
        yield
    elif connection.vendor == "postgresql":
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            yield
    else:
        with connection.cursor() as cursor:
            cursor.execute("BEGIN DEFERRED")  # `atomic` would take the write lock.
            try:
                yield
            finally:
                connection.rollback()


def insert_rows(table: str, columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """Values go in as they are, so the ORM's work on them can be done before a lock is taken.

    Not `executemany`: on SQLite that waits for the interpreter after every row, if another thread is busy.
    """
    names, marks = ", ".join(map(connection.ops.quote_name, columns)), f"({', '.join(['%s'] * len(columns))})"
    remaining = iter(rows)
    with connection.cursor() as cursor:
        while batch := list(islice(remaining, BATCH)):
            cursor.execute(f"INSERT INTO {table} ({names}) VALUES {', '.join([marks] * len(batch))}", [*chain(*batch)])
