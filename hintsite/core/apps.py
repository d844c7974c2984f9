from django.apps import AppConfig
from django.db.backends.signals import connection_created
from django.db.models.signals import post_migrate, pre_migrate


class CoreConfig(AppConfig):
    name = "hintsite.core"
    verbose_name = "Service"

    def ready(self) -> None:
        from hintsite.core.db import sqlite
        from hintsite.core.db.postgresql.table_locks import lock_before_migrate
        from hintsite.core.install.defaults import load_after_migrate

        connection_created.connect(sqlite.install)
        pre_migrate.connect(lock_before_migrate, sender=self)
        post_migrate.connect(load_after_migrate, sender=self)

    def load_defaults(self) -> None:
        from hintsite.core.defaults import load_rules
        from hintsite.core.install.accounts import create_groups

        load_rules()
        create_groups()
