"""Importing cooldowns holds its locks for two statements, and is all or nothing."""

import signal
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from capabilities.models import Cooldown
from capabilities.transfer.cooldown_staging import import_cooldowns
from hintsite.core.db.long_jobs import BATCH
from hintsite.core.models import ChatUser
from tests.capabilities.test_decide import TRIP
from tests.meanwhile import before_statement
from tests.postgres import Postgres
from tests.servers import Server


def yesterday_for(users):
    return {f"u{number}": {"trip_planner": timezone.now() - timedelta(days=1)} for number in range(users)}


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("step", ["INSERT INTO staged_cooldowns", "DELETE FROM staged_cooldowns"])
def test_a_user_in_the_file_gets_a_hint_while_it_is_staged_and_that_later_showing_wins(chat, clock, step):
    with before_statement(step, lambda: chat.turn(TRIP).reason) as reasons:
        assert import_cooldowns(yesterday_for(3)) == 2
    assert reasons == ["shown"]
    assert Cooldown.objects.get(user__external_id="u1").last_shown_at == timezone.now()


def test_two_statements_write_however_many_rows_there_are(db):
    writes = []

    def note(execute, sql, *rest):
        if sql.split()[0] in ("INSERT", "UPDATE") and "INTO staged_cooldowns" not in sql:
            writes.append(sql)
        return execute(sql, *rest)

    with connection.execute_wrapper(note):
        assert import_cooldowns(yesterday_for(3 * BATCH)) == Cooldown.objects.count() == 3 * BATCH
    assert len(writes) == 2


def test_an_imported_showing_is_recorded_as_a_live_one_would_be(db):
    first = timezone.now().replace(microsecond=123456) - timedelta(hours=2)
    ChatUser.objects.create(external_id="007", playground=True)
    user, expected = ChatUser.objects.create(external_id="007", opted_out=True), Cooldown()
    for shown_at in (first, first + timedelta(hours=1)):
        assert import_cooldowns({"007": {"trip_planner": shown_at}}) == 1
        expected.start(shown_at, held_out=False)
        (row,) = Cooldown.objects.values("last_shown_at", "times_shown", "recent_showings", "exposed")
        assert row == {name: getattr(expected, name) for name in row}
    assert Cooldown.objects.get(user__opted_out=True).user == user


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


@pytest.mark.skipif(connection.vendor != "postgresql", reason="it runs once, with the PostgreSQL suite")
def test_it_works_through_pgbouncer(tmp_path, table):
    with Postgres() as postgres, postgres.behind_pgbouncer() as url:
        assert "imported: 1000." in Server(tmp_path, url).manage("import_cooldowns", table).stdout
