"""Who gets a hint, and how soon after another."""

from collections import Counter
from hashlib import sha256

import pytest
from django.apps import apps
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from capabilities.engine.react import clear_cooldown
from capabilities.models import Cooldown, Hint, HintEvent
from hintsite.core.db.snapshot import Snapshot
from hintsite.core.models import ChatUser
from tests.support.hints import USERS, set_trip
from tests.support.messages import BILL, CALENDAR, TRIP

TRIP_AND_BILL = "planning a vacation to italy, can we split the bill"


@pytest.mark.parametrize(
    ("audience", "inside", "outside"),
    [
        ({"plan": ["pro", "Team"]}, ["pro", "PRO", "team", " pro"], ["free", "pro-trial", "", 1]),
        ({"Plan": ["pro"]}, ["pro"], ["free"]),
        ({"plan": ["équipe plus"]}, ["E\u0301quipe plus", "équipe\xa0plus"], ["equipe plus"]),
        ({"locale": ["en"]}, ["en", "en-GB", "EN_gb", "en_US.UTF-8"], ["eng", "de-EN", "e"]),
        ({"locale": ["en_GB", "zh-Hant"]}, ["en-gb", "zh-Hant-TW"], ["en", "en-US", "zh"]),
        ({"beta": ["true"]}, [True, "True"], [False, 1, "yes"]),
        ({"beta": [False]}, [False, "false"], [True, 0]),
        ({"seats": ["3"]}, [3, 3.0, "3", "3.0"], [30, 3.5, "03"]),
        ({"seats": [1.0, 2.5]}, [1, "1", 2.5, "2.5"], [True, 2]),
        ({"version": ["3.10"]}, ["3.10"], ["3.1"]),
    ],
)
def test_an_attribute_must_have_one_of_its_values(chat, audience, inside, outside):
    set_trip(audience=audience)
    name = next(iter(audience)).lower()
    reasons = [chat.say(TRIP, attributes={name: value}, dry_run=True).reason for value in [*inside, *outside]]
    assert reasons == ["shown"] * len(inside) + ["not_in_audience"] * len(outside)


def test_every_named_attribute_must_be_there_and_locale_is_one(chat):
    set_trip(audience={"plan": ["pro"], "locale": ["en"]})
    for partial in ({}, {"locale": "en"}, {"attributes": {"plan": "pro"}}, {"attributes": {"plan": None}}):
        assert chat.turn(TRIP, **partial).reason == "not_in_audience"
    assert chat.turn(TRIP, attributes={"PLAN": "pro", "age": 30}, locale="en-GB").reason == "shown"


def test_attributes_are_never_stored(chat):
    set_trip(audience={"plan": ["pro"]})
    for plan in ("qzx-marker", "pro"):
        chat.turn(TRIP, message_id=len(plan), attributes={"plan": plan, "pet": "qzx-marker"}, locale="qzx-marker")
    assert "qzx-marker" not in str([list(model._default_manager.values()) for model in apps.get_models()])


@pytest.mark.parametrize(
    ("limit", "reason"),
    [({"audience": {"plan": ["pro"]}}, "not_in_audience"), ({"rollout_percent": 0}, "not_rolled_out")],
)
class TestAUserWhoIsLeftOut:
    def test_has_no_cooldown_no_control_group_and_no_relevant_message(self, chat, limit, reason):
        set_trip(holdout_percent=100, **limit)
        assert chat.say(TRIP).reason == reason
        set_trip(holdout_percent=0)
        assert chat.say(TRIP).reason == reason
        assert not Cooldown.objects.exists()
        assert chat.send("get", "metrics").total.relevant_messages == 0
        set_trip(audience={}, rollout_percent=100)
        assert chat.say(TRIP).reason == "shown"
        assert HintEvent.objects.get(kind="shown").first_exposure

    def test_can_get_a_lower_hint(self, chat, limit, reason):
        set_trip(**limit)
        assert chat.say(TRIP_AND_BILL).reasons == {"trip_planner": reason, "bill_split": "shown"}
        assert HintEvent.objects.get(counts_message=True).capability == "bill_split"

    def test_is_still_off_topic_first(self, chat, limit, reason):
        set_trip(**limit)
        assert chat.say("going to bed").reason == "off_topic"


def rolled_out(percent, slug="trip_planner"):
    return set(filter(Hint(slug=slug, rollout_percent=percent).is_rolled_out_to, USERS))


