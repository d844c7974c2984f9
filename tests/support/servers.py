"""Real `manage.py serve` processes on loopback."""

import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import threading
import time
import uuid
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import urlsplit

import httpx
import psycopg
import pytest

from tests.support.forking import Fork

ROOT = Path(__file__).parents[2]
MANAGE = [sys.executable, str(ROOT / "manage.py")]
GUNICORN_OPTIONS = re.search(r"gunicorn (.+) hintsite.wsgi", (ROOT / "docs/deploying.md").read_text())[1].split()
# Other settings may be read as Python starts or the models load, which a fork is past.
SETTINGS_A_FORK_HEEDS = {
    "HINTSITE_BEHIND_TLS_PROXY",
    "HINTSITE_DATA_DIR",
    "HINTSITE_PREFERENCES_DIR",
    "SECRET_KEY",
    "SECRET_KEY_FALLBACKS",
}


def free_port():
    """Left in TIME_WAIT: a server may take it by number, but no other test is handed it while that one starts."""
    with socket.create_server(("127.0.0.1", 0)) as listener, socket.create_connection(listener.getsockname()):
        listener.accept()[0].close()
        return listener.getsockname()[1]


def wait_until(condition, *, seconds=300):
    """The limit only keeps a broken run from hanging; it is no speed target."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.05)
    return result


def required_tool(name, path=None):
    """Skip where a program is missing, except in CI, which installs them all."""
    if not (found := shutil.which(name, path=path)):
        (pytest.fail if os.environ.get("HINTSITE_TEST_ALL") else pytest.skip)(f"{name} is not installed")
    return found


@contextmanager
def empty_database(server_url):
    """The URL of a new database on that PostgreSQL server, or "" for SQLite."""
    with new_database(server_url, template="template1") as url:
        yield url


@contextmanager
def new_database(server_url, *, template):
    """The URL of a copy of the template database on that PostgreSQL server, or "" for SQLite."""
    if not server_url:
        yield ""
        return
    name = f"hintsite_{uuid.uuid4().hex}"
    _administer(server_url, f"CREATE DATABASE {name} TEMPLATE {template}")
    try:
        yield urlsplit(server_url)._replace(path=f"/{name}").geturl()
    finally:
        _administer(server_url, f"DROP DATABASE {name} WITH (FORCE)")


def _administer(server_url, statement):
    with psycopg.connect(server_url, autocommit=True) as admin:
        admin.execute(statement)


class PoolPerThread(threading.local, httpx.HTTPTransport):
    """In a pool that threads share, one can close an idle connection just as another is handed it."""


class Server:
    """`key` and `password` come from the first run's output; a second server on one database prints none.

    Under tests/system it takes two shortcuts, unless it is to start `from_scratch` as a new user's does. On SQLite it
    gets a copy of a migrated database. And where its settings allow, it is a fork that has the models loaded.
    A `patient` fork gives a query far longer than usual, so that a machine that stalls is no outage.
    """

    program = MANAGE
    options = ()
    sqlite_template = None

    def __init__(self, folder, database_url="", *, workers=1, from_scratch=False, patient=False, **settings):
        self._patient = patient
        self._takes_shortcuts = self.sqlite_template and not from_scratch
        self._can_fork = SETTINGS_A_FORK_HEEDS.issuperset(settings)
        self.folder, self.workers, self.port = Path(folder), workers, free_port()
        self.folder.mkdir(parents=True, exist_ok=True)
        self.url = f"http://127.0.0.1:{self.port}"
        self.env = os.environ | {
            "DJANGO_SETTINGS_MODULE": "hintsite.settings",
            "HINTSITE_DATA_DIR": str(self.folder / "data"),
            "DATABASE_URL": database_url,
            **settings,
        }
        self.process = self.key = self.password = None
        self.http = httpx.Client(base_url=self.url, timeout=30, trust_env=False, transport=PoolPerThread(verify=False))

    def __enter__(self):
        return self.launch().wait_until_ready()

    def __exit__(self, *_):
        self.kill()
        self.http.close()

    @property
    def output(self):
        return (self.folder / "serve.log").read_text()

    @property
    def command(self):
        return [*self.program, "serve", "--port", str(self.port), "--workers", str(self.workers), *self.options]

    def launch(self):
        self._copy_sqlite_template()
        if self._takes_shortcuts and self._can_fork and self.command[:2] == MANAGE:
            self.process = Fork(self.command[1:], env=self.env, log=self.folder / "serve.log", patient=self._patient)
            return self
        with (self.folder / "serve.log").open("a") as log:
            self.process = subprocess.Popen(self.command, env=self.env, stdout=log, stderr=log, start_new_session=True)
        return self

    def _copy_sqlite_template(self):
        file = Path(self.env["HINTSITE_DATA_DIR"], "hintsite.sqlite3")
        if self._takes_shortcuts and not self.env["DATABASE_URL"] and not file.exists():
            file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            shutil.copy(self.sqlite_template, file)

    def wait_until_ready(self):
        try:
            wait_until(self._is_ready)
        except AssertionError:
            self.kill()
            raise
        printed = dict(re.findall(r"(API key|Password): +(\S+)", self.output))
        self.key, self.password = printed.get("API key", self.key), printed.get("Password", self.password)
        return self

    def _is_ready(self):
        assert self.process.poll() is None, self.output
        with suppress(httpx.TransportError):
            return self.http.get("/readyz").status_code == 200

    def stop(self):
        self.process.terminate()
        return self.process.wait(60)

    def kill(self):
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()

    def manage(self, *arguments):
        return subprocess.run([*self.program, *map(str, arguments)], env=self.env, capture_output=True, text=True)

    def call(self, method, path, **options):
        return self.http.request(method, f"/api/v1/{path}", headers={"Authorization": f"Bearer {self.key}"}, **options)

    def post(self, path, **body):
        return self.call("POST", path, json=body)


class Spawning(Server):
    """As on macOS, where a worker inherits nothing but the environment."""

    program = [
        sys.executable,
        "-c",
        f"import multiprocessing, sys; sys.path.insert(0, {str(ROOT)!r}); import hintsite.cli;"
        "multiprocessing.set_start_method('spawn'); hintsite.cli.main()",
    ]


class Gunicorn(Server):
    options = [option for option in GUNICORN_OPTIONS if option != "--preload"]

    @property
    def command(self):
        where = ["--chdir", ROOT, "--bind", f"127.0.0.1:{self.port}", "--no-control-socket"]
        size = ["--workers", str(self.workers), "--timeout", "120"]
        return [sys.executable, "-m", "gunicorn", *self.options, *where, *size, "hintsite.wsgi"]

    def launch(self):
        self._copy_sqlite_template()
        self.manage("migrate").check_returncode()
        self.key = self.manage("create_api_key", "tests").stdout.strip()
        return super().launch()


class Preloading(Gunicorn):
    """As the manual deploys it."""

    options = GUNICORN_OPTIONS
