"""Importing cooldowns holds its locks for two statements a batch."""

from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from capabilities.models import Cooldown
from capabilities.transfer import cooldown_staging
from capabilities.transfer.cooldown_staging import import_cooldowns
from hintsite.core.db.long_jobs import BATCH
from hintsite.core.models import ChatUser
from tests.support.meanwhile import before_statement, elsewhere
from tests.support.messages import TRIP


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


@pytest.mark.django_db(transaction=True)
def test_a_large_import_commits_each_batch_and_can_be_run_again(monkeypatch, clock):
    monkeypatch.setattr(cooldown_staging, "ROWS_AT_ONCE", 2)
    committed = []

    def stop_at_the_third_batch(execute, sql, *rest):
        if "CREATE TEMPORARY" in sql:
            committed.append(elsewhere(Cooldown.objects.count))
            if len(committed) == 3:
                raise KeyboardInterrupt
        return execute(sql, *rest)

    with pytest.raises(KeyboardInterrupt), connection.execute_wrapper(stop_at_the_third_batch):
        import_cooldowns(yesterday_for(7))
    assert committed == [0, 2, 4]
    assert import_cooldowns(yesterday_for(7)) == 3
    assert [one.times_shown for one in Cooldown.objects.all()] == [1] * 7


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
