"""Whether users' rows could be written now: the database answers, is not read-only or locked, and has room."""

from contextlib import suppress

from django.apps import apps
from django.db import connection, transaction
from psycopg.errors import ConfigurationLimitExceeded

# Fails on a full disk, since it spills to a temporary file. An INSERT might fit in a page that the table already has.
_NEED_ROOM = "SET LOCAL work_mem = '64kB'; SELECT count(*) FROM generate_series(1, 5000)"
_MORE_THAN_A_TURN_WRITES = 64 * 1024


def check_writable() -> None:
    """Try a write that leaves the data as it was, and raise a database error if it fails."""
    if connection.vendor == "sqlite":
        with transaction.atomic(), connection.cursor() as cursor:  # Committed, since only that reaches the disk.
            cursor.execute("INSERT INTO core_milestone (id, name) VALUES (0, zeroblob(%s))", [_MORE_THAN_A_TURN_WRITES])
            cursor.execute("DELETE FROM core_milestone WHERE id = 0")
        return
    users = apps.get_model("core", "ChatUser")._meta
    others = [apps.get_model("core", "Receipt"), *(relation.related_model for relation in users.related_objects)]
    tables = ", ".join([users.db_table, *(model._meta.db_table for model in others)])
    write = f"LOCK TABLE {tables} IN ROW EXCLUSIVE MODE; DELETE FROM {users.db_table} WHERE false"
    # Sent as one, they are one transaction. An operator's temp_file_limit says nothing of the disk.
    with connection.cursor() as cursor, connection.wrap_database_errors, suppress(ConfigurationLimitExceeded):
        cursor.cursor.execute(f"{write}; {_NEED_ROOM}")
