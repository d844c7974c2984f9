from django.apps import AppConfig
from django.db.models.signals import post_delete, post_save


class MetricsConfig(AppConfig):
    name = "metrics"

    def ready(self) -> None:
        from capabilities.models import Hint
        from metrics.records import note_change

        post_save.connect(note_change, Hint)
        post_delete.connect(note_change, Hint)
