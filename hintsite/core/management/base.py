from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import OperationalError
from rest_framework.exceptions import ValidationError

from hintsite.core.api.errors import first_problem
from hintsite.core.install.migrate import prepare_database
from hintsite.core.refusals import Refusal
from hintsite.files import FileError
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
            if self.uses_database:
                prepare_database()
            return super().execute(*args, **options)
        except (FileError, Refusal) as error:
            raise CommandError(error) from None
        except ValidationError as error:
            raise CommandError(Refusal(*first_problem(error.detail))) from None
        except OperationalError as error:
            raise CommandError(f"The database is away or busy: {error}") from None
