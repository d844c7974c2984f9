"""The commands as an operator runs them, while the service answers."""

from concurrent.futures import ThreadPoolExecutor
from itertools import count

from tests.support.messages import TRIP
from tests.support.servers import Server, wait_until


def test_a_busy_sqlite_service_moves_to_a_running_postgresql_one(tmp_path, postgres):
    with (
        Server(tmp_path / "old", patient=True) as old,
        Server(tmp_path / "new", postgres.url, patient=True) as new,
        ThreadPoolExecutor() as pool,
    ):
        for message in (TRIP, "I'm allergic to peanuts", "yes"):
            old.post("turns", user_id="u1", message=message).raise_for_status()
        saved = old.call("GET", "preferences?user_id=u1").json()
        backing_up, users = pool.submit(old.manage, "backup", tmp_path / "backup"), count()
        while not backing_up.done():
            assert old.post("turns", user_id=next(users), message=TRIP).json()["reason"] == "shown"
        backing_up.result().check_returncode()

        restored = new.manage("restore", tmp_path / "backup")
        assert restored.returncode == 0, restored.stderr
        assert "last used with another SECRET_KEY" in restored.stderr
        new.key = old.key
        wait_until(lambda: new.call("GET", "preferences?user_id=u1").json() == saved)
        assert [one["value"] for one in saved["results"]] == ["peanuts"]
        assert new.post("turns", user_id="u1", message=TRIP).json()["reason"] == "cooldown"
        assert new.post("turns", user_id="u2", message=TRIP).json()["reason"] == "shown"
