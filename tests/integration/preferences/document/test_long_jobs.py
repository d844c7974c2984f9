"""Large imports, exports and erasures leave other users alone, and stay all or nothing."""

from itertools import count

import psycopg
import pytest
from django.db import OperationalError, connection
from django.test.utils import CaptureQueriesContext

from hintsite.core.db import outage
from hintsite.core.db.long_jobs import BATCH
from hintsite.core.db.snapshot import Snapshot
from preferences.document import importing, mirror
from preferences.models import Preference
from tests.support.database import everything_stored
from tests.support.files import one_group
from tests.support.meanwhile import before_statement, elsewhere
from tests.support.messages import TRIP
from tests.support.servers import wait_until

pytestmark = pytest.mark.django_db(transaction=True)


def things(number):
    return one_group(things=[f"thing {n}" for n in range(number)], floor=3)


@pytest.fixture
def while_merging(monkeypatch):
    """Runs each action elsewhere, after one try at an import has been worked out."""

    def pause(actions):
        merge, actions = importing.merge, iter(actions)

        def paused(*arguments):
            merged = merge(*arguments)
            elsewhere(next(actions, lambda: None))
            return merged

        monkeypatch.setattr(importing, "merge", paused)

    return pause


def test_both_another_user_and_the_same_one_are_served_while_an_import_is_worked_out(chat, while_merging):
    reasons = []
    while_merging([lambda: reasons.extend(chat.as_user(user).turn(TRIP).reason for user in ("u1", "u2"))])
    assert chat.import_file(things(3)).imported == 3
    assert reasons == ["shown", "shown"]


@pytest.mark.parametrize("change", ["save", "edit", "rename"])
def test_what_is_saved_meanwhile_wins_over_the_file(chat, clock, while_merging, change):
    jazz = chat.save("I love jazz")
    hyatt = {"category": "travel.hotels", "key": "primary_chain", "value": "Hyatt"}
    changes = {
        "save": lambda: chat.save("I prefer Hyatt"),
        "edit": lambda: chat.send("patch", f"preferences/{jazz.id}", **hyatt),
        "rename": lambda: Preference.objects.update(**hyatt),
    }
    while_merging([changes[change]])
    report = chat.import_file(one_group(primary_chain="Marriott"))
    assert (report.imported, [clash.saved.value for clash in report.clashes]) == (0, ["Hyatt"])


def test_fields_that_another_import_keeps_meanwhile_are_not_lost(chat, while_merging):
    while_merging([lambda: chat.import_file(one_group(floor=3))])
    chat.import_file(one_group(price=200))
    assert chat.export().preferences.travel.hotels == {"floor": 3, "price": 200}


def test_an_import_gives_up_on_a_user_who_never_stops_changing(chat, while_merging):
    jazz = chat.save("I love jazz")
    while_merging(lambda n=n: chat.send("patch", f"preferences/{jazz.id}", value=f"jazz {n}") for n in count())
    assert "kept changing" in chat.import_file(things(3), status=503).error.message
    assert len(chat.saved()) == 1


def test_an_import_that_fails_at_its_last_write_leaves_nothing(chat):
    def fail(execute, sql, *rest):
        if sql.startswith('INSERT INTO "preferences_keptfields"'):
            raise OperationalError("the disk is full")
        return execute(sql, *rest)

    before = everything_stored()
    with connection.execute_wrapper(fail):
        chat.import_file(things(BATCH + 1), status=503)
    assert everything_stored() == before


@pytest.mark.parametrize("route", ["preferences/export", "user-data", "proposals"])
def test_a_read_holds_up_no_writer_and_shows_one_moment(chat, clock, route):
    chat.import_file(things(3))
    chat.detect("I love jazz")
    whole = chat.send("get", route)

    def write():
        return chat.import_file(one_group(more="ramen", price=200)).imported, chat.detect("I love sushi")[0].value

    with before_statement('FROM "preferences_preference"', write) as written:
        assert chat.send("get", route) == whole
    assert written == [(1, "sushi")]
    assert chat.send("get", route) != whole


def test_writing_one_users_file_does_not_hold_up_anothers(chat, settings, tmp_path):
    settings.HINTSITE_PREFERENCES_DIR = tmp_path
    with mirror._locked_folder("u2"):
        assert mirror.folder_name("u1")[-20:-18] != mirror.folder_name("u2")[-20:-18]
        chat.save("I love sushi")
    assert len(list(tmp_path.glob("*/preferences.json"))) == 1


def test_erasure_takes_as_many_statements_for_a_large_user_as_for_a_small_one(chat, monkeypatch):
    def statements(size):
        chat.import_file(things(size))
        monkeypatch.setattr(Snapshot, "max_age", 3600)
        with CaptureQueriesContext(connection) as queries:
            assert chat.send("delete", "user-data").erased
        return len([query for query in queries if "wal_checkpoint" not in query["sql"]])

    assert statements(1000) == statements(1)
    assert not Preference.objects.exists()


@pytest.mark.skipif(connection.vendor != "postgresql", reason="SQLite has no table locks")
@pytest.mark.parametrize("method", ["get", "delete"])
def test_a_long_job_is_given_time_to_work_but_not_to_wait_for_a_lock(chat, caplog, method):
    chat.import_file(things(3))
    with psycopg.connect(**connection.get_connection_params()) as holder:
        holder.execute("LOCK TABLE preferences_preferencechange")
        chat.send(method, "user-data", status=503)
    assert "lock timeout" in caplog.text
    wait_until(lambda: not outage.breaker.is_open)
    assert len(chat.saved()) == 3
