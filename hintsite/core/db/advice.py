"""Turning database errors that an operator can fix into one-line command errors, with advice."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from typing import cast

from django.core.management.base import CommandError
from django.db import DatabaseError, OperationalError, connection
from psycopg import errors

from hintsite.core.db import outage

_REMEDIES: dict[type, str] = {
    errors.DuplicateTable: "Rename that table, or give Hintsite a database of its own.",
    errors.InsufficientPrivilege: "The role in DATABASE_URL must own Hintsite's tables, and be able to create more.",
    errors.InvalidSchemaName: "Create the schema that the role's search_path names.",
    # Only a damaged file raises this class itself.
    sqlite3.DatabaseError: "Move hintsite.sqlite3 out of HINTSITE_DATA_DIR, and restore a backup.",
}


@contextmanager
def database_errors_in_one_line() -> Iterator[None]:
    try:
        yield
    except OperationalError as error:
        advice = "Check DATABASE_URL" if connection.vendor == "postgresql" else "Check HINTSITE_DATA_DIR"
        if "unsupported startup parameter" in str(error):
            advice = "A pooler takes no assume_role or options: remove that from DATABASE_URL, or connect directly"
        raise CommandError(f"The database is away or busy: {outage.cause(error).rstrip('.')}. {advice}.") from None
    except DatabaseError as error:
        # A failure to make Django's own first table comes wrapped in another error.
        for one in (error.__cause__, error.__context__ and error.__context__.__cause__):
            if remedy := _REMEDIES.get(type(one)):
                raise CommandError(f"The database refused: {outage.cause(cast(Exception, one))}. {remedy}") from None
        raise
