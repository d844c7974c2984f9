"""Detecting changes to small tables, without fetching their rows twice a second from a hosted database."""

from functools import cache

from django.db import connection
from django.db.models import Model

Groups = tuple[tuple[type[Model], ...], ...]


def stamps_of(groups: Groups) -> list[int]:
    """For each group of tables, a hash that changes when they do. It is comparable only within this process."""
    with connection.cursor() as cursor:
        cursor.execute(_query(groups, connection.vendor))
        return list(map(hash, cursor.fetchone()))


@cache
def _query(groups: Groups, vendor: str) -> str:
    return "SELECT " + ", ".join(" || '|' || ".join(_summary(model, vendor) for model in group) for group in groups)


def _summary(model: type[Model], vendor: str) -> str:
    """A subquery whose text changes with the table. On PostgreSQL, every write changes a row's xmin or ctid."""
    if vendor == "postgresql":
        return f"(SELECT md5(coalesce(string_agg(xmin::text || ctid::text, ''), '')) FROM {model._meta.db_table})"
    row = " || ',' || ".join(f'quote("{field.column}")' for field in model._meta.concrete_fields)
    return f"(SELECT coalesce(group_concat({row}), '') FROM {model._meta.db_table})"
