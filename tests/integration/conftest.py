import json
from importlib import import_module
from io import StringIO

import pytest
from django.conf import settings
from django.core.management import call_command

from hintsite.core.db.snapshot import Snapshot
from hintsite.core.db.stamps import stamps_of


@pytest.fixture(scope="session", autouse=True)
def configuration_is_read_again_only_after_a_change():
    """As in a server. Edits apply at once here, and reading every row at each use would be half of a turn's time."""
    import_module(settings.ROOT_URLCONF)  # This makes every snapshot.
    for snapshot in Snapshot._all:
        snapshot._read = _unless_unchanged(snapshot._read, snapshot._models)


def _unless_unchanged(read, models):
    last = None, None

    def rows():
        nonlocal last
        if (stamp := stamps_of((models,))) != last[0]:
            last = stamp, read()
        return last[1]

    return rows


@pytest.fixture
def run(db, tmp_path):
    def run(command, *arguments, file=None):
        if file is not None:
            (tmp_path / "file").write_text(file if isinstance(file, str) else json.dumps(file, indent=2))
            arguments = (*arguments, str(tmp_path / "file"))
        call_command(command, *arguments, stdout=(output := StringIO()), stderr=StringIO())
        return output.getvalue()

    return run
