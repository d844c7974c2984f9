"""Locking whole tables for a restore or a migration, while servers may be running."""

from collections.abc import Collection, Sequence
from typing import Any

from django.apps import apps
from django.db import OperationalError, connection, transaction
from django.db.migrations import Migration
from psycopg.errors import DeadlockDetected


def lock_tables(tables: Collection[str]) -> None:
    """Lock them until the caller's transaction ends. Call it before anything changes.

    A server locks the same tables in other orders, and only at this point can a deadlock simply be tried again.
    """
    if connection.vendor != "postgresql" or not tables:
        return
    names = ", ".join(sorted(tables, key=lambda table: table != "core_chatuser"))  # A request starts with its user.
    while True:
        try:
            with transaction.atomic(), connection.cursor() as cursor:
                cursor.execute(f"LOCK TABLE {names}")
            return
        except OperationalError as error:
            if not isinstance(error.__cause__, DeadlockDetected):
                raise


def lock_before_migrate(plan: Sequence[tuple[Migration, bool]] = (), **_: Any) -> None:
    """Lock the tables of the apps that are about to change, and core's, to which their foreign keys point."""
    if changing := {migration.app_label for migration, _ in plan}:
        models = apps.get_models(include_auto_created=True)
        tables = {model._meta.db_table for model in models if model._meta.app_label in changing | {"core"}}
        lock_tables(tables.intersection(connection.introspection.table_names()))
