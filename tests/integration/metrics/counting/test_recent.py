"""With very many events, pages reuse what the server has counted."""

import pytest
from django.utils import timezone

from hintsite.privacy.sweeper import do_chores
from metrics.counting import recent, rollups
from tests.support.planting import plant, words


@pytest.fixture(autouse=True)
def huge(db, clock, monkeypatch):
    monkeypatch.setattr(rollups, "MANY_EVENTS", 0)
    monkeypatch.setattr(recent, "HUGE", 0)
    plant("u1", days_ago=10)
    plant("u2")


def test_reused_figures_are_those_of_a_fresh_count_and_the_page_gives_their_age(metrics, viewer, monkeypatch):
    do_chores()
    reused = metrics()
    assert "up to 10 minutes old" in words(viewer.get("/metrics/"))
    monkeypatch.setattr(recent, "HUGE", 1000)
    assert metrics() == reused


def test_the_server_keeps_them_fresh(metrics, clock):
    do_chores()
    plant("u3")
    assert metrics().total.hints_shown == 2
    clock.advance(minutes=6)
    do_chores()
    assert metrics().total.hints_shown == 3
    plant("u4")
    clock.advance(minutes=11)
    assert metrics().total.hints_shown == 4


def test_the_guard_still_acts_at_its_next_look(chat, clock):
    do_chores()
    for n in range(30):
        plant(f"annoyed{n}", annoyed_at=timezone.now())
    clock.advance(minutes=1)
    do_chores()
    assert chat.say("planning a vacation to italy").reason == "no_hint_text"
