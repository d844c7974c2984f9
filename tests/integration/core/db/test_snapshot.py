import threading

import pytest

from capabilities.models import Hint
from hintsite.core.api.authentication import live_keys
from hintsite.core.db import snapshot
from hintsite.core.db.snapshot import Snapshot
from hintsite.core.db.stamps import stamps_of
from hintsite.core.models import ApiKey, Rules
from tests.support.servers import wait_until


@pytest.fixture
def watched(monkeypatch):
    """A snapshot of `rows`, whose building waits for `go`. Its watcher ends with the test."""
    monkeypatch.setattr(Snapshot, "_all", [])
    monkeypatch.setattr(Snapshot, "_watcher", None)
    monkeypatch.setattr(snapshot, "stamps_of", lambda _: [len(rows)])
    monkeypatch.setattr(snapshot, "WATCH_SECONDS", 0.001)
    rows, go, builders = ["first"], threading.Event(), []

    def build(row):
        builders.append(threading.current_thread())
        go.wait()
        return {"first": "FIRST", "second": "SECOND"}[row]

    def read():
        if rows[-1] == "end":
            raise SystemExit
        return rows[-1]

    go.set()
    held = Snapshot(read, build, models=[])
    held.get()
    Snapshot.watch_all()
    yield held, rows, go, builders
    rows.append("end")
    go.set()
    held._watcher.join()


pytestmark = pytest.mark.filterwarnings("ignore::pytest.PytestUnhandledThreadExceptionWarning")


def test_a_request_does_not_wait_while_the_next_value_is_built(watched):
    held, rows, go, builders = watched
    go.clear()
    rows.append("second")
    wait_until(lambda: len(builders) == 2)
    assert held.get() == "FIRST"
    go.set()
    wait_until(lambda: held.get() == "SECOND")
    assert builders[1] is not threading.current_thread()


def test_the_first_load_uses_no_other_thread(monkeypatch):
    monkeypatch.setattr(Snapshot, "_all", [])
    monkeypatch.setattr(snapshot, "stamps_of", lambda _: [1])
    builders = []
    Snapshot(list, lambda _: builders.append(threading.current_thread()), models=[])
    Snapshot.load_all()
    assert builders == [threading.current_thread()]


def test_a_failed_build_keeps_the_last_value_and_the_watching_goes_on(watched, caplog):
    held, rows, _, _ = watched
    rows.append("broken")
    wait_until(lambda: "could not be loaded" in caplog.text)
    assert held.get() == "FIRST"
    rows.append("second")
    wait_until(lambda: held.get() == "SECOND")


def test_a_key_newer_than_the_snapshot_needs_the_database_once(db, client, monkeypatch, django_assert_num_queries):
    Snapshot.load_all()
    monkeypatch.setattr(Snapshot, "max_age", 3600)
    key = ApiKey(name="new").issue()
    assert ApiKey.digest_of(key) not in live_keys.get()

    def check():
        body, headers = {"user_id": "u1", "message": "hello"}, {"Authorization": f"Bearer {key}"}
        return client.post("/api/v1/hints/check", body, content_type="application/json", headers=headers).status_code

    assert check() == 200
    with django_assert_num_queries(0):
        assert check() == 200


def test_a_stamp_changes_with_any_edit_to_its_own_tables_and_no_other(db):
    def changed_by(edit):
        before = stamps_of(groups := ((Hint, Rules), (ApiKey,)))
        edit()
        return [old != new for old, new in zip(before, stamps_of(groups), strict=True)]

    assert changed_by(lambda: None) == [False, False]
    assert changed_by(lambda: Hint.objects.filter(slug="bill_split").update(cooldown_days=7.001)) == [True, False]
    assert changed_by(lambda: Rules.objects.update(complaint_mute_days=0)) == [True, False]
    assert changed_by(ApiKey(name="new").issue) == [False, True]
    assert changed_by(ApiKey.objects.all().delete) == [False, True]
