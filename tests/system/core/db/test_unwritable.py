"""A database that answers, but cannot take a write."""

import os
from contextlib import contextmanager, suppress
from itertools import count

import pytest

from tests.support.load import at_once
from tests.support.messages import BILL, TRIP
from tests.support.postgres import Postgres
from tests.support.servers import Server, wait_until


@contextmanager
def full(disk):
    wait_until(lambda: not any(log.stat().st_size for log in disk.glob("*-wal")))  # Emptying it would make room.
    with suppress(OSError), (disk / "filler").open("wb", buffering=0) as filler:
        while True:
            filler.write(bytes(2**20))
    yield
    (disk / "filler").unlink()


@contextmanager
def read_only(postgres, *, by):
    """A host sets it for the server, or for new sessions of one database, and then ends the old ones."""
    writer = f"{postgres.url}?options=-cdefault_transaction_read_only%3Doff"
    postgres.execute(f"ALTER {by} SET default_transaction_read_only = on")
    postgres.execute("SELECT pg_reload_conf()")
    if by != "SYSTEM":
        others = "FROM pg_stat_activity WHERE backend_type = 'client backend' AND pid <> pg_backend_pid()"
        postgres.execute(f"SELECT pg_terminate_backend(pid) {others}")
    yield
    postgres.execute(f"ALTER {by} RESET default_transaction_read_only", url=writer)
    postgres.execute("SELECT pg_reload_conf()")


def assert_refuses_and_recovers(server, fault):
    users = count(100)

    def hint(_=None):
        return server.post("turns", user_id=next(users), message=TRIP, message_id=os.urandom(100).hex()).status_code

    def is_ready():
        return server.http.get("/readyz").status_code == 200

    at_once(8, hint)
    with fault:
        wait_until(lambda: not is_ready())  # Before any call has failed.
        assert set(at_once(8, hint)) == {503}
        assert not any(is_ready() for _ in range(5))
        assert server.post("hints/check", user_id=0, message="hello").json()["reason"] == "no_match"
    wait_until(is_ready)
    wait_until(lambda: set(at_once(8, hint)) == {200})
    assert server.post("turns", user_id=100, message=TRIP).json()["reason"] == "cooldown"
    assert server.post("turns", user_id=100, message=BILL).json()["reason"] == "shown"
    assert "Traceback" not in server.output


@pytest.mark.parametrize("by", ["SYSTEM", "DATABASE postgres"])
def test_a_read_only_postgresql(tmp_path, postgres, by):
    with Server(tmp_path, postgres.url) as server:
        assert_refuses_and_recovers(server, read_only(postgres, by=by))
        assert "the database is read-only" in server.output


def test_a_call_that_is_first_to_find_it_read_only_gets_a_503(tmp_path, postgres):
    with Server(tmp_path, postgres.url) as server, read_only(postgres, by="DATABASE postgres"):
        assert server.post("turns", user_id=0, message=TRIP).json()["error"]["code"] == "unavailable"
        refused = server.manage("create_api_key", "more").stderr
        assert ("read-only" in refused, refused.count("\n")) == (True, 1)


def test_a_full_disk_under_postgresql(tmp_path, small_disk, postgres_template):
    with Postgres(inside=small_disk, copy_of=postgres_template) as postgres, Server(tmp_path, postgres.url) as server:
        assert_refuses_and_recovers(server, full(small_disk))


def test_a_full_disk_under_sqlite(tmp_path, small_disk):
    with Server(tmp_path, HINTSITE_DATA_DIR=str(small_disk)) as server:
        assert_refuses_and_recovers(server, full(small_disk))


def test_a_limit_on_temporary_files_is_no_full_disk(tmp_path, postgres):
    with Server(tmp_path, f"{postgres.url}?options=-ctemp_file_limit%3D0") as server:
        assert server.http.get("/readyz").status_code == 200
