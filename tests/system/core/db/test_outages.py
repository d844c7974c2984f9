"""A database that is down, frozen or locked. The benchmark measures how soon the 503 comes."""

import time

import pytest

from hintsite.core.db.outage import FAILED_USER_SECONDS
from tests.support.load import at_once
from tests.support.locks import holding, sqlite_write_lock
from tests.support.messages import BILL, TRIP
from tests.support.servers import Server, wait_until


def assert_survives(server, outage):
    at_once(8, lambda number: server.post("hints/check", user_id=number, message=TRIP).raise_for_status())
    with outage:
        refusals = at_once(24, lambda number: server.post("hints/check", user_id=number, message=BILL))
        assert {answer.status_code for answer in refusals} == {503}, (
            [answer.text for answer in refusals],
            server.output,
        )
        assert {answer.json()["error"]["code"] for answer in refusals} == {"unavailable"}
        assert [server.http.get(path).status_code for path in ("/readyz", "/healthz")] == [503, 200]
        assert "no_match" in server.post("hints/check", user_id=0, message="hello").text, server.output
        for path in ("preferences", "proposals", "preferences/export", "user-data", "metrics"):
            assert server.call("GET", path, params={"user_id": 0}).status_code == 503
    wait_until(lambda: server.http.get("/readyz").status_code == 200)
    time.sleep(FAILED_USER_SECONDS)  # Until then, a user whose call failed has too little time for a busy machine.
    reasons = [server.post("hints/check", user_id=0, message=message).json()["reason"] for message in (TRIP, BILL)]
    assert reasons == ["cooldown", "shown"]
    assert "Traceback" not in server.output
    assert "The database is away or busy" in server.output
    assert "Service Unavailable" not in server.output


@pytest.mark.parametrize("fault", ["stopped", "frozen"])
def test_the_service_outlives_postgresql(tmp_path, postgres, fault):
    with Server(tmp_path, postgres.url) as server:
        assert_survives(server, getattr(postgres, fault)())


LOSE_A_TRANSACTION = """
from django.db import OperationalError, connection, transaction
try:
    with transaction.atomic():
        connection.cursor().execute("SELECT pg_terminate_backend(pg_backend_pid())")
except OperationalError:
    print(connection.connection, connection.get_autocommit())
"""


def test_a_transaction_that_loses_its_connection_waits_for_no_other(tmp_path, postgres):
    printed = Server(tmp_path, postgres.url).manage("shell", "-v0", "-c", LOSE_A_TRANSACTION).stdout
    assert printed == "None True\n"


def test_it_does_so_behind_pgbouncer(tmp_path, postgres):
    with postgres.behind_pgbouncer() as url, Server(tmp_path, url) as server:
        assert_survives(server, postgres.stopped())


def test_a_table_locked_too_long_is_an_outage(tmp_path, postgres):
    with Server(tmp_path, postgres.url) as server:
        assert_survives(server, holding(postgres.url, "LOCK TABLE capability_hint_cooldowns"))


def test_so_is_sqlites_write_lock(tmp_path):
    with Server(tmp_path) as server:
        assert_survives(server, sqlite_write_lock(server))


def test_one_users_lock_refuses_that_user_alone(tmp_path, postgres):
    with Server(tmp_path, postgres.url) as server:
        server.post("hints/check", user_id="stuck", message=TRIP)
        with holding(postgres.url, "SELECT * FROM core_chatuser FOR UPDATE") as holder:
            stuck = at_once(12, lambda _: server.post("hints/check", user_id="stuck", message=BILL).status_code)
            assert set(stuck) == {503}
            wait_until(lambda: server.post("hints/check", user_id="other", message=TRIP).status_code == 200)
            wait_until(lambda: not holder.execute("SELECT * FROM pg_locks WHERE NOT granted").fetchall())
        assert wait_until(
            lambda: server.post("hints/check", user_id="stuck", message=BILL, message_id="m").json().get("hint")
        )


@pytest.mark.parametrize("seconds_down", [0, 2])  # The longer spans several background reads of the configuration.
def test_a_restart_between_two_requests_goes_unnoticed(tmp_path, postgres, seconds_down):
    with Server(tmp_path, postgres.url) as server:
        at_once(24, lambda number: server.post("hints/check", user_id=number, message=TRIP))
        with postgres.stopped():
            time.sleep(seconds_down)
        assert server.post("hints/check", user_id=0, message=TRIP).json()["reason"] == "cooldown"
        assert "The database is away or busy" not in server.output


def test_a_command_names_a_database_that_is_away(tmp_path, postgres):
    with postgres.stopped():
        result = Server(tmp_path, postgres.url).manage("create_api_key", "staging")
    assert (result.returncode, result.stdout) == (1, "")
    assert "The database is away" in result.stderr
    assert "Traceback" not in result.stderr
