from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, cast

from django.core.management.base import BaseCommand, CommandError
from django.db import DatabaseError, OperationalError, connection
from psycopg import errors
from rest_framework.exceptions import ValidationError

from hintsite.core.api.errors import first_problem
from hintsite.core.db import outage
from hintsite.core.install.migrate import prepare_database
from hintsite.core.refusals import Refusal
from hintsite.files import MAX_FILE_BYTES, FileError, encoding_warning, read_file
from hintsite.language import encoder

_REMEDIES: dict[type, str] = {
    errors.DuplicateTable: "Rename that table, or give Hintsite a database of its own.",
    errors.InsufficientPrivilege: "The role in DATABASE_URL must own Hintsite's tables, and be able to create more.",
    errors.InvalidSchemaName: "Create the schema that the role's search_path names.",
}


@contextmanager
def database_errors_in_one_line() -> Iterator[None]:
    try:
        yield
    except OperationalError as error:
        advice = "Check DATABASE_URL" if connection.vendor == "postgresql" else "Check HINTSITE_DATA_DIR"
        raise CommandError(f"The database is away or busy: {outage.cause(error).rstrip('.')}. {advice}.") from None
    except DatabaseError as error:
        # A failure to make Django's own first table comes wrapped in another error.
        for one in (error.__cause__, error.__context__ and error.__context__.__cause__):
            if remedy := _REMEDIES.get(type(one)):
                raise CommandError(f"The database refused: {outage.cause(cast(Exception, one))}. {remedy}") from None
        raise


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
