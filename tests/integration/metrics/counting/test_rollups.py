from datetime import timedelta

import pytest
from django.utils import timezone

from capabilities.models import HintEvent
from hintsite.privacy.retention import prune
from hintsite.privacy.sweeper import prepare_dashboard
from metrics.api.serializers import MetricsSerializer
from metrics.counting import rollups
from metrics.counting.periods import Period
from metrics.measures.report import Report
from metrics.models import RollUp
from tests.support.planting import TRIP, edit_hint, lose_cooldowns, plant, start_sending_used


def figures(days=30):
    report = Report(Period.ending(timezone.localdate(), days=days), timezone.now(), sliced=True)
    return MetricsSerializer(report).data, report.totals_over_time, report.triggers


@pytest.fixture(autouse=True)
def rolled_up(db, clock, monkeypatch):
    monkeypatch.setattr(rollups, "MANY_EVENTS", 0)
    plant("the oldest", days_ago=20)


def test_whatever_happens_to_a_finished_day_the_figures_are_those_of_a_fresh_count(chat, clock, monkeypatch, settings):
    plant("before any use", days_ago=12)
    edit_hint(holdout_percent=0.001, variants={"b": "plan it here"})
    chat.say(TRIP, message_id="first")
    lose_cooldowns()
    clock.advance(days=1)
    chat.say(TRIP)
    chat.say(TRIP)
    clock.advance(days=1)
    chat.report("used", capability="trip_planner")
    changes = [
        lambda: chat.report("complained", capability="trip_planner"),
        lambda: chat.report("undelivered", message_id="first"),
        lambda: clock.advance(days=6),
        lambda: start_sending_used(days_ago=15),
        lambda: plant("backdated", days_ago=3),
        lambda: setattr(settings, "TIME_ZONE", "Pacific/Honolulu"),
        lambda: (setattr(settings, "HINTSITE_RETENTION_DAYS", 5), prune(timezone.now())),
    ]
    for change in changes:
        before = figures()
        assert RollUp.objects.exists()
        change()
        after = figures()
        with monkeypatch.context() as fresh:
            fresh.setattr(rollups, "MANY_EVENTS", 1000)
            assert before != after == figures()


def test_an_unchanged_day_is_not_counted_again_and_today_always_is():
    plant("u1", days_ago=10)
    plant("u2")
    figures()
    HintEvent.objects.update(trigger="changed behind its back")
    assert {score.trigger: score.hints_shown for score in figures()[2]} == {"": 1, "changed behind its back": 2}


def test_a_day_rolled_up_by_an_earlier_version_is_counted_again():
    plant("u1", days_ago=10)
    state = {"version": 1, "events": 1, "closed": 1, "adopted": 0, "annoyed": 0, "lost": 0}
    counts = [["trip_planner", "shown", "", 1], ["trip_planner", "closed", "", 1]]
    RollUp.objects.create(day=timezone.localdate() - timedelta(days=10), fingerprint=f"UTC {state}", counts=counts)
    total = figures()[0]["total"]
    assert (total["hints_shown"], total["unmeasured_windows"], total["relevant_messages"]) == (2, 2, 2)


def test_the_days_of_the_default_view_and_of_the_range_before_are_counted_ahead():
    for days_ago in (80, 59, 1):
        plant(f"u{days_ago}", days_ago=days_ago)
    prepare_dashboard(timezone.now())
    HintEvent.objects.update(trigger="changed behind its back")
    assert {score.trigger: score.hints_shown for score in figures(days=60)[2]} == {"": 3}


def test_a_range_of_years_is_rolled_up_in_batches():
    plant("u1", days_ago=600)
    assert figures(days=100_000)[0]["total"]["hints_shown"] == 2
    assert RollUp.objects.earliest("day").day == timezone.localdate() - timedelta(days=599)
