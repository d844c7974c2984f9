import json
from typing import Any

from capabilities.transfer.hints import export_hints
from hintsite.core.management.base import HintsiteCommand
from hintsite.core.management.pipes import quiet_if_cut_off


class Command(HintsiteCommand):
    help = "Print every hint as JSON, in the form that import_hints reads."

    @quiet_if_cut_off()
    def handle(self, *args: Any, **options: Any) -> None:
        self.stdout.write(json.dumps(export_hints(), indent=2, ensure_ascii=False))
