from functools import partial
from urllib.parse import urlsplit
from uuid import uuid4

import pytest

from tests.support.browser import follow, new_page
from tests.support.postgres import Postgres
from tests.support.servers import Server, empty_database, new_database


def migrate(folder, database_url=""):
    done = Server(folder, database_url).manage("migrate")
    assert done.returncode == 0, done.stderr


@pytest.fixture(scope="session", autouse=True)
def sqlite_template(tmp_path_factory):
    migrate(folder := tmp_path_factory.mktemp("template"))
    Server.sqlite_template = folder / "data/hintsite.sqlite3"


@pytest.fixture(scope="session")
def migrated_database(database_server, tmp_path_factory):
    """Called in a `with`, it gives the URL of a new, migrated database of the kind that the suite is running on."""
    with empty_database(database_server) as url:
        if url:
            migrate(tmp_path_factory.mktemp("template"), url)
        yield partial(new_database, database_server, template=urlsplit(url).path[1:])


@pytest.fixture
def database_url(migrated_database):
    with migrated_database() as url:
        yield url


@pytest.fixture(scope="session")
def postgres_template(tmp_path_factory):
    with Postgres(fsync=False) as template:
        migrate(tmp_path_factory.mktemp("template"), template.url)
        template.stop()
        yield template


@pytest.fixture
def postgres(postgres_template):
    """A migrated PostgreSQL of the test's own, which it may stop or damage."""
    with Postgres(copy_of=postgres_template, fsync=False) as running:
        yield running


@pytest.fixture(scope="session")
def live(migrated_database, tmp_path_factory):
    """The server that tests share. Each has its own users, and leaves the hints and rules alone."""
    with migrated_database() as url, Server(tmp_path_factory.mktemp("live"), url, patient=True) as server:
        yield server


@pytest.fixture
def user_id():
    """A user whom `live` has not met."""
    return uuid4().hex


@pytest.fixture
def server(tmp_path, database_url):
    """A server of the test's own, which it may reconfigure, count on being empty, or stop."""
    with Server(tmp_path, database_url, patient=True) as running:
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
