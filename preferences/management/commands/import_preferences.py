import json
from typing import Any

from django.core.management.base import CommandParser
from django.utils import timezone

from hintsite.core.api.fields import UserInput
from hintsite.core.management.base import HintsiteCommand
from preferences.document.importing import import_file
from preferences.document.parser import parse_file


class Command(HintsiteCommand):
    help = "Merge a preferences.json into a user's preferences, all or nothing. Saved values win."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("user_id")
        parser.add_argument("file")
        parser.add_argument("--dry-run", action="store_true", help="report what would happen, and change nothing")

    def handle(self, *args: Any, file: str, dry_run: bool, **options: Any) -> None:
        key, parsed = UserInput.parse(options)["user_id"], parse_file(self.read_file(file, limit=None), timezone.now())
        report = import_file(key, parsed, dry_run=dry_run)
        self.stdout.write(json.dumps(report.as_json() | {"dry_run": dry_run}, indent=2))
