"""Selects, saves and deletes that join the current batch (see batch.py), so that a turn makes few round trips.

No signals are sent, and a deletion does not cascade.
"""

from collections.abc import Iterator, Sequence
from functools import cache, partial
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection, connections, models
from django.db.models.sql import DeleteQuery, UpdateQuery

from hintsite.core.db import batch
from hintsite.core.db.batch import Statement

Row = TypeVar("Row", bound=models.Model)


class Selected(Generic[Row]):
    """The result of a SELECT in the batch. Iterating over it sends the batch, if that has not happened yet."""

    def __init__(self, model: type[Row], sql: str, params: Sequence[Any]) -> None:
        self._model = model
        self._rows: list[Row] | None = None
        batch.add(Statement(sql, params, self._take))

    def __iter__(self) -> Iterator[Row]:
        if self._rows is None:
            batch.send()
        assert self._rows is not None
        return iter(self._rows)

    def _take(self, found: list[tuple[Any, ...]]) -> None:
        database, rows = connections[DEFAULT_DB_ALIAS], [list(row) for row in found]
        for position, column, convert in _converters(self._model, database.vendor):
            for row in rows:
                row[position] = convert(row[position], column, database)
        self._rows = [self._model.from_db(database.alias, (), row) for row in rows]


def select(model: type[Row], sql: str, params: Sequence[Any]) -> Selected[Row]:
    """Add a SELECT to the batch. In `sql`, {columns} stands for all of the model's columns."""
    return Selected(model, sql.format(columns=_columns(model)), params)


def select_all(rows: models.QuerySet[Row]) -> Selected[Row]:
    return Selected(rows.model, *rows.query.sql_with_params())


def save(row: models.Model) -> None:
    """Add an INSERT or UPDATE of the row to the batch. A new row gets its id when the batch is sent."""
    _await_ids(row)
    is_new, database = row._state.adding, connections[DEFAULT_DB_ALIAS]
    fields, sql = _inserting(type(row)) if is_new else _updating(type(row))
    params = [field.get_db_prep_save(getattr(row, field.attname), database) for field in fields]
    row._state.adding, row._state.db = False, database.alias
    batch.add(Statement(sql, params, partial(_take_id, row) if is_new else None))


def ids_of(rows: Sequence[models.Model]) -> list[Any]:
    """The primary keys of saved rows. Sends the batch first if one of them is still waiting to be inserted."""
    if any(row.pk is None for row in rows):
        batch.send()
    return [row.pk for row in rows]


def update(rows: models.QuerySet[Any], **values: object) -> None:
    query: Any = rows.query.chain(UpdateQuery)
    query.add_update_values(values)
    batch.add(Statement(*query.sql_with_params()))


def delete(rows: models.QuerySet[Any]) -> None:
    batch.add(Statement(*rows.query.chain(DeleteQuery).sql_with_params()))


def _await_ids(row: models.Model) -> None:
    """Flush pending inserts, if the row or one that it points to has no primary key yet."""
    if row.pk is None and not row._state.adding:
        batch.send()
    for field in _foreign_keys(type(row)):
        if getattr(row, field.attname) is None and (related := field.get_cached_value(row, None)):
            if related.pk is None:
                batch.send()
            setattr(row, field.name, related)


def _take_id(row: models.Model, returned: list[tuple[Any, ...]]) -> None:
    row.pk = row._meta.pk.to_python(returned[0][0])


@cache
def _converters(model: type[models.Model], vendor: str) -> list[tuple[int, Any, Any]]:
    columns = [field.get_col(model._meta.db_table) for field in model._meta.concrete_fields]
    return [
        (position, column, convert)
        for position, column in enumerate(columns)
        for convert in (*connection.ops.get_db_converters(column), *column.get_db_converters(connection))
    ]


@cache
def _columns(model: type[models.Model]) -> str:
    return ", ".join(f'"{field.column}"' for field in model._meta.concrete_fields)


@cache
def _foreign_keys(model: type[models.Model]) -> list[Any]:
    return [field for field in model._meta.concrete_fields if field.is_relation]


@cache
def _inserting(model: type[models.Model]) -> tuple[list[Any], str]:
    meta = model._meta
    fields = [field for field in meta.concrete_fields if field is not meta.auto_field]
    names, values = ", ".join(f'"{field.column}"' for field in fields), ", ".join(["%s"] * len(fields))
    return fields, f"INSERT INTO {meta.db_table} ({names}) VALUES ({values}) RETURNING {meta.pk.column}"


@cache
def _updating(model: type[models.Model]) -> tuple[list[Any], str]:
    meta = model._meta
    fields = [field for field in meta.concrete_fields if field is not meta.pk]
    changes = ", ".join(f'"{field.column}" = %s' for field in fields)
    return [*fields, meta.pk], f"UPDATE {meta.db_table} SET {changes} WHERE {meta.pk.column} = %s"
