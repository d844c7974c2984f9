"""Reading and adding rows on the path of every hint, without the ORM's time spent composing SQL."""

from collections.abc import Sequence
from functools import cache
from typing import Any, TypeVar

from django.db import connection, models

Row = TypeVar("Row", bound=models.Model)


def fetch(model: type[Row], sql: str, params: Sequence[Any]) -> list[Row]:
    """The rows of a statement in which {columns} stands for all of the model's."""
    with connection.cursor() as cursor:
        columns, converters = _reading(model, cursor.db.vendor)
        cursor.execute(sql.format(columns=columns), params)
        rows = [list(row) for row in cursor.fetchall()]
    for row in rows:
        for position, column, convert in converters:
            row[position] = convert(row[position], column, cursor.db)
    return [model.from_db(cursor.db.alias, (), row) for row in rows]


def save(row: models.Model) -> None:
    """As `row.save()`, but a new row sends no signals."""
    if not row._state.adding:
        row.save()
        return
    fields, sql = _inserting(type(row))
    with connection.cursor() as cursor:
        cursor.execute(sql, [field.get_db_prep_save(getattr(row, field.attname), cursor.db) for field in fields])
        row.pk = row._meta.pk.to_python(cursor.fetchone()[0])
    row._state.adding, row._state.db = False, cursor.db.alias


@cache
def _reading(model: type[models.Model], vendor: str) -> tuple[str, list[tuple[int, Any, Any]]]:
    fields = model._meta.concrete_fields
    columns = [field.get_col(model._meta.db_table) for field in fields]
    converters = [
        (position, column, convert)
        for position, column in enumerate(columns)
        for convert in (*connection.ops.get_db_converters(column), *column.get_db_converters(connection))
    ]
    return _names(fields), converters


@cache
def _inserting(model: type[models.Model]) -> tuple[list[Any], str]:
    meta = model._meta
    fields = [field for field in meta.concrete_fields if field is not meta.auto_field]
    values = ", ".join(["%s"] * len(fields))
    return fields, f"INSERT INTO {meta.db_table} ({_names(fields)}) VALUES ({values}) RETURNING {meta.pk.column}"


def _names(fields: Sequence[Any]) -> str:
    return ", ".join(f'"{field.column}"' for field in fields)
