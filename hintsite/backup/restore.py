"""Replacing the database's contents with a backup's, all or nothing."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from django.apps import apps
from django.core.exceptions import ValidationError
from django.core.management import CommandError
from django.core.management.sql import emit_post_migrate_signal
from django.db import DataError, IntegrityError, NotSupportedError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from packaging.version import Version

from hintsite import __version__
from hintsite.backup import file, tables
from hintsite.backup.back_up import back_up, last_migrations
from hintsite.backup.withdrawals import keeping_erasures, keeping_opt_outs, keeping_revocations
from hintsite.core.db import outage, traces
from hintsite.core.db.postgresql.table_locks import lock_tables
from hintsite.core.db.scratch import forget_cached_rows, scratch_database
from hintsite.core.install.migrate import migrating, require_current_database
from hintsite.core.install.secret import compare_secrets
from hintsite.files import FileError
from preferences.document import mirror
from preferences.models import Question, Stage

_OWN_PACKAGES = ("hintsite", "capabilities", "preferences", "metrics")


def restore(path: Path, *, lost_secret: bool = False) -> dict[str, Any]:
    """Replace all of Hintsite's rows with the backup's, keeping erasures, opt-outs and revoked keys. Returns a report.

    `lost_secret` gives up erasures that today's secrets cannot read.
    """
    header = file.check(path)
    try:
        report = {"Restored to": header["made_at"]}
        with _brought_up_to_date(path, header) as current:
            require_current_database()
            report |= _replace_rows(current, lost_secret)
    except NotSupportedError as error:  # A foreign key from a schema that is out of our sight.
        raise CommandError(" ".join(str(error).partition("HINT")[0].split())) from None
    except FileError:
        raise
    except (LookupError, TypeError, ValueError, ValidationError, IntegrityError, DataError) as error:
        raise FileError(f"{path} does not fit Hintsite's tables: {outage.cause(error)}") from None
    traces.empty_log_patiently()
    mirror.rewrite_all()
    compare_secrets()
    return report


@contextmanager
def _brought_up_to_date(path: Path, header: dict[str, Any]) -> Iterator[Path]:
    """Yield the path of the backup in today's schema. An older one is migrated first, and a newer one refused."""
    graph = MigrationLoader(None).graph
    if (
        header["hintsite_backup"] != file.FORMAT
        or Version(header["release"]) > Version(__version__)
        or not header["migrations"].items() <= graph.nodes.keys()
    ):
        raise FileError(f"{path} is from a newer version of Hintsite ({header['release']}); restore it with that one")
    if header["migrations"] == dict(graph.leaf_nodes()):
        yield path
        return
    with TemporaryDirectory(prefix="hintsite-restore-") as folder:
        with scratch_database(Path(folder, "scratch.sqlite3")):
            state = MigrationExecutor(connection).migrate(list(header["migrations"].items()))
            with transaction.atomic():
                tables.load(tables.models_of(state.apps), file.read(path))
            MigrationExecutor(connection).migrate(graph.leaf_nodes())
            back_up(Path(folder, "current"))
        yield Path(folder, "current")


def _replace_rows(path: Path, lost_secret: bool) -> dict[str, Any]:
    """Replace every table's rows with the backup's in one transaction."""
    report: dict[str, Any] = {}
    with migrating(), transaction.atomic():
        models = _models_to_replace(report)
        lock_tables([model._meta.db_table for model in models])
        with keeping_opt_outs(), keeping_erasures(report, lost_secret=lost_secret), keeping_revocations():
            tables.load(models, file.read(path))
        # The chat has moved on since the backup, so a question that was open must be shown again before a yes counts.
        Question.objects.exclude(stage=Stage.IDLE).update(dropped=True)
        forget_cached_rows()
        emit_post_migrate_signal(0, False, connection.alias)  # Adds newer permissions and shipped defaults.
    return report


def _models_to_replace(report: dict[str, Any]) -> tables.Models:
    """The models that a restore overwrites: all, but for Django's own where another project shares them.

    Refuses if someone else's table has a foreign key to one of them.
    """
    loader, models = MigrationLoader(connection), tables.models_of(apps)
    last_migrations(loader)  # Refuses a newer database.
    if others := {app for app, _ in loader.applied_migrations} - loader.migrated_apps:
        models = [model for model in models if model.__module__.partition(".")[0] in _OWN_PACKAGES]
        report["Staff accounts were left alone, since they are shared with the Django app"] = min(others)
    ours = {model._meta.db_table for model in models}
    with connection.cursor() as cursor:
        for table in set(connection.introspection.table_names(cursor)) - ours:
            if targets := ours & {to[1] for to in connection.introspection.get_relations(cursor, table).values()}:
                raise CommandError(f"The table {table} has a foreign key to {min(targets)}. Drop the key to restore.")
    return models
