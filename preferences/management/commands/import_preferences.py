import json
from typing import Any

from django.core.management.base import CommandParser

from hintsite.core.api.fields import UserInput
from hintsite.core.management.base import HintsiteCommand
from preferences.document.importing import import_bytes

MAX_BYTES = 50 * 1024 * 1024  # The largest export, even if it was saved again as UTF-16.


class Command(HintsiteCommand):
    help = "Merge a preferences.json into a user's. A mem0 export, or text with one memory a line, becomes proposals."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("user_id")
        parser.add_argument("file")
        parser.add_argument("--dry-run", action="store_true", help="report what would happen, and change nothing")

    def handle(self, *args: Any, file: str, dry_run: bool, **options: Any) -> None:
        key = UserInput.parse(options)["user_id"]
        report = import_bytes(key, self.read_file(file, limit=MAX_BYTES), dry_run=dry_run)
        self.stdout.write(json.dumps(report, indent=2))
