"""A running server reads several tables in one statement, in another order than a command changes them."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import psycopg

from tests.support.locks import holding
from tests.support.servers import Server, wait_until


def assert_outlasts_a_reader(postgres, service, command, *, first, then):
    reading = f"SET deadlock_timeout = '5s'; SELECT * FROM {first}"  # So it is the command that gives way.
    with ThreadPoolExecutor() as pool, holding(postgres.url, reading) as reader:
        running = pool.submit(service.manage, *command)
        wait_until(lambda: running.done() or postgres.execute("SELECT * FROM pg_locks WHERE NOT granted"))
        assert not running.done()
        with suppress(psycopg.errors.DeadlockDetected):
            reader.execute(f"SELECT * FROM {then}")
        reader.rollback()
    assert running.result().returncode == 0, running.result().stderr


def test_restore(tmp_path, postgres):
    service = Server(tmp_path, postgres.url)
    service.manage("backup", tmp_path / "backup").check_returncode()
    command = ["restore", tmp_path / "backup"]
    assert_outlasts_a_reader(postgres, service, command, first="django_content_type", then="core_chatuser")


def test_migrate(tmp_path, empty_postgres):
    service = Server(tmp_path, empty_postgres.url)
    service.manage("migrate", "core", "0001").check_returncode()
    assert_outlasts_a_reader(empty_postgres, service, ["migrate"], first="core_rules", then="core_chatuser")
