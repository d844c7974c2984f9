from typing import Any

from django.core.management.base import CommandParser

from capabilities.transfer.hints import import_hints
from hintsite.core.management.base import HintsiteCommand
from hintsite.core.management.pipes import quiet_if_cut_off


class Command(HintsiteCommand):
    help = "Add or update hints by slug. Fields that the file leaves out keep their values."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", help="JSON, as export_hints prints it")

    @quiet_if_cut_off()
    def handle(self, *args: Any, file: str, **options: Any) -> None:
        for slug, outcome in import_hints(self.read_file(file)).items():
            self.stdout.write(f"{slug}: {outcome}")
