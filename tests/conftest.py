import os
from datetime import UTC, datetime, timedelta

import pytest
import time_machine
from django.contrib.auth.models import Group, Permission
from django.test import Client

from hintsite.core.db import outage
from hintsite.core.db.snapshot import Snapshot
from hintsite.core.models import ApiKey, Rules
from hintsite.language import encoder
from tests.browser import follow, new_page
from tests.chat import Chat
from tests.servers import Server, empty_database


def pytest_sessionstart(session):
    """Download the model once, before any xdist worker or test server looks for it."""
    if not hasattr(session.config, "workerinput"):
        encoder.prepare()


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


@pytest.fixture
def database_url():
    """An empty database of the kind that the suite is running on."""
    with empty_database(os.environ["DATABASE_URL"]) as url:
        yield url


@pytest.fixture
def server(tmp_path, database_url):
    with Server(tmp_path, database_url) as running:
        yield running


@pytest.fixture
def page():
    """A Chromium page. The test fails on a request to another host, or an error outside `expected_errors`."""
    problems = []
    with new_page() as page:
        page.on("pageerror", problems.append)
        page.on("console", lambda message: message.type == "error" and problems.append(message.text))
        page.on("request", lambda request: _is_foreign(request.url) and problems.append(request.url))
        page.expected_errors = []
        yield page
    assert [each for each in problems if not any(part in str(each) for part in page.expected_errors)] == []


def _is_foreign(url):
    return not url.startswith(("http://127.0.0.1:", "data:", "blob:"))


@pytest.fixture
def admin_page(page, server):
    """The page, logged in as the server's first admin."""
    page.goto(f"{server.url}/admin/")
    page.fill("#id_username", "admin")
    page.fill("#id_password", server.password)
    follow(page.locator("input[type=submit]"))
    return page
