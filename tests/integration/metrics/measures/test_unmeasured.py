"""Adoption before the chat server sent `used`, and hints that are gone."""

import pytest

from capabilities.models import Hint
from hintsite.simulation.replay.summary import summarise
from tests.support.planting import edit_hint, plant, plant_wording, rows_of, start_sending_used, words

pytestmark = pytest.mark.usefixtures("clock", "either_way")


def plant_trial(*, days_ago, adopters=0):
    for variant in "ab":
        plant_wording(variant, 20, adopters=adopters, days_ago=days_ago, holdout_percent=50)
    plant_wording("a", 40, kind="held_out", reason="holdout", relevant=False, days_ago=days_ago, holdout_percent=50)


@pytest.fixture(autouse=True)
def launched(db, clock):
    plant("the oldest", days_ago=90)
    edit_hint(holdout_percent=50, variants={"b": "shall i plan it?"})
    plant_trial(days_ago=25)


def test_with_no_used_event_adoption_and_lift_are_unknown_everywhere(metrics, viewer):
    trip, page = metrics().capabilities.trip_planner, viewer.get("/metrics/")
    assert (trip.verdict, trip.unmeasured_windows, trip.open_windows) == ("unmeasured", 40, 0)
    assert {trip.adoption_rate, metrics().total.adoption_rate, trip.lift.difference, trip.variants.b.adoption_rate} == {
        None
    }
    row = rows_of(viewer.get("/metrics/capabilities.csv"))[0]
    assert (row["adoption_rate"], row["lift_difference"], row["verdict"]) == ("", "", "unmeasured")
    assert row["lift_finding"] == trip.lift.finding == "not_enough_data"
    assert "Adoption no data" in words(page)
    assert "No wording can win until the chat server sends “used”" in words(page)
    assert "Lift of trip_planner: not enough data." in summarise(page.context["report"])


def test_windows_that_closed_before_the_first_used_event_stay_out_of_every_rate(metrics, viewer):
    metrics()
    start_sending_used(days_ago=10)
    plant_trial(days_ago=12, adopters=10)
    trip = metrics().capabilities.trip_planner
    assert (trip.hints_shown, trip.unmeasured_windows, trip.closed_pairs) == (80, 40, 40)
    assert {trip.adoption_rate, trip.lift.difference, trip.variants.b.adoption_rate} == {0.5}
    assert rows_of(viewer.get("/metrics/triggers.csv"))[0]["closed_showings"] == "40"
    assert "40 closed before any “used” event, and are left out" in words(viewer.get("/metrics/"))


def test_a_deleted_hint_keeps_its_figures_and_its_name_and_can_be_chosen(metrics, viewer):
    start_sending_used()
    plant_trial(days_ago=12, adopters=10)
    before, (row_before, *_) = metrics(), rows_of(viewer.get("/metrics/capabilities.csv"))
    Hint.objects.get(slug="trip_planner").delete()
    assert metrics().total == before.total
    for answer in (metrics(), metrics(capability="trip_planner")):
        [test] = answer.capabilities.trip_planner.finished_tests
    ended = {"verdict": "deleted", "variants": {}, "users_needed": None, "finished_tests": [test]}
    assert answer.capabilities.trip_planner == before.capabilities.trip_planner | ended
    assert test.variants == before.capabilities.trip_planner.variants
    assert row_before | {"verdict": "deleted"} in rows_of(viewer.get("/metrics/capabilities.csv"))
    text = words(viewer.get("/metrics/?capability=trip_planner"))
    assert "Metrics: Trip Planner" in text
    assert "+25.0 points" in text
    assert "never sent" not in text
