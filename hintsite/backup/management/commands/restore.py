from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from hintsite.backup.restore import restore
from hintsite.core.management.base import HintsiteCommand


class Command(HintsiteCommand):
    help = "Replace everything that Hintsite stores with a backup, all or nothing. Erased users stay erased."
    uses_database = False  # Not until the file has proved sound.

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="from `backup`, of this version or an earlier one")
        parser.add_argument("--lost-secret", action="store_true", help="go on though some erased users may come back")

    def handle(self, *args: Any, file: Path, lost_secret: bool, **options: Any) -> None:
        for what, value in restore(file, lost_secret=lost_secret).items():
            self.stdout.write(f"{what}: {value}")
