import json
from typing import Any

from capabilities.transfer.hints import export_hints
from hintsite.core.management.base import HintsiteCommand


class Command(HintsiteCommand):
    help = "Print every hint as JSON, in the form that import_hints reads."

    def handle(self, *args: Any, **options: Any) -> None:
        self.stdout.write(json.dumps(export_hints(), indent=2, ensure_ascii=False))
