"""A guest signs in."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.test import Client

from capabilities.models import HintEvent
from hintsite.privacy import merging
from preferences import limits
from preferences.models import Preference
from tests.support.chat import Chat
from tests.support.database import tables_holding
from tests.support.meanwhile import elsewhere

TRIP, CALENDAR = "planning a vacation to italy", "am i free on friday"
GUEST = "anonymous-7"
ALLERGY = {"value": "peanuts", "polarity": "avoid", "kind": "need", "note": "allergy"}


@pytest.fixture
def guest(chat):
    return chat.as_user(GUEST)


def merge(chat, *, status=200, **fields):
    return chat.send("post", "users/merge", status=status, **{"from": GUEST, "into": "u1"} | fields)


def save(chat, **fields):
    return chat.confirm(chat.propose(**fields)).preference


def test_everything_moves_and_the_guest_is_then_unknown(chat, guest):
    allergy = save(guest, **ALLERGY)
    guest.turn(TRIP, message_id="m1")
    guest.send("post", "memory-links")
    assert merge(chat) == {"merged": True, "clashes": []}
    assert [one.id for one in chat.saved()] == [allergy.id]
    assert chat.turn(TRIP).reason == "cooldown"
    assert (guest.send("get", "user-data").known, tables_holding(GUEST)) == (False, [])
    assert merge(chat) == {"merged": False, "clashes": []}
    assert chat.saved_values() == ["peanuts"]


@pytest.mark.parametrize("careful", [GUEST, "u1"])
@pytest.mark.parametrize("taste", ["like", "avoid"])
def test_a_need_wins_over_a_taste_whoever_has_it(chat, careful, taste):
    save(chat.as_user(careful), **ALLERGY)
    save(chat.as_user(({GUEST, "u1"} - {careful}).pop()), value="peanuts", polarity=taste)
    [clash], [kept] = merge(chat).clashes, chat.saved()
    assert (clash.kept.kind, clash.other.kind, kept.kind, kept.polarity) == ("need", "taste", "need", "avoid")
    assert len(chat.send("get", f"preferences/{kept.id}").history) >= 1


def test_the_same_preference_is_kept_once_and_of_two_tastes_the_users_own(chat, guest):
    for each, seat in ((guest, "window"), (chat, "aisle")):
        save(each, **ALLERGY)
        each.save(f"I always book {seat} seats")
    assert [(one.kept.value, one.other.value) for one in merge(chat).clashes] == [("aisle seats", "window seats")]
    assert sorted(chat.saved_values()) == ["aisle seats", "peanuts"]


@pytest.mark.parametrize("careful", [GUEST, "u1"])
@pytest.mark.parametrize(("event", "reason"), [("opted_out", "opted_out"), ("complained", "muted")])
def test_an_opt_out_or_a_mute_wins(chat, guest, clock, careful, event, reason):
    for each in (chat, guest):
        each.turn(TRIP)
    chat.as_user(careful).report(event, capability="trip_planner")
    merge(chat)
    clock.advance(days=60)
    assert chat.turn(TRIP).reason == reason


def test_the_later_cooldown_holds(chat, guest, clock):
    chat.turn(TRIP)
    clock.advance(days=60)
    guest.turn(TRIP)
    merge(chat)
    assert chat.turn(TRIP).reason == "cooldown"


def test_a_decline_and_an_open_question_go_along(chat, guest, clock):
    guest.decline(*guest.detect("I always drink green tea"))
    guest.turn("I always book aisle seats")
    merge(chat)
    clock.advance(seconds=5)
    chat.turn("yes")
    assert (chat.saved_values(), chat.turn("I always drink green tea").why_not) == (["aisle seats"], "declined")


@pytest.mark.parametrize("earlier_answer", ["no", None])
def test_the_users_own_question_of_yesterday_gives_way_to_the_guests(chat, guest, clock, earlier_answer):
    chat.turn("I always drink green tea")
    clock.advance(seconds=5)
    if earlier_answer:
        chat.turn(earlier_answer)
    clock.advance(hours=20)
    guest.turn("I'm allergic to peanuts")
    merge(chat)
    clock.advance(seconds=5)
    chat.turn("yes")
    assert chat.saved_values() == ["peanuts"]


@pytest.mark.parametrize("pausing", ["u1", GUEST])
def test_a_pause_does_not_cost_a_liking(chat, clock, pausing):
    for user in ("u1", GUEST):
        pause = {"polarity": "avoid", "expires_at": "2026-01-23"} if user == pausing else {}
        save(chat.as_user(user), value="coffee", **pause)
    merge(chat)
    clock.advance(days=20)
    assert [(one.value, one.polarity) for one in chat.saved()] == [("coffee", "like")]


def test_an_allergy_that_was_only_a_dislike_rules_out_a_liking(chat, guest):
    save(chat, value="peanuts", polarity="avoid")
    chat.confirm(*chat.send("post", "proposals", value="peanuts", polarity="like").proposals, resolution="keep_both")
    save(guest, **ALLERGY)
    merge(chat)
    assert [(one.value, one.kind) for one in chat.saved()] == [("peanuts", "need")]


def test_the_hint_that_the_guest_just_saw_can_still_be_answered(chat, guest, clock):
    chat.say(TRIP)
    clock.advance(days=20)
    hint = guest.say(TRIP).hint
    merge(chat)
    chat.report("used", capability="trip_planner")
    chat.report("complained", hint_id=hint.id)
    shown = HintEvent.objects.filter(kind="shown").order_by("at")
    assert [(bool(one.adopted_at), bool(one.annoyed_at)) for one in shown] == [(False, False), (True, True)]


def test_a_need_that_waits_for_a_calm_turn_outlasts_its_twin(chat, guest, clock):
    guest.turn("my dad just died. I'm allergic to peanuts")
    clock.advance(minutes=1)
    chat.send("post", "proposals", **ALLERGY)
    merge(chat)
    assert [one.value for one in chat.turn("what's the weather in Paris").proposals] == ["peanuts"]


def test_past_metrics_stay_as_they_were(chat, guest, clock):
    for each, message in ((guest, TRIP), (chat, TRIP), (guest, CALENDAR), (guest, TRIP)):
        each.turn(message)
        clock.advance(hours=30)
    guest.report("used", capability="trip_planner", event_id="e1")
    chat.report("dismissed", capability="trip_planner", event_id="e1")
    clock.advance(days=10)
    before = chat.client.get("/api/v1/metrics").json()
    merge(chat)
    assert chat.client.get("/api/v1/metrics").json() == before


def test_a_failure_or_a_limit_moves_nothing(chat, guest, monkeypatch):
    save(guest, **ALLERGY)
    save(chat, **ALLERGY | {"value": "shrimp"})
    guest.report("opted_out")
    before = [each.send("get", "user-data") for each in (chat, guest)]
    with monkeypatch.context() as patch:
        patch.setattr(limits, "MAX_NEEDS_OR_STYLES", 1)
        assert merge(chat, status=413).error.code == "too_large"
    monkeypatch.setattr(merging, "_join_dialogues", lambda *_: 1 / 0)
    chat.client.raise_request_exception = False
    merge(chat, status=500)
    assert [each.send("get", "user-data") for each in (chat, guest)] == before


@pytest.mark.parametrize(
    ("fields", "field"), [({"from": "u1"}, "into"), ({"from": ""}, "from"), ({"into": None}, "into")]
)
def test_bad_input_names_its_field(chat, fields, field):
    assert merge(chat, status=400, **fields).error.field == field


def test_beside_live_calls_for_both_ids_nothing_is_lost(transactional_db, chat):
    def saving(user_id):
        own = Chat(Client(**chat.client.defaults), user_id)
        for number in range(6):
            own.import_file({"preferences": {"music": {f"{user_id}_{number}": f"band {user_id} {number}"}}})
            own.turn(TRIP)

    def merging_often(_):
        for _ in range(6):
            merge(Chat(Client(**chat.client.defaults)))

    with ThreadPoolExecutor(3) as threads:
        jobs = [(saving, GUEST), (saving, "u1"), (merging_often, None)]
        list(threads.map(lambda job: elsewhere(lambda: job[0](job[1])), jobs))
    merge(chat)
    assert len(chat.saved()) == Preference.objects.count() == 12


def test_a_need_that_ends_does_not_cut_a_lasting_one_short(chat, guest, clock):
    save(guest, **ALLERGY | {"note": "intolerance"})
    save(chat, **ALLERGY, expires_at="2026-01-11T00:00:00Z")
    merge(chat)
    clock.advance(days=3)
    assert chat.saved_values() == ["peanuts"]


def test_what_is_declined_saved_or_waiting_twice_is_not_asked_again(chat, guest):
    def propose(user, value):
        return user.send("post", "proposals", value=value, polarity="like").proposals[0]

    chat.decline(propose(chat, "jazz"))
    chat.confirm(propose(chat, "tea"))
    for user, value in [(guest, "jazz"), (guest, "tea"), (guest, "sushi"), (chat, "sushi")]:
        propose(user, value)
    merge(chat)
    assert [one.value for one in chat.send("get", "proposals").results] == ["sushi"]


def test_an_allergy_is_kept_once_wherever_it_is_filed(chat, guest):
    file = {"preferences": {"health": {"allergies": ["peanuts"]}}}
    save(chat, **ALLERGY)
    assert (chat.import_file(file).unchanged, guest.import_file(file).imported) == (1, 1)
    merge(chat)
    assert chat.saved_values() == ["peanuts"]


@pytest.mark.parametrize("route", ["merge", "import"])
@pytest.mark.parametrize(
    ("allergen", "liked"),
    [("shellfish", "Squid Game"), ("shellfish", "vegan shrimp"), ("apples", "Apple laptops"), ("nuts", "walnuts")],
)
def test_where_nobody_is_asked_a_likeness_of_names_deletes_no_taste(chat, guest, route, allergen, liked):
    save(guest, **ALLERGY | {"value": allergen})
    save(chat, value=liked)
    merge(chat) if route == "merge" else chat.import_file(guest.export())
    assert set(chat.saved_values()) == {allergen, liked}
