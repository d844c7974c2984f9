"""Collects SQL statements and sends them to the database in one round trip."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import partial
from typing import Any, NamedTuple

from django.db import connection


class Statement(NamedTuple):
    sql: str
    params: Sequence[Any]
    take_rows: Callable[[list[tuple[Any, ...]]], None] | None = None


_held: ContextVar[list[Statement] | None] = ContextVar("held", default=None)


@contextmanager
def together() -> Iterator[None]:
    """Hold back added statements until `send`, any other query or the end of the block. Their order is kept."""
    held: list[Statement] = []
    outer = _held.set(held)
    try:
        with connection.execute_wrapper(partial(_send_first, held)):
            yield
            _send(held)
    finally:
        _held.reset(outer)


def add(statement: Statement) -> None:
    """Add a statement to the batch. Outside `together`, run it at once."""
    if (held := _held.get()) is None:
        _send([statement])
    else:
        held.append(statement)


def send() -> None:
    _send(_held.get() or [])


def _send_first(held: list[Statement], execute: Callable[..., Any], *query: Any) -> Any:
    _send(held)
    return execute(*query)


def _send(held: list[Statement]) -> None:
    if not held:
        return
    statements = held.copy()
    held.clear()
    with connection.cursor() as cursor:
        # SQLite takes one statement at a time, and is no distance away.
        as_one = cursor.db.vendor == "postgresql"
        if as_one:
            cursor.execute(";".join(one.sql for one in statements), [p for one in statements for p in one.params])
        for sql, params, take_rows in statements:
            if not as_one:
                cursor.execute(sql, params)
            if take_rows:
                take_rows(cursor.fetchall())
            if as_one:
                cursor.nextset()
