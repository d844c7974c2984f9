import os
import subprocess
import tempfile
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
import time_machine
from django.contrib.auth.models import Group, Permission
from django.test import Client
from hypothesis.internal.conjecture import providers

from hintsite.core.db import outage
from hintsite.core.db.snapshot import Snapshot
from hintsite.core.models import ApiKey, Rules
from hintsite.language import encoder
from hintsite.language.model import files
from tests.support.chat import Chat
from tests.support.postgres import Postgres
from tests.support.servers import empty_database

DATABASE_FIXTURES = {"django_db_setup", "database_server"}


def pytest_configure():
    """Hypothesis draws constants from the modules that are loaded, so its examples would depend on the tests' order."""
    providers._get_local_constants = lambda: providers._local_constants


def pytest_sessionstart(session):
    """Download the model once, before any xdist worker or test server looks for it."""
    if not hasattr(session.config, "workerinput"):
        encoder.prepare()


@pytest.hookimpl(tryfirst=True)  # Before -m picks the tests.
def pytest_collection_modifyitems(items):
    for item in items:
        if item.get_closest_marker("django_db") or DATABASE_FIXTURES.intersection(item.fixturenames):
            item.add_marker("database")


@pytest.fixture(autouse=True)
def marked_if_it_uses_the_database(request):
    """A fixture that is fetched by name shows only afterwards. Without the mark, CI would not try PostgreSQL."""
    yield
    if DATABASE_FIXTURES.intersection(request.fixturenames) and not request.node.get_closest_marker("database"):
        pytest.fail("This test uses the database, so give it `@pytest.mark.database`.")


@pytest.fixture(scope="session")
def model():
    """Skip where the sentence model could not be had, except in CI."""
    if not (found := encoder.current()):
        (pytest.fail if os.environ.get("HINTSITE_TEST_ALL") else pytest.skip)("the sentence model is not here")
    return found


@pytest.fixture
def encoded(model, monkeypatch):
    """Each text that reaches the encoder."""
    texts, encode = [], model.encode
    monkeypatch.setattr(model, "encode", lambda text: texts.append(text) or encode(text))
    return texts


@pytest.fixture
def read_by_model(model, monkeypatch):
    """Each message, or part of one, that reaches the reader."""
    texts, read = [], model.reader.read
    monkeypatch.setattr(model.reader, "read", lambda message, *more: texts.append(message.text) or read(message, *more))
    return texts


@pytest.fixture
def no_model(monkeypatch):
    monkeypatch.setattr(encoder, "current", lambda: None)


@pytest.fixture(autouse=True)
def edits_apply_at_once(monkeypatch):
    monkeypatch.setattr(Snapshot, "max_age", 0)
    monkeypatch.setattr(outage, "breaker", outage.Breaker())


@pytest.fixture
def api(db):
    return Client(headers={"Authorization": f"Bearer {ApiKey(name='tests').issue()}"})


@pytest.fixture
def chat(api):
    return Chat(api)


class Clock:
    def __init__(self, traveller):
        self.move_to, self._shift = traveller.move_to, traveller.shift

    def advance(self, **duration):
        self._shift(timedelta(**duration))


@pytest.fixture
def clock():
    with time_machine.travel(datetime(2026, 1, 9, 10, 30, tzinfo=UTC), tick=False) as traveller:
        yield Clock(traveller)


@pytest.fixture
def set_rules(db):
    return Rules.objects.update


@pytest.fixture
def staff(db, django_user_model):
    """A logged-in staff client, in the named groups and with the named permissions."""

    def log_in(*groups, permissions=()):
        user = django_user_model.objects.create(username=f"staff{django_user_model.objects.count()}", is_staff=True)
        user.groups.set([Group.objects.get(name=name) for name in groups])
        user.user_permissions.set([Permission.objects.get(codename=codename) for codename in permissions])
        client = Client()
        client.force_login(user)
        return client

    return log_in


@pytest.fixture(scope="session")
def database_server():
    """The URL of the PostgreSQL that the suite is running on, or "" on SQLite."""
    return os.environ["DATABASE_URL"]


@pytest.fixture
def empty_database_url(database_server):
    """A database with no tables, of the kind that the suite is running on."""
    with empty_database(database_server) as url:
        yield url


@pytest.fixture
def empty_postgres():
    with Postgres(fsync=False) as running:
        yield running


@pytest.fixture
def small_disk():
    with tempfile.TemporaryDirectory() as folder:
        if subprocess.run(["mount", "-t", "tmpfs", "-o", "size=128m", "none", folder], capture_output=True).returncode:
            pytest.skip("this user may not mount a disk")
        yield Path(folder)
        subprocess.run(["umount", "--lazy", folder], check=True)


@pytest.fixture
def model_folder(model, tmp_path):
    """The model's files as links. To damage one, replace the link."""
    (tmp_path / "model/onnx").mkdir(parents=True)
    for file, path in zip(files.ALL, files.paths(files.ALL), strict=True):
        (tmp_path / "model" / file.name).symlink_to(path)
    return tmp_path / "model"