def test_a_larger_share_keeps_the_smaller():
    none, tenth, half, everyone = map(rolled_out, (0, 10, 50, 100))
    assert none < tenth < half < everyone
    assert [len(each) for each in (none, tenth, half, everyone)] == pytest.approx([0, 1000, 5000, 10_000], rel=0.07)


def test_rollouts_holdouts_and_variants_are_independent():
    hint = Hint(slug="trip_planner", text="one", variants={"b": "two"}, holdout_percent=50)
    inside, inside_another = rolled_out(50), rolled_out(50, "bill_split")
    cells = Counter(
        (user in inside, user in inside_another, hint.holds_out(user), hint.variant_for(user)) for user in USERS
    )
    assert list(cells.values()) == pytest.approx([len(USERS) / 16] * 16, rel=0.15)


def test_control_groups_are_those_of_the_first_release():
    released = [user for user in USERS if sha256(f"trip:{user}".encode()).digest()[0] < 64]
    assert list(filter(Hint(slug="trip", holdout_percent=25).holds_out, USERS)) == released


def test_the_api_follows_the_share_even_after_erasure(chat):
    set_trip(rollout_percent=30)
    for _ in range(2):
        shown = {user for user in USERS[:20] if chat.as_user(user).say(TRIP).hint}
        assert shown == rolled_out(30) & set(USERS[:20]) != set()
        ChatUser.objects.all().delete()


def test_none_of_it_costs_a_query(chat, set_rules, monkeypatch):
    def queries(user_id):
        Snapshot.expire_all()
        chat.say(TRIP, dry_run=True)
        with CaptureQueriesContext(connection) as captured:
            assert chat.as_user(user_id).say(TRIP, attributes={"plan": "pro"}).hint
        return len(captured)

    monkeypatch.setattr(Snapshot, "max_age", 3600)
    plain = queries("u2")
    set_trip(audience={"plan": ["pro"]}, rollout_percent=99, variants={"b": "two"})
    set_rules(minutes_between_hints=60)
    assert queries("u3") == plain


@pytest.mark.parametrize("damage", [{"audience": ["pro"]}, {"audience": {"plan": 3}}, {"variants": {"b": None}}])
def test_a_hint_broken_outside_the_admin_is_off_and_can_be_repaired(chat, admin_client, damage):
    set_trip(**damage)
    assert chat.say(TRIP_AND_BILL).reasons == {"bill_split": "shown"}
    notice = f"trip_planner is off until it is repaired: {next(iter(damage))}"
    for page in ("", f"{Hint.objects.get(slug='trip_planner').pk}/change/"):
        assert notice in admin_client.get(f"/admin/capabilities/hint/{page}").text


@pytest.mark.parametrize("minutes", [30, 3 * 1440])
def test_a_second_hint_waits_for_the_time_between_hints(chat, clock, set_rules, minutes):
    set_rules(minutes_between_hints=minutes)
    chat.say(TRIP)
    clock.advance(minutes=minutes, seconds=-1)
    assert [chat.say(message).reason for message in (TRIP, BILL)] == ["cooldown", "too_soon"]
    assert chat.as_user("u2").say(BILL).reason == "shown"
    clock.advance(seconds=1)
    assert [chat.say(message).reason for message in (BILL, CALENDAR)] == ["shown", "too_soon"]


def test_an_undelivered_hint_is_not_waited_for_but_the_one_before_it_is(chat, clock, set_rules):
    set_trip(cooldown_days=0)
    chat.say(TRIP)
    clock.advance(days=2)
    chat.report("undelivered", hint_id=chat.say(TRIP).hint.id)
    set_rules(minutes_between_hints=3 * 1440)
    assert chat.say(BILL).reason == "too_soon"
    set_rules(minutes_between_hints=1440)
    assert chat.say(BILL).reason == "shown"


def test_a_hold_out_is_not_waited_for_but_waits_as_a_showing_would(chat, set_rules):
    set_rules(minutes_between_hints=30)
    set_trip(holdout_percent=100)
    assert [chat.say(message).reason for message in (TRIP, BILL)] == ["holdout", "shown"]
    assert [chat.as_user("u2").say(message).reason for message in (BILL, TRIP)] == ["shown", "too_soon"]


def test_clearing_a_cooldown_does_not_end_the_wait(chat, set_rules):
    set_rules(minutes_between_hints=30)
    chat.say(TRIP)
    clear_cooldown(ChatUser.objects.get(), "trip_planner", timezone.now())
    assert chat.say(TRIP).reason == "too_soon"
