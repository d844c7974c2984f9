from typing import Any

from django.core.management.base import CommandParser

from hintsite.core.api.fields import UserInput
from hintsite.core.management.base import HintsiteCommand
from preferences.document.holdings import Holdings
from preferences.document.writer import as_file, export_document


class Command(HintsiteCommand):
    help = "Print a user's preferences.json."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("user_id")

    def handle(self, *args: Any, **options: Any) -> None:
        held = Holdings.of(UserInput.parse(options)["user_id"])
        self.stdout.write(as_file(export_document(held)).decode())
