"""What each release left behind, as make_fixtures.py wrote it down."""

import os
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from urllib.parse import urlsplit

import yaml
from django.contrib.contenttypes.models import ContentType
from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor

from tests.support.servers import empty_database

FIXTURES = Path(__file__).parents[1] / "integration/upgrade/fixtures"
RELEASES = ["0.1.0", "0.4.0"]


@cache
def fixture(release, name):
    return yaml.load((FIXTURES / release / f"{name}.yaml").read_bytes(), yaml.CSafeLoader)


@contextmanager
def released_database(release, folder):
    """Points Django at a database as the release left it, of the kind that the suite is running on."""
    usual = connection.settings_dict["NAME"]
    with empty_database(os.environ["DATABASE_URL"]) as url:
        _connect_to(urlsplit(url).path[1:] if url else str(folder / "released.sqlite3"))
        try:
            _restore(**fixture(release, "database"))
            yield
        finally:
            _connect_to(usual)


def _connect_to(name):
    connection.close()
    if connection.vendor == "postgresql":
        connection.close_pool()
    connection.settings_dict["NAME"] = name
    ContentType.objects.clear_cache()


def _restore(migrations, rows):
    """Through the models as the released migrations describe them, so today's play no part."""
    last_of_each_app = dict(sorted(migrations))
    apps = MigrationExecutor(connection).migrate(list(last_of_each_app.items())).apps
    with transaction.atomic(), connection.cursor() as cursor:
        for label, table in rows.items():
            for row in table:
                apps.get_model(label)(**row).save_base(raw=True, force_insert=True)
        for statement in connection.ops.sequence_reset_sql(no_style(), map(apps.get_model, rows)):
            cursor.execute(statement)
