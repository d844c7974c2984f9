import pytest
from django.utils import timezone

from metrics.attention import findings
from tests.metrics.planting import edit_hint, plant, plant_wording, start_sending_used, words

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
    assert "Count all of it, from 9 Jan 2026" in words(viewer.get("/metrics/"))
