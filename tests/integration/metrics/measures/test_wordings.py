import pytest
from django.utils import timezone

from capabilities.models import Hint
from metrics.counting.periods import Period
from metrics.measures.report import Report
from tests.support.planting import TRIP, edit_hint, plant_wording, rows_of, start_sending_used, words

pytestmark = pytest.mark.usefixtures("either_way")


@pytest.fixture(autouse=True)
def two_wordings(db, clock):
    edit_hint(variants={"b": "shall i plan it?"})
    start_sending_used()


@pytest.fixture
def trip(metrics):
    return lambda *days: metrics(*days).capabilities.trip_planner


def users_of(variant, chat, count):
    hint = Hint.objects.get(slug="trip_planner")
    return [chat.as_user(f"user-{n}") for n in range(99) if hint.variant_for(f"user-{n}") == variant][:count]


def test_with_no_test_there_are_no_variants_and_no_winner(metrics):
    untested = metrics().capabilities.bill_split
    assert (untested.variants, untested.winner, untested.users_needed) == ({}, None, None)


def test_each_wording_has_its_users_showings_adoption_and_annoyance(chat, clock, trip):
    adopts, complains, returns, misses_it = users = users_of("b", chat, 4)
    for user in users + users_of("a", chat, 1):
        user.say(TRIP, message_id="first")
    adopts.report("used", capability="trip_planner")
    misses_it.report("undelivered", message_id="first")
    assert (trip().variants.b.open_windows, trip().variants.b.adoption_rate) == (3, None)

    clock.advance(days=8)
    assert returns.say(TRIP).hint.variant == complains.say(TRIP).hint.variant == "b"
    complains.say("stop suggesting that")
    a, b = trip().variants.values()
    assert (b.text, b.users, b.hints_shown, b.adoption_rate, b.annoyance_rate) == ("shall i plan it?", 3, 5, 1 / 3, 0.2)
    assert (a.users, a.hints_shown, a.adoption_rate, a.adoption_low, a.annoyance_rate) == (1, 1, 0, 0, 0)
    assert a.adoption_high > 0.9
    assert trip("2025-12-01", "2025-12-31").variants == trip().variants


def test_an_edit_starts_a_wording_afresh_and_those_who_saw_its_old_text_stay_out(chat, clock, trip):
    old, new = users_of("b", chat, 2)
    for user in (old, *users_of("a", chat, 1)):
        user.say(TRIP)
    clock.advance(days=8)
    edit_hint(variants={"b": "need an itinerary?"})
    assert old.say(TRIP).hint.text == new.say(TRIP).hint.text == "need an itinerary?"
    old.report("used", capability="trip_planner")
    old.report("complained", capability="trip_planner")
    clock.advance(days=8)
    a, b = trip().variants.values()
    assert (a.users, b.users, b.hints_shown, b.adopters, b.annoyances) == (1, 1, 1, 0, 0)


def test_a_later_showing_counts_with_the_users_first_after_a_wording_is_added(chat, clock):
    (user,) = users_of("b", chat, 1)
    first_lineup = Hint.objects.get(slug="trip_planner").lineup
    user.say(TRIP)
    clock.advance(days=8)
    edit_hint(variants={"b": "shall i plan it?", "c": "need an itinerary?"})
    user.say(TRIP)
    report = Report(Period.ending(timezone.localdate(), days=30), timezone.now(), "trip_planner")
    _, b, _ = report.capabilities[0].wordings
    assert (list(b.by_lineup), b.annoyance.whole) == ([first_lineup], 2)


def test_users_hinted_before_the_test_and_the_control_group_are_in_no_wording(chat, clock, trip):
    edit_hint(variants={})
    chat.say(TRIP)
    clock.advance(days=8)
    edit_hint(variants={"b": "shall i plan it?"})
    assert chat.say(TRIP).hint
    edit_hint(holdout_percent=100)
    chat.as_user("held out").say(TRIP)
    assert [each.hints_shown for each in trip().variants.values()] == [0, 0]


def test_the_winner_is_the_same_in_the_api_the_csv_and_the_page(trip, viewer):
    plant_wording("a", 200, adopters=30)
    plant_wording("b", 200, adopters=80)
    assert (trip().winner, trip().users_needed, trip().lift) == ("b", None, None)
    rows = rows_of(viewer.get("/metrics/wordings.csv"))
    assert [(row["variant"], row["adoption_rate"], row["winner"]) for row in rows] == [
        ("a", "0.15", "False"),
        ("b", "0.4", "True"),
    ]
    assert "“b” has won. Its lead in adoption over “a” is +25.0 points" in words(viewer.get("/metrics/"))


def test_early_adopters_win_nothing_while_their_windows_are_open(trip, viewer):
    plant_wording("a", 900, days_ago=6)
    plant_wording("b", 900, adopters=500, days_ago=6)
    assert (trip().winner, trip().users_needed) == (None, 0)
    assert "still in their 7 days should be enough" in words(viewer.get("/metrics/"))


def test_a_wording_that_annoys_clearly_more_does_not_win(trip, viewer):
    plant_wording("a", 200, adopters=30, annoyed=2)
    plant_wording("b", 200, adopters=80, annoyed=16)
    assert trip().winner is None
    assert "“b” is adopted most, but annoys more than “a”." in words(viewer.get("/metrics/"))


def test_a_winner_must_beat_every_other_wording(trip, viewer):
    edit_hint(variants={"b": "shall i plan it?", "c": "need an itinerary?"})
    for variant, adopters in {"a": 20, "b": 80, "c": 70}.items():
        plant_wording(variant, 200, adopters=adopters)
    text = words(viewer.get("/metrics/"))
    assert trip().winner is None
    assert f"If that lead holds, it needs roughly {trip().users_needed:,} more users" in text
    assert "“b” over “c” is +5.0 points" in text
    assert text.count("Behind") == text.count("a Behind") == 1


@pytest.mark.parametrize("variants", [{"b": "need an itinerary?"}, {"b": "shall i plan it?", "c": "off somewhere?"}])
def test_a_wording_that_came_in_a_good_season_neither_wins_by_it_nor_raises_an_alarm(trip, variants):
    for variant in "ab":
        plant_wording(variant, 900, adopters=45, days_ago=9)
    edit_hint(variants=variants)
    for variant in ("a", *variants):
        plant_wording(variant, 150, adopters=75, days_ago=9)
    assert trip().variants[max(variants)].adoption_low > trip().variants.a.adoption_high
    assert (trip().winner, trip().lopsided) == (None, False)


def test_a_wording_that_often_goes_undelivered_makes_the_split_lopsided(trip, viewer):
    plant_wording("a", 200, days_ago=0)
    plant_wording("b", 90, days_ago=0)
    plant_wording("b", 110, days_ago=0, undelivered=True)
    assert trip().lopsided
    assert "shared evenly, but “a” has 200; “b” has 90." in words(viewer.get("/metrics/"))


def test_a_lopsided_test_has_no_winner(trip, admin_client):
    plant_wording("a", 400, adopters=40)
    plant_wording("b", 150, adopters=120)
    assert (trip().lopsided, trip().winner) == (True, None)
    for page in (admin_client.get("/metrics/"), admin_client.get("/")):
        assert ("has won" in page.text, "/adopt/" in page.text, "trusted" in page.text) == (False, False, True)
