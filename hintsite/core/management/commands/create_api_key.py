from typing import Any

from django.core.management.base import CommandError, CommandParser

from hintsite.core.api.fields import is_storable
from hintsite.core.management.base import HintsiteCommand
from hintsite.core.models import ApiKey
from hintsite.core.models.keys import MAX_RATE, Scope


class Command(HintsiteCommand):
    help = "Create an API key and print it. It cannot be shown again."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", help="who uses the key, as shown in the admin")
        parser.add_argument("--scope", action="append", choices=Scope.values, help="repeat it for more; default: all")
        parser.add_argument("--rate", type=int, metavar="N", help="requests a second on each worker; default: no limit")

    def handle(self, *args: Any, name: str, scope: list[str] | None, rate: int | None, **options: Any) -> None:
        if not name.strip() or len(name) > 100 or not is_storable(name):
            raise CommandError("The name must be text of 1 to 100 characters.")
        if rate is not None and not 1 <= rate <= MAX_RATE:
            raise CommandError(f"--rate must be from 1 to {MAX_RATE:,}. Leave it out for no limit.")
        scopes = [each for each in Scope.values if not scope or each in scope]
        self.stdout.write(ApiKey(name=name, scopes=scopes, rate=rate).issue())
