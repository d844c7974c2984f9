"""POST /api/v1/hints/events, and the same reactions in words."""

import pytest

from capabilities.models import HintEvent
from tests.support.messages import BILL, CALENDAR, GMAIL, TRIP


def showing(capability="trip_planner"):
    return HintEvent.objects.get(kind="shown", capability=capability)


def test_a_user_who_has_used_the_feature_gets_no_hint(chat):
    chat.report("used", capability="trip_planner")
    assert chat.say(TRIP).reason == "already_used"
    assert chat.say(BILL).reason == "shown"


@pytest.mark.parametrize(("days", "adopted"), [(6.9, True), (7.1, False)])
def test_use_within_a_week_is_credited_to_the_showing(chat, clock, days, adopted):
    hint = chat.say(TRIP).hint
    clock.advance(days=days)
    chat.report("used", hint_id=hint.id)
    assert (showing().adopted_at is not None) == adopted


def test_a_dismissal_mutes_the_hint_for_thirty_days(chat, clock):
    chat.report("dismissed", hint_id=chat.say(TRIP).hint.id)
    clock.advance(days=29)
    assert chat.say(TRIP).reason == "muted"
    clock.advance(days=1)
    assert chat.say(TRIP).reason == "shown"


def test_a_complaint_mutes_the_hint_for_good(chat, clock):
    chat.say(TRIP)
    chat.report("complained", capability="trip_planner")
    clock.advance(days=3000)
    assert chat.say(TRIP).reason == "muted"
    assert showing().annoyed_at is not None


def test_a_complaint_in_words_mutes_the_hint_that_it_names(chat):
    chat.say(TRIP)
    chat.say(BILL)
    assert chat.say("stop suggesting trip stuff").hint is None
    assert [chat.say(message).reason for message in (TRIP, BILL, GMAIL)] == ["muted", "cooldown", "shown"]
    assert (showing().annoyed_at is not None, showing("bill_split").annoyed_at) == (True, None)


def test_a_complaint_that_names_nothing_means_the_latest_hint(chat):
    chat.say(TRIP)
    chat.say(BILL)
    chat.say("stop suggesting that")
    assert [chat.say(message).reason for message in (TRIP, BILL)] == ["cooldown", "muted"]


@pytest.mark.parametrize(
    ("minutes", "message", "fields"),
    [
        (61, "stop suggesting that", {}),
        (1, "can we stop in Paris", {}),
        (1, "stop suggesting that", {"is_group": True}),
    ],
)
def test_late_words_other_words_and_words_in_a_group_are_no_complaint(chat, clock, minutes, message, fields):
    chat.say(TRIP)
    clock.advance(minutes=minutes)
    chat.say(message, **fields)
    assert chat.say(TRIP).reason == "cooldown"


def test_opting_out_and_in_by_event(chat):
    chat.report("opted_out")
    assert chat.say(TRIP).reason == "opted_out"
    chat.report("opted_in")
    assert chat.say(TRIP).reason == "shown"


def test_opting_out_and_in_by_message(chat):
    chat.say(BILL)
    chat.say("no more tips")
    assert chat.say(TRIP).reason == "opted_out"
    assert showing("bill_split").annoyed_at is not None
    chat.say("tips on")
    assert chat.say(TRIP).reason == "shown"


@pytest.mark.parametrize("named_by", ["hint_id", "message_id"])
def test_an_undelivered_hint_gives_back_the_cooldown_and_the_caps(chat, named_by):
    for number in range(5):
        hint = chat.say(TRIP, message_id=f"m{number}").hint
        chat.report("undelivered", **{named_by: hint.id if named_by == "hint_id" else f"m{number}"})
    assert [chat.say(message).reason for message in (TRIP, BILL, CALENDAR)] == ["shown"] * 3


def test_a_late_undelivered_report_leaves_a_newer_cooldown_alone(chat, clock):
    old = chat.say(TRIP).hint
    clock.advance(days=8)
    chat.say(TRIP)
    chat.report("undelivered", hint_id=old.id)
    assert chat.say(TRIP).reason == "cooldown"


def test_an_undelivered_report_that_overtakes_its_message_still_counts(chat):
    chat.report("undelivered", message_id="m1")
    chat.say(TRIP, message_id="m1")
    assert chat.say(TRIP, message_id="m2").reason == "shown"


def test_a_retried_event_counts_once(chat):
    recorded = [chat.report("used", capability="bill_split", event_id="e1").recorded for _ in range(2)]
    assert (recorded, HintEvent.objects.count()) == ([True, False], 1)


@pytest.mark.parametrize(
    ("fields", "status", "field"),
    [
        ({"type": "liked", "capability": "trip_planner"}, 400, "type"),
        ({"type": "used"}, 400, "capability"),
        ({"type": "undelivered", "capability": "trip_planner"}, 400, "message_id"),
        ({"type": "used", "capability": "time_travel"}, 404, "capability"),
        ({"type": "used", "hint_id": "nonsense"}, 404, "hint_id"),
        ({"type": "used", "hint_id": "9" * 40}, 404, "hint_id"),
    ],
)
def test_a_bad_event_names_its_field_and_changes_nothing(chat, fields, status, field):
    assert chat.report(**fields, status=status).error.field == field
    assert chat.send("get", "user-data").known is False


def test_another_users_hint_is_unknown(chat):
    hint = chat.say(TRIP).hint
    chat.as_user("u2").report("undelivered", hint_id=hint.id, status=404)
    assert chat.say(TRIP).reason == "cooldown"
