import signal

import pytest

from hintsite.core.db.long_jobs import BATCH
from tests.support.servers import Server

KILLED_BEFORE_THE_COMMIT = """
import os, signal
from django.core.management import call_command
from django.db import connection

def die(execute, sql, *rest):
    result = execute(sql, *rest)
    if "INSERT INTO capability_hint_cooldowns" in sql:
        os.kill(os.getpid(), signal.SIGKILL)
    return result

with connection.execute_wrapper(die):
    call_command("import_cooldowns", {path!r})
"""


@pytest.fixture
def table(tmp_path):
    rows = "".join(f"u{number},trip_planner,2026-01-08\n" for number in range(2 * BATCH))
    (path := tmp_path / "cooldowns.csv").write_text(f"user_id,capability,last_shown_at\n{rows}")
    return str(path)


def test_a_killed_import_leaves_nothing_in_force(tmp_path, database_url, table):
    site = Server(tmp_path, database_url)
    assert site.manage("shell", "-c", KILLED_BEFORE_THE_COMMIT.format(path=table)).returncode == -signal.SIGKILL
    assert site.manage("shell", "-v0", "-c", "print(ChatUser.objects.count())").stdout == "0\n"
    assert "imported: 1000." in site.manage("import_cooldowns", table).stdout


def test_it_works_through_pgbouncer(tmp_path, postgres, table):
    with postgres.behind_pgbouncer() as url:
        assert "imported: 1000." in Server(tmp_path, url).manage("import_cooldowns", table).stdout
