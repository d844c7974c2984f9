from typing import Any

from django.core.management.commands import migrate
from django.db import connection

from hintsite.core.install.migrate import migrating


class Command(migrate.Command):
    """Django's `migrate`, under a lock, so that it takes turns with servers that are starting."""

    def handle(self, *args: Any, **options: Any) -> None:
        with migrating():
            super().handle(*args, **options)

    def migration_progress_callback(self, action: str, migration: Any = None, fake: bool = False) -> None:
        if action.endswith("apply_success") and connection.in_atomic_block:
            connection.check_constraints()  # As a commit would. A table with checks still due cannot be altered.
        super().migration_progress_callback(action, migration, fake)
