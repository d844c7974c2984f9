import threading

import pytest

from hintsite.core.db import snapshot
from hintsite.core.db.snapshot import Snapshot
from tests.servers import wait_until


@pytest.fixture
def watched(monkeypatch):
    """A snapshot of `rows`, whose building waits for `go`. Its watcher ends with the test."""
    monkeypatch.setattr(Snapshot, "_all", [])
    monkeypatch.setattr(snapshot, "WATCH_SECONDS", 0.001)
    rows, go, builders = ["first"], threading.Event(), []

    def build(row):
        builders.append(threading.current_thread())
        go.wait()
        if row == "end":
            raise SystemExit
        return {"first": "FIRST", "second": "SECOND"}[row]

    go.set()
    held = Snapshot(lambda: rows[-1], build)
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
    assert builders[1:] == [held._watcher]


def test_a_failed_build_keeps_the_last_value_and_the_watching_goes_on(watched, caplog):
    held, rows, _, _ = watched
    rows.append("broken")
    wait_until(lambda: "could not be loaded" in caplog.text)
    assert held.get() == "FIRST"
    rows.append("second")
    wait_until(lambda: held.get() == "SECOND")
