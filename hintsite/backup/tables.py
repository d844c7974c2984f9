"""Moving whole tables between the database and a backup's lines, a batch at a time."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import Any

from django.apps.registry import Apps
from django.core.management.color import no_style
from django.db import connection, connections
from django.db.models import AutoField, Field, Model

from hintsite.core.db.long_jobs import BATCH, insert_rows

Models = Sequence[type[Model]]


def models_of(apps: Apps) -> Models:
    """Every model with a table of its own, so that a new one needs no mention here."""
    return [model for model in apps.get_models(include_auto_created=True) if model._meta.can_migrate(connection)]


def batches(model: type[Model], *columns: str) -> Iterator[list[Any]]:
    """Yield a table's rows in batches, each row starting with its primary key.

    `iterator()` would load them all, as PgBouncer rules out its cursor.
    """
    rest = rows = model._base_manager.order_by("pk").values_list("pk", *columns)
    while batch := list(rest[:BATCH]):
        yield batch
        rest = rows.filter(pk__gt=batch[-1][0])


def dump(models: Models) -> Iterator[Any]:
    """Yield the lines of a backup: each table's heading, and then its rows."""
    for model in models:
        fields = [field.attname for field in model._meta.concrete_fields]
        yield {"model": model._meta.label_lower, "fields": fields, "last_id": _last_id(model)}
        if model._meta.app_label != "sessions":  # They would let whoever reads the file log in.
            yield from (row[1:] for batch in batches(model, *fields) for row in batch)


def load(models: Models, lines: Iterable[Any]) -> None:
    """Replace the models' rows with those in a backup's lines, in the caller's transaction."""
    due = {model._meta.label_lower: model for model in models}
    names = [model._meta.db_table for model in models]
    connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), names))
    for heading, rows in _split_into_tables(lines):
        if model := due.pop(heading["model"], None):
            by_name = {field.attname: field for field in model._meta.concrete_fields}
            fields = [by_name[name] for name in heading["fields"]]
            insert_rows(model._meta.db_table, [str(field.column) for field in fields], _database_values(fields, rows))
            if heading["last_id"] > _last_id(model):
                _set_last_id(model, heading["last_id"])
    if due:
        raise ValueError(f"it lacks {min(due)}")
    if connection.vendor == "postgresql":  # Or it would plan its next queries for empty tables.
        with connection.cursor() as cursor:
            cursor.execute(f"ANALYZE {', '.join(names)}")
    connection.check_constraints(names)


def _split_into_tables(lines: Iterable[Any]) -> Iterator[tuple[dict[str, Any], Iterable[list[Any]]]]:
    """Group a backup's lines into (heading, rows)."""
    heading: dict[str, Any] = {}

    def latest_heading(line: Any) -> dict[str, Any]:
        nonlocal heading
        heading = line if isinstance(line, dict) else heading
        return heading

    for one, table in groupby(lines, latest_heading):
        yield one, (line for line in table if line is not one)


def _database_values(fields: list["Field[Any, Any]"], rows: Iterable[list[Any]]) -> Iterator[list[Any]]:
    """Convert each row's JSON values to what the database takes."""
    database = connections["default"]  # `connection` would look it up for each value.
    for row in rows:
        yield [
            None if value is None and field.null else field.get_db_prep_value(field.to_python(value), database)
            for field, value in zip(fields, row, strict=True)
        ]


def _last_id(model: type[Model]) -> int:
    """The highest id ever given out. None may be given twice: edit history and chat servers hold ids of lost rows."""
    if not isinstance(model._meta.pk, AutoField):
        return 0
    table, column = model._meta.db_table, model._meta.pk.column
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute("SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, %s))", [table, column])
        else:
            cursor.execute("SELECT max(seq) FROM sqlite_sequence WHERE name = %s", [table])
        return int(cursor.fetchone()[0] or 0)


def _set_last_id(model: type[Model], last_id: int) -> None:
    """Set a table's sequence, so that new ids come after this one."""
    table, column = model._meta.db_table, model._meta.pk.column
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute("SELECT setval(pg_get_serial_sequence(%s, %s), %s)", [table, column, last_id])
        else:
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
            cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [table, last_id])
