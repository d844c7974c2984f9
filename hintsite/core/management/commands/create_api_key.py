from typing import Any

from django.core.management.base import CommandError, CommandParser

from hintsite.core.api.fields import is_storable
from hintsite.core.management.base import HintsiteCommand
from hintsite.core.models import ApiKey


class Command(HintsiteCommand):
    help = "Create an API key and print it. It cannot be shown again."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", help="who uses the key, as shown in the admin")

    def handle(self, *args: Any, name: str, **options: Any) -> None:
        if not name.strip() or len(name) > 100 or not is_storable(name):
            raise CommandError("The name must be text of 1 to 100 characters.")
        self.stdout.write(ApiKey(name=name).issue())
