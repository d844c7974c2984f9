import pytest

from hintsite.core.models import Milestone
from hintsite.privacy import sweeper
from metrics.counting import rollups


@pytest.fixture
def roll_ups(db, clock, monkeypatch):
    days = []
    monkeypatch.setattr(rollups, "is_busy", lambda period: True)
    monkeypatch.setattr(rollups, "count_ahead", lambda period, now: days.append(now))
    return days


def fail(*_):
    raise KeyError("unexpected")


def test_a_chore_that_fails_stops_no_other(roll_ups, monkeypatch, caplog):
    monkeypatch.setattr(sweeper, "sweep", fail)
    sweeper.do_chores()
    assert ("KeyError" in caplog.text, len(roll_ups)) == (True, 1)


def test_one_worker_rolls_up_each_day(roll_ups, clock):
    for _ in range(3):
        for _worker in range(2):
            sweeper.do_chores()
        clock.advance(days=1)
    assert [now.day for now in roll_ups] == [9, 10, 11]
    assert Milestone.objects.filter(name__startswith="rolled up").count() == 1


def test_a_roll_up_that_fails_is_tried_again(roll_ups, monkeypatch):
    with monkeypatch.context() as broken:
        broken.setattr(rollups, "count_ahead", fail)
        sweeper.do_chores()
    sweeper.do_chores()
    assert len(roll_ups) == 1
