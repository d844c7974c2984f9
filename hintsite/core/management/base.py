from typing import Any

from django.core.management.base import BaseCommand, CommandError
from rest_framework.exceptions import ValidationError

from hintsite.core.api.errors import first_problem
from hintsite.core.db.advice import database_errors_in_one_line
from hintsite.core.install.migrate import require_current_database
from hintsite.core.refusals import Refusal
from hintsite.files import MAX_FILE_BYTES, FileError, encoding_warning, read_file
from hintsite.language import encoder

MAX_TABLE_BYTES = 100 * 1024 * 1024
MAX_TABLE_LINES = 1_048_576  # As many as a spreadsheet holds.


class HintsiteCommand(BaseCommand):
    """Base for our commands: it sets up a new database, and fails with one line instead of a traceback."""

    requires_system_checks: list[str] = []
    uses_database = True
    judges_messages = False

    def execute(self, *args: Any, **options: Any) -> str | None:
        try:
            if self.judges_messages:
                encoder.prepare()
            with database_errors_in_one_line():
                self.open_database()
                return super().execute(*args, **options)
        except (FileError, Refusal) as error:
            raise CommandError(error) from None
        except ValidationError as error:
            raise CommandError(Refusal(*first_problem(error.detail))) from None
        except MemoryError:
            raise CommandError("There is not enough memory for this. If it reads a file, split that.") from None

    def open_database(self) -> None:
        """Make sure that the database is ready before the command runs."""
        if self.uses_database:
            require_current_database()

    def read_file(self, path: str, *, limit: int = MAX_FILE_BYTES) -> bytes:
        """Return the file's bytes, and warn if they are not Unicode."""
        data = read_file(path, limit=limit)
        if warning := encoding_warning(data):
            self.stderr.write(warning)
        return data

    def read_table(self, path: str) -> bytes:
        """Read a file of rows. They are all held in memory, where even a short one takes about a kilobyte."""
        data = self.read_file(path, limit=MAX_TABLE_BYTES)
        if max(data.count(b"\n"), data.count(b"\r")) > MAX_TABLE_LINES:
            raise FileError(f"{path} is longer than the limit of {MAX_TABLE_LINES:,} lines; split it into parts")
        return data
