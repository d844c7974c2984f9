import json
from contextlib import contextmanager
from io import StringIO

import pytest
from django.core.management import call_command
from django.db import transaction


class Config:
    def __init__(self, file):
        self.file = file

    def run(self, command, *arguments):
        call_command(command, *arguments, stdout=(output := StringIO()), stderr=StringIO())
        return output.getvalue()

    def export(self):
        return self.run("export_config")

    def load(self, text, *options):
        self.file.write_bytes(text if isinstance(text, bytes) else text.encode())
        return self.run("import_config", self.file, *options)

    def apply(self, *options, **parts):
        return self.load(json.dumps({"version": 1} | parts, indent=2), *options)

    @contextmanager
    def on_staging(self):
        """What is done in here reaches the database only as `staged`, its export."""
        with transaction.atomic():
            yield
            self.staged = self.export()
            transaction.set_rollback(True)


@pytest.fixture
def config(db, tmp_path):
    return Config(tmp_path / "config.json")
