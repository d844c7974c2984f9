import pytest
from django.utils import timezone

from metrics.attention import findings
from tests.support.planting import edit_hint, plant, plant_wording, start_sending_used, words

pytestmark = pytest.mark.usefixtures("db", "clock", "either_way")


def found():
    return [(each.slug, each.kind) for each in findings(timezone.now())]


def test_a_hint_that_annoys_or_is_never_used_needs_staff_until_it_is_turned_off():
    assert found() == []
    plant("u0", annoyed_at=timezone.now())
    assert found() == [("trip_planner", "never_used")]
    start_sending_used()
    for n in range(1, 12):
        plant(f"u{n}", annoyed_at=timezone.now())
    assert found() == [("trip_planner", "annoys")]
    edit_hint(enabled=False)
    assert found() == []


def test_a_slow_test_is_judged_on_all_its_days_and_the_link_shows_the_same(clock, staff):
    start_sending_used()
    edit_hint(variants={"b": "shall i plan it?"})
    for expected in ([], [("trip_planner", "test_finished")]):
        plant_wording("a", 60, adopters=10, days_ago=0)
        plant_wording("b", 60, adopters=27, days_ago=0)
        edit_hint(cooldown_days=9)
        clock.advance(days=25)
        assert found() == expected
    (finding,), viewer = findings(timezone.now()), staff("Metrics viewers")
    assert finding.sentence == "The wording test of Trip Planner has finished: “b” has won."
    assert "“b” has won" in words(viewer.get(finding.url))
    assert "since 9 Jan 2026 “b” has won" in words(viewer.get("/metrics/"))


def test_a_repeat_and_a_hint_that_backfires_come_first_on_the_home_page(admin_client, set_rules):
    set_rules(paused=True)
    start_sending_used()
    edit_hint(holdout_percent=50)
    first = {"first_exposure": True, "holdout_percent": 50, "days_ago": 40}
    for n in range(60):
        plant(f"hinted{n}", **first)
        plant(f"held{n}", kind="held_out", reason="holdout", adopted_at=timezone.now(), **first)
    plant("twice", days_ago=1)
    plant("twice")
    said = "Trip Planner was shown 1 time within its cooldown. See the figures Trip Planner backfires"
    assert f"Needs you {said}" in words(admin_client.get("/"))


def test_a_reworded_hint_is_judged_on_its_present_text(clock, metrics):
    start_sending_used()
    edit_hint(holdout_percent=50)
    for n in range(40):
        plant(f"u{n}", annoyed_at=timezone.now(), first_exposure=True, holdout_percent=50, days_ago=50)
        plant(f"held{n}", kind="held_out", reason="holdout", first_exposure=True, holdout_percent=50, days_ago=50)
    assert (found(), metrics().capabilities.trip_planner.lift.hinted_users) == ([("trip_planner", "annoys")], 40)
    edit_hint(text="shall i plan it?")
    assert (found(), metrics().capabilities.trip_planner.verdict) == ([], "not_shown")
    plant("new", first_exposure=True, holdout_percent=50, days_ago=49)
    trip = metrics("2020-01-01", "2020-01-01").capabilities.trip_planner
    assert (trip.verdict, trip.lift.hinted_users) == ("too_early", 1)
