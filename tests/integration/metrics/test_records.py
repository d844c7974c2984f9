"""A wording test's result stays readable, however it ended."""

import pytest
from django.utils import timezone

from capabilities.models import Hint, HintEvent
from metrics.guard import stop_annoying_texts
from metrics.models import WordingTestRecord
from tests.support.planting import edit_hint, plant_wording, rows_of, start_sending_used, words

BETTER = "shall i plan it?"
TRIP = Hint.objects.filter(slug="trip_planner")
ENDINGS = {
    "adopted": (lambda run: edit_hint(text=BETTER, variants={}), "b"),
    "emptied": (lambda run: edit_hint(variants={}), "a"),
    "reworded": (lambda run: edit_hint(variants={"b": "need an itinerary?"}), None),
    "deleted": (lambda run: TRIP.delete(), None),
    "imported": (lambda run: run("import_hints", file={"trip_planner": {"variants": {}}}), "a"),
    "in SQL": (lambda run: TRIP.update(variants={}), "a"),
}


@pytest.fixture(autouse=True)
def b_has_won(db, clock, either_way):
    edit_hint(variants={"b": BETTER})
    start_sending_used()
    plant_wording("a", 100, adopters=10, days_ago=0)
    plant_wording("b", 100, adopters=60, days_ago=0)
    clock.advance(days=50)


@pytest.fixture
def trip(metrics):
    return lambda: metrics().capabilities.trip_planner


@pytest.mark.parametrize(("end", "adopted"), ENDINGS.values(), ids=ENDINGS)
def test_the_api_the_page_and_the_csv_keep_it_past_its_events(trip, run, viewer, end, adopted):
    final = trip().variants
    end(run)
    [test] = trip().finished_tests
    assert (test.started_at, test.ended_at) == ("2026-01-09T10:30:00Z", "2026-02-28T10:30:00Z")
    assert (test.winner, test.adopted, test.variants) == ("b", adopted, final)
    HintEvent.objects.all().delete()
    assert trip().finished_tests == [test]
    page = words(viewer.get("/metrics/"))
    assert ("9 Jan 2026 to 28 Feb 2026: “b” won" in page, "60.0% 60 of 100" in page) == (True, True)
    rows = [row for row in rows_of(viewer.get("/metrics/wordings.csv")) if row["ended_at"]]
    assert [(row["adopters"], row["winner"]) for row in rows] == [("10", "False"), ("60", "True")]


def test_a_wording_that_was_taken_out_on_the_way_stays_in_the_record(trip):
    plant_wording("a", 400, adopters=320)
    plant_wording("b", 400, adopters=270)
    edit_hint(variants={"b": BETTER, "c": "off somewhere?"})
    plant_wording("c", 40, adopters=1)
    edit_hint(variants={"b": BETTER})
    assert trip().finished_tests == []
    edit_hint(variants={})
    [test] = trip().finished_tests
    assert {name: one.users for name, one in test.variants.items()} == {"a": 500, "b": 500, "c (removed 1)": 40}


def test_the_next_test_starts_from_nothing(trip):
    edit_hint(variants={})
    edit_hint(variants={"b": "need an itinerary?"})
    assert [one.users for one in trip().variants.values()] == [0, 0]


def test_a_test_from_before_there_were_records_goes_on(trip):
    edit_hint(variants={"b": BETTER, "c": "off somewhere?"})
    WordingTestRecord.objects.all().delete()
    assert trip().variants.b.adopters == 60
    edit_hint(variants={})
    assert trip().finished_tests[0].started_at == "2026-01-09T10:30:00Z"


def test_the_same_texts_tested_again_start_from_nothing(trip, clock):
    edit_hint(variants={})
    clock.advance(days=1)
    edit_hint(variants={"b": BETTER})
    plant_wording("b", 3, days_ago=0)
    assert ([one.users for one in trip().variants.values()], trip().winner) == ([0, 3], None)


def test_a_win_is_kept_when_a_wording_is_added(trip):
    edit_hint(variants={"b": BETTER, "c": "off somewhere?"})
    assert ([one.winner for one in trip().finished_tests], trip().variants.b.users) == (["b"], 100)


def test_a_hint_that_is_broken_for_a_while_keeps_its_test(trip):
    for variants in (["b"], {"b": BETTER}):
        TRIP.update(variants=variants)
        assert trip().finished_tests == []
    assert trip().winner == "b"


def test_a_later_test_keeps_to_its_own_users_when_the_guard_leaves_the_same_wording(trip, clock):
    for rude in ("b", "c"):
        edit_hint(variants={})
        clock.advance(days=30)
        edit_hint(variants={rude: f"buy it now, {rude}"})
        plant_wording("a", 200, days_ago=0)
        plant_wording(rude, 200, annoyed=80, days_ago=0)
        stop_annoying_texts(timezone.now())
        assert trip().variants.a.users == 200
        clock.advance(days=1)
        plant_wording("a", 50, days_ago=0)
        clock.advance(days=10)
