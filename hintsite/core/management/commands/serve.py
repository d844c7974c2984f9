import os
from typing import Any

from django.conf import settings
from django.core.management.base import CommandError, CommandParser

from hintsite.core.install.accounts import welcome
from hintsite.core.install.migrate import prepare_database
from hintsite.core.install.secret import compare_secrets
from hintsite.core.management.base import HintsiteCommand
from hintsite.core.server.application import warm_up
from hintsite.core.server.workers import add_address_arguments, free_address, name_in_urls, run_server


class Command(HintsiteCommand):
    help = "Migrate the database and serve. The first run creates an admin and an API key, and prints them once."
    judges_messages = True

    def add_arguments(self, parser: CommandParser) -> None:
        add_address_arguments(parser)
        parser.add_argument("--workers", type=int, default=1, help="processes; one for each core suits PostgreSQL")

    def open_database(self) -> None:
        prepare_database()

    def handle(self, *args: Any, host: str, port: int, workers: int, **options: Any) -> None:
        if workers < 1:
            raise CommandError("--workers must be 1 or more.")
        address = free_address(host, port)
        name = name_in_urls(host)
        settings.ALLOWED_HOSTS.append(name)
        os.environ["ALLOWED_HOSTS"] = ",".join(settings.ALLOWED_HOSTS)  # A spawned worker reads its settings anew.
        url = f"http://{name}:{port}"
        self.stdout.write("Reading the examples. The first time, that can take half a minute.")
        self.stdout.flush()
        warm_up()
        compare_secrets()
        if text := welcome(url):
            self.stdout.write(f"{text}\n")
        self.stdout.write(f"Hintsite is serving on {url}/ (Ctrl-C stops it)")
        self.stdout.flush()
        run_server(address, port, workers)
