import json
from typing import Any

from hintsite.core.management.base import HintsiteCommand
from hintsite.core.management.pipes import quiet_if_cut_off
from hintsite.staff.config.export import export_config


class Command(HintsiteCommand):
    help = "Print the hints, global rules, replies, cues and categories as JSON, in the form that import_config reads."

    @quiet_if_cut_off()
    def handle(self, *args: Any, **options: Any) -> None:
        self.stdout.write(json.dumps(export_config(), indent=2, ensure_ascii=False))
