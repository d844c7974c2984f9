from django.apps import AppConfig
from django.db.backends.signals import connection_created
from django.db.models.signals import post_migrate


class CoreConfig(AppConfig):
    name = "hintsite.core"
    verbose_name = "Service"

    def ready(self) -> None:
        from hintsite.core import sqlite_waiting
        from hintsite.core.shipped import load_after_migrate

        connection_created.connect(sqlite_waiting.install)
        post_migrate.connect(load_after_migrate, sender=self)

    def load_defaults(self) -> None:
        from hintsite.core.groups import create_groups
        from hintsite.core.shipped import load_rules

        load_rules()
        create_groups()
