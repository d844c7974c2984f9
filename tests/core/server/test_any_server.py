"""The application under servers that fork after importing it, import it in each worker, or spawn."""

import subprocess
import sys
from contextlib import suppress

import httpx
import pytest

from tests.capabilities.test_decide import TRIP
from tests.core.db.load import at_once
from tests.servers import ROOT, Gunicorn, Preloading, Server, Spawning, wait_until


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


def test_gunicorn_is_not_ready_until_the_database_is_migrated(tmp_path, database_url):
    def advice():
        with suppress(httpx.TransportError):
            return server.http.get("/readyz").json()["error"]["message"]

    server = Preloading(tmp_path, database_url)
    server.manage("migrate", "core", "0001").check_returncode()
    try:
        Server.launch(server)
        assert "hintsite migrate" in wait_until(advice)
        server.key = server.manage("create_api_key", "which migrates").stdout.strip()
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
