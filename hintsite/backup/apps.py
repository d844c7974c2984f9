from django.apps import AppConfig


class BackupConfig(AppConfig):
    name = "hintsite.backup"

    def ready(self) -> None:
        from django.contrib.contenttypes.models import ContentType

        from hintsite.core.db.snapshot import Snapshot

        # Django keeps content types for the life of a process, and a restore may number them differently.
        types = ContentType.objects
        Snapshot(lambda: set(types.values_list()), lambda _: types.clear_cache(), models=[ContentType])
