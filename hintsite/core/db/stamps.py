"""Telling that small tables have changed, by whatever means, for far less than reading their rows."""

from functools import cache

from django.db import connection
from django.db.models import Model

Groups = tuple[tuple[type[Model], ...], ...]


def stamps_of(groups: Groups) -> list[int]:
    """A number for each group of tables, in one round trip. It means something only within this process."""
    with connection.cursor() as cursor:
        cursor.execute(_query(groups, connection.vendor))
        return list(map(hash, cursor.fetchone()))


@cache
def _query(groups: Groups, vendor: str) -> str:
    summary = _versions if vendor == "postgresql" else _contents
    return "SELECT " + ", ".join(" || '|' || ".join(map(summary, models)) for models in groups)


def _versions(model: type[Model]) -> str:
    """Each version of a row has a place of its own, and carries the transaction that wrote it."""
    return f"(SELECT md5(coalesce(string_agg(xmin::text || ctid::text, ''), '')) FROM {model._meta.db_table})"


def _contents(model: type[Model]) -> str:
    row = " || ',' || ".join(f'quote("{field.column}")' for field in model._meta.concrete_fields)
    return f"(SELECT coalesce(group_concat({row}), '') FROM {model._meta.db_table})"
