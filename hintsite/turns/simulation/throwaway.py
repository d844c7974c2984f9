"""A database in memory that starts with today's hints and rules, and no users."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib.contenttypes.models import ContentType
from django.core.management import call_command
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model
from django.db.utils import ConnectionHandler
from django.test.utils import override_settings

from capabilities.models import Hint
from hintsite.core.models import Rules
from hintsite.core.snapshot import Snapshot
from hintsite.environment import sqlite_database
from preferences.models import Category, CategoryKey, Cue

EDITED_BY_STAFF: list[type[Model]] = [Rules, Hint, Cue, Category, CategoryKey]


@contextmanager
def throwaway_database() -> Iterator[None]:
    """Inside, every query goes to the throwaway, and no preferences.json is written."""
    configuration = {model: list(model._default_manager.all()) for model in EDITED_BY_STAFF}
    real = connections[DEFAULT_DB_ALIAS]
    connections[DEFAULT_DB_ALIAS] = ConnectionHandler({DEFAULT_DB_ALIAS: sqlite_database(":memory:")})[DEFAULT_DB_ALIAS]
    try:
        _forget_cached_rows()
        call_command("migrate", interactive=False, verbosity=0)
        for model, rows in configuration.items():
            model._default_manager.all().delete()
            model._default_manager.bulk_create(rows)
        _forget_cached_rows()
        with override_settings(HINTSITE_PREFERENCES_DIR=None):
            yield
    finally:
        connections[DEFAULT_DB_ALIAS] = real
        _forget_cached_rows()


def _forget_cached_rows() -> None:
    Snapshot.expire_all()
    ContentType.objects.clear_cache()
