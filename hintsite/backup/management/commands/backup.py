from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from hintsite.backup.back_up import back_up
from hintsite.core.management.base import HintsiteCommand


class Command(HintsiteCommand):
    help = "Write a consistent copy of everything that Hintsite stores. The service can go on meanwhile."
    uses_database = False  # It takes the database as it is, even before an upgrade.

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="a file that does not exist yet")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        back_up(file)
        self.stdout.write(f"Backed up to {file} ({file.stat().st_size:,} bytes). Keep the secret key with it.")
