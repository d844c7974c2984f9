from contextlib import suppress
from typing import Any

from django.core.management.base import CommandParser
from django.db import InterfaceError, OperationalError

from hintsite.core.management.base import HintsiteCommand
from hintsite.core.management.pipes import quiet_if_cut_off
from hintsite.staff.config.plan import plan
from hintsite.staff.config.report import describe, totals
from hintsite.staff.config.write import moves_for, write
from preferences.saved import moves

MAX_BYTES = 50 * 1024 * 1024  # Tens of thousands of hints.
SECONDS_FOR_MOVES = 10  # The server's sweeper moves the rest.


class Command(HintsiteCommand):
    help = "Apply a configuration file, all or nothing. Rows and fields that it leaves out stay as they are."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", help="JSON, as export_config or export_hints prints it")
        parser.add_argument("--dry-run", action="store_true", help="show what would change, and change nothing")

    @quiet_if_cut_off()
    def handle(self, *args: Any, file: str, dry_run: bool, **options: Any) -> None:
        changes = plan(self.read_file(file, limit=MAX_BYTES))
        if not changes:
            self.stdout.write("Nothing to change.")
            return
        if not dry_run:
            write(changes)
        for line in describe(changes):
            self.stdout.write(line)
        self.stdout.write(f"{'Dry run, so nothing was saved' if dry_run else 'Saved'}: {totals(changes)}.")
        if not dry_run and moves_for(changes):
            self._move_preferences()

    def _move_preferences(self) -> None:
        state = "are following in the background"
        with suppress(OperationalError, InterfaceError):  # The import itself is committed.
            if moves.carry_out(seconds=SECONDS_FOR_MOVES):
                state = "have followed"
        self.stdout.write(f"Saved preferences under the old names {state}.")
