"""Working in a SQLite database of one's own, with the real one out of reach."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.contrib.contenttypes.models import ContentType
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.utils import ConnectionHandler

from hintsite.core.db.snapshot import Snapshot
from hintsite.environment import sqlite_database


@contextmanager
def scratch_database(path: Path | str) -> Iterator[None]:
    """Inside, this thread's queries go to the database at `path`."""
    real = connections[DEFAULT_DB_ALIAS]
    connections[DEFAULT_DB_ALIAS] = ConnectionHandler({DEFAULT_DB_ALIAS: sqlite_database(path)})[DEFAULT_DB_ALIAS]
    try:
        forget_cached_rows()
        yield
    finally:
        connections[DEFAULT_DB_ALIAS].close()
        connections[DEFAULT_DB_ALIAS] = real
        forget_cached_rows()


def forget_cached_rows() -> None:
    Snapshot.expire_all()
    ContentType.objects.clear_cache()
