from typing import Any

from django.core.management.base import BaseCommand, CommandError
from rest_framework.exceptions import ValidationError

from hintsite.core.api.errors import first_problem
from hintsite.core.db.advice import database_errors_in_one_line
from hintsite.core.install.migrate import prepare_database
from hintsite.core.refusals import Refusal
from hintsite.files import MAX_FILE_BYTES, FileError, encoding_warning, read_file
from hintsite.language import encoder


class HintsiteCommand(BaseCommand):
    """Works on a new, empty data folder, and fails with one line instead of a traceback."""

    requires_system_checks: list[str] = []
    uses_database = True
    judges_messages = False

    def execute(self, *args: Any, **options: Any) -> str | None:
        try:
            if self.judges_messages:
                encoder.prepare()
            with database_errors_in_one_line():
                if self.uses_database:
                    prepare_database()
                return super().execute(*args, **options)
        except (FileError, Refusal) as error:
            raise CommandError(error) from None
        except ValidationError as error:
            raise CommandError(Refusal(*first_problem(error.detail))) from None

    def read_file(self, path: str, *, limit: int | None = MAX_FILE_BYTES) -> bytes:
        """Its bytes, with a warning if they are not Unicode."""
        data = read_file(path, limit=limit)
        if warning := encoding_warning(data):
            self.stderr.write(warning)
        return data
