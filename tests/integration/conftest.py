import json
from contextvars import ContextVar
from importlib import import_module
from io import StringIO

import pytest
from django.conf import settings
from django.core.management import call_command
from django.core.signals import request_finished, request_started

from hintsite.core.db import outage
from hintsite.core.db.snapshot import Snapshot
from hintsite.core.db.stamps import stamps_of
from hintsite.language.topics import TopicMatcher
from tests.support import shipped

# No API call changes the configuration, so during one it is checked once. This holds what has been, or else None.
_checked = ContextVar("checked", default=None)


@pytest.fixture(scope="session", autouse=True)
def configuration_is_read_again_only_after_a_change():
    """As in a server. Edits apply at once here, and reading every row at each use would be half of a turn's time."""
    import_module(settings.ROOT_URLCONF)  # This makes every snapshot.
    for snapshot in Snapshot._all:
        snapshot._read = _unless_unchanged(snapshot._read, snapshot._models)
    request_started.connect(_start_request)
    request_finished.connect(_end_request)


@pytest.fixture(scope="session", autouse=True)
def shipped_hints_stay_fitted():
    """While this matcher lives, undoing a test's edit borrows what it has fitted."""
    return TopicMatcher(shipped.translated_topics())


@pytest.fixture(autouse=True)
def a_stalled_machine_is_no_outage(monkeypatch):
    """The system tests of outages keep the usual limit on a query."""
    monkeypatch.setattr(outage, "TIMEOUT_SECONDS", 20)


def _start_request(environ, **_):
    _checked.set(set() if environ["PATH_INFO"].startswith("/api/") else None)


def _end_request(**_):
    _checked.set(None)


def _unless_unchanged(read, models):
    last = None, None

    def rows():
        nonlocal last
        checked = _checked.get()
        if read not in (checked or ()) and (stamp := stamps_of((models,))) != last[0]:
            last = stamp, read()
        if checked is not None:
            checked.add(read)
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
