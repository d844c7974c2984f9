"""The application under servers that fork after importing it, import it in each worker, or spawn."""

import re
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, suppress
from datetime import UTC, datetime
from http.client import HTTPConnection
from pathlib import Path

import httpx
import httpx2
import pytest

from tests.support.load import at_once
from tests.support.messages import TRIP
from tests.support.servers import ROOT, Gunicorn, Preloading, Server, Spawning, wait_until


def assert_works_and_follows_edits(server):
    def reasons(**fields):
        return sorted(at_once(8, lambda _: server.post("turns", message=TRIP, **fields).json()["reason"]))

    assert reasons(user_id="u1") == ["cooldown"] * 7 + ["shown"]
    server.manage("shell", "-c", "Rules.objects.update(paused=True)").check_returncode()
    wait_until(lambda: reasons(user_id="u2", dry_run=True) == ["paused"] * 8)
    assert server.http.get("/static/admin/css/base.css").status_code == 200
    assert server.stop() == 0
    assert "Traceback" not in server.output


@pytest.mark.parametrize("kind", [Preloading, Gunicorn])
def test_gunicorn(tmp_path, database_url, kind):
    with kind(tmp_path, database_url, workers=2) as server:
        assert_works_and_follows_edits(server)


@pytest.mark.parametrize("kind", [Server, Preloading])
def test_an_idle_connection_stays_open_for_longer_than_the_clients_keep_it(tmp_path, kind):
    with kind(tmp_path) as server, closing(HTTPConnection("127.0.0.1", server.port, timeout=30)) as kept:
        for pause in (0, httpx2.Limits().keepalive_expiry + 1):
            time.sleep(pause)
            kept.request("GET", "/healthz")
            assert kept.getresponse().read()


def test_gunicorn_is_not_ready_until_the_database_is_migrated(tmp_path, empty_database_url):
    def advice():
        with suppress(httpx.TransportError):
            return server.http.get("/readyz").json()["error"]["message"]

    server = Preloading(tmp_path, empty_database_url)
    server.manage("migrate", "core", "0001").check_returncode()
    try:
        Server.launch(server)
        assert "hintsite migrate" in wait_until(advice)
        server.manage("migrate").check_returncode()
        server.key = server.manage("create_api_key", "tests").stdout.strip()
        server.wait_until_ready()
        wait_until(lambda: server.post("turns", user_id="u1", message=TRIP).json().get("reason") == "shown")
    finally:
        server.kill()


def test_spawned_workers_answer_to_the_host_that_was_named(tmp_path, database_url):
    server = Spawning(tmp_path, database_url)
    server.options = ["--host", "127.0.0.2"]
    server.http.base_url = f"http://127.0.0.2:{server.port}"
    with server:
        assert_works_and_follows_edits(server)


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_workers_share_the_models_memory_where_python_would_not_fork_them(tmp_path):
    server = Spawning(tmp_path, workers=2)
    server.program = [part.replace("'spawn'", "'forkserver'") for part in server.program]  # As from Python 3.14.
    with server:
        pid = server.process.pid
        memory = dict(re.findall(r"(\w+): +(\d+) kB", Path(f"/proc/{pid}/smaps_rollup").read_text()))
        assert int(memory["Shared_Dirty"]) > int(memory["Anonymous"]) / 2


@pytest.mark.parametrize("kind", [Server, Preloading])
def test_a_worker_that_stops_saves_each_keys_last_use(tmp_path, kind):
    with kind(tmp_path, from_scratch=True) as server:
        server.post("hints/check", user_id="u1", message="hi").raise_for_status()
        wait_until(lambda: last_use(server))
        again_at = datetime.now(UTC)
        server.post("hints/check", user_id="u1", message="hi")
        assert server.stop() == 0
        assert datetime.fromisoformat(last_use(server)).replace(tzinfo=UTC) > again_at


def last_use(server):
    with closing(sqlite3.connect(server.folder / "data/hintsite.sqlite3")) as database:
        return database.execute("SELECT max(last_used_at) FROM core_apikey").fetchone()[0]


def test_importing_it_leaves_no_thread(tmp_path, database_url):
    server = Server(tmp_path, database_url, PYTHONPATH=str(ROOT))
    server.manage("migrate").check_returncode()
    script = "import threading, hintsite.wsgi; print([thread.name for thread in threading.enumerate()])"
    result = subprocess.run([sys.executable, "-c", script], env=server.env, capture_output=True, text=True)
    assert result.stdout == "['MainThread']\n", result.stderr


def test_collectstatic_gathers_the_files_for_a_proxy(tmp_path):
    Server(tmp_path, STATIC_ROOT=str(tmp_path / "www")).manage("collectstatic", "--no-input").check_returncode()
    assert all((tmp_path / "www" / name).is_file() for name in ("plotly/plotly.min.js", "admin/css/base.css"))


def test_a_server_with_another_secret_says_so_and_one_that_lists_the_earlier_does_not(tmp_path, database_url):
    def warnings(**secrets):
        with Server(tmp_path / secrets["SECRET_KEY"], database_url, HINTSITE_DATA_DIR=str(tmp_path), **secrets) as one:
            return [line for line in one.output.splitlines() if "SECRET_KEY" in line]

    assert warnings(SECRET_KEY="zebra") == []
    assert warnings(SECRET_KEY="yak", SECRET_KEY_FALLBACKS="zebra") == []
    [line] = warnings(SECRET_KEY="xerus")
    assert "xerus" not in line


def test_a_worker_that_serves_only_the_api_never_loads_plotly():
    script = "import sys, django; django.setup(); import hintsite.urls; print('plotly' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "False\n"
