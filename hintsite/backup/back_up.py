"""Writing a backup of one moment, while the service goes on."""

from pathlib import Path

from django.core.management import CommandError
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from hintsite.backup import file, tables
from hintsite.core.db.long_jobs import consistent_read
from hintsite.core.install.migrate import is_new


def back_up(path: Path) -> None:
    """Write a backup of the tables as they stand, even if they await an upgrade."""
    if is_new():
        raise CommandError("Hintsite was never set up in this database. Check DATABASE_URL and HINTSITE_DATA_DIR.")
    with consistent_read():
        if connection.vendor == "postgresql":
            # Before the first query fixes what is seen, or a restore that ended later would show as empty tables.
            with connection.cursor() as cursor:
                cursor.execute("LOCK TABLE core_chatuser IN ACCESS SHARE MODE")
        loader = MigrationLoader(connection)
        migrations = last_migrations(loader)
        models = tables.models_of(loader.project_state(list(migrations.items())).apps)
        file.write(path, {"made_at": timezone.now(), "migrations": migrations}, tables.dump(models))


def last_migrations(loader: MigrationLoader) -> dict[str, str]:
    """Each app's last applied migration. Refuses a database from a newer version."""
    migrations = {app: name for app, name in sorted(loader.applied_migrations) if app in loader.migrated_apps}
    if not migrations.items() <= loader.graph.nodes.keys():
        raise CommandError("This database is from a newer version of Hintsite. Use that version.")
    return migrations
