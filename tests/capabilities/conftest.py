import json
from io import StringIO

import pytest
from django.core.management import call_command

from capabilities.models import Hint


@pytest.fixture
def editor(staff):
    return staff("Hint editors")


@pytest.fixture
def trip(db):
    return Hint.objects.get(slug="trip_planner")


@pytest.fixture
def run(db, tmp_path):
    def run(command, *arguments, file=None):
        if file is not None:
            (tmp_path / "file").write_text(file if isinstance(file, str) else json.dumps(file, indent=2))
            arguments = (*arguments, str(tmp_path / "file"))
        call_command(command, *arguments, stdout=(output := StringIO()), stderr=StringIO())
        return output.getvalue()

    return run
