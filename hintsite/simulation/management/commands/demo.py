import os
import sys
from typing import Any, NoReturn

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import CommandError, CommandParser
from django.utils import timezone

from hintsite.core.install.migrate import one_process_at_a_time, prepare_database
from hintsite.core.management.base import HintsiteCommand
from hintsite.core.server.workers import add_address_arguments, free_address, name_in_urls
from hintsite.language import encoder
from hintsite.simulation.demo.crowd import DAYS, USERS
from hintsite.simulation.demo.database import new_credentials, simulate, start_afresh_if_stale

FOLDER = "simulated-demo"
ISOLATED = {"DATABASE_URL": "", "HINTSITE_PREFERENCES_DIR": "", "HINTSITE_BEHIND_TLS_PROXY": "false"}


class Command(HintsiteCommand):
    help = f"Serve {DAYS} days of simulated traffic from a data folder of its own. Your own data is not touched."
    uses_database = False

    def add_arguments(self, parser: CommandParser) -> None:
        add_address_arguments(parser)
        parser.add_argument("--users", type=int, default=USERS, help=f"for the day's first run; default: {USERS}")

    def handle(self, *args: Any, host: str, port: int, users: int, **options: Any) -> None:
        if users < 1:
            raise CommandError("--users must be 1 or more.")
        free_address(host, port)
        if not _is_isolated():
            _start_again_isolated(f"--host={host}", f"--port={port}", f"--users={users}")
        encoder.prepare()
        prepare_database()
        with one_process_at_a_time():
            if start_afresh_if_stale():
                self.stdout.write(f"Simulating {users:,} users over {DAYS} days, in {settings.HINTSITE_DATA_DIR}")
                self.stdout.flush()
                simulate(users, timezone.now())
            self.stdout.write(_credentials_text(host, port, *new_credentials()))
        call_command("serve", host=host, port=port)


def _is_isolated() -> bool:
    """Whether this process uses the demo's own data folder, and no real database."""
    return settings.HINTSITE_DATA_DIR.name == FOLDER and ISOLATED.items() <= os.environ.items()


def _start_again_isolated(*arguments: str) -> NoReturn:
    """Replace this process with one that runs the demo in its own data folder.

    Settings are read once, and by each worker, so only a new process is surely cut off from the real database.
    """
    folder = settings.HINTSITE_DATA_DIR / FOLDER
    if folder.is_symlink():
        raise CommandError(f"{folder} is a link, and the demo needs a folder of its own there.")
    launcher = sys.orig_argv[1 : len(sys.orig_argv) - len(sys.argv) + 1]
    environment = os.environ | ISOLATED | {"HINTSITE_DATA_DIR": str(folder)}
    os.execve(sys.executable, [sys.executable, *launcher, "demo", *arguments], environment)


def _credentials_text(host: str, port: int, password: str, key: str) -> str:
    return f"""
  Dashboard: http://{name_in_urls(host)}:{port}/metrics/
  Username:  admin
  Password:  {password}
  API key:   {key}

"""
