"""POST /api/v1/hints/check: the shipped hints, and every reason for silence."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from capabilities.models import Cooldown, Hint, HintEvent
from hintsite.core.db.snapshot import Snapshot
from hintsite.core.models import ChatUser
from tests.support.messages import BILL, CALENDAR, GMAIL, TRIP

SHIPPED = [
    (TRIP, "trip_planner", 7, "btw i can help plan trips if u want - just say 'plan a trip'"),
    (BILL, "bill_split", 7, "oh i can help split bills too if u need - just send me a receipt pic"),
    (CALENDAR, "calendar_connect", 3, "want me to check ur calendar? i can help spot conflicts"),
    (GMAIL, "gmail_connect", 3, "want me to check ur email for important stuff? i can help spot urgent things"),
]


@pytest.mark.parametrize(("message", "capability", "days", "text"), SHIPPED)
def test_each_shipped_hint_has_its_text_and_cooldown(chat, clock, message, capability, days, text):
    answer = chat.say(message)
    assert answer == {
        "hint": {"id": answer.hint.id, "capability": capability, "text": text, "language": "en"},
        "reason": "shown",
        "candidates": [{"capability": capability, "reason": "shown"}],
    }
    clock.advance(days=days, seconds=-1)
    assert chat.say(message).reason == "cooldown"
    clock.advance(seconds=1)
    assert chat.say(message).capability == capability


def test_a_second_trip_mention_within_a_week_gets_no_hint(chat):
    chat.say(TRIP)
    assert chat.say("also maybe greece").hint is None
    assert chat.say("maybe a trip to greece too").reason == "cooldown"


def test_one_users_cooldown_is_not_anothers(chat):
    assert [chat.as_user(user_id).say(TRIP).reason for user_id in ("a", "A", "a ", "a")] == [*["shown"] * 3, "cooldown"]


def test_an_integer_user_id_means_its_digits(chat):
    chat.as_user(12).say(TRIP)
    assert chat.as_user("12").say(TRIP).reason == "cooldown"


@pytest.mark.parametrize(
    ("message", "fields", "reason"),
    [
        ("what a lovely day", {}, "no_match"),
        ("", {}, "no_match"),
        (TRIP, {"is_group": True}, "group_chat"),
        ("what a lovely day", {"is_group": True}, "group_chat"),
        (TRIP, {"classification": {"intent": "emotional_support"}}, "sensitive"),
        (TRIP, {"classification": {"intent": "URGENT"}}, "sensitive"),
        (TRIP, {"classification": {"intent": "Crisis"}}, "sensitive"),
        (TRIP, {"classification": {"intent": "chitchat"}}, "shown"),
        ("my flight got cancelled and I'm stuck", {}, "sensitive"),
        ("my flight got cancelled and I'm stuck", {"classification": {"intent": "chitchat"}}, "sensitive"),
        ("urgent!! need a hotel tonight", {}, "sensitive"),
        ("need a hotel asap, emergency", {}, "sensitive"),
        ("help! i missed my flight", {}, "sensitive"),
        ("two flights of stairs", {}, "off_topic"),
        ("remind me to water the plants", {}, "no_hint_text"),
        ("i'm going to bed", {}, "off_topic"),
        ("plan a trip", {}, "off_topic"),
        (CALENDAR, {"connected_services": {"calendar": True}}, "service_connected"),
        (CALENDAR, {"connected_services": {"calendar": False, "gmail": True}}, "shown"),
        (GMAIL, {"connected_services": {"gmail": True}}, "service_connected"),
        (TRIP, {"active_miniapp": "trip_planner"}, "miniapp_active"),
        (BILL, {"active_miniapp": "bill_split"}, "miniapp_active"),
        (TRIP, {"active_miniapp": "bill_split"}, "shown"),
        (CALENDAR, {"active_miniapp": "calendar_connect"}, "shown"),
        (TRIP, dict.fromkeys(["message_id", "is_group", "connected_services", "classification"]), "shown"),
        (TRIP, {"a_field_from_the_future": 1}, "shown"),
    ],
)
def test_the_message_and_its_context_give_the_reason(chat, message, fields, reason):
    answer = chat.say(message, **fields)
    assert answer.reason == reason
    assert (answer.hint is not None) == (reason == "shown")


def test_a_hint_that_was_held_back_keeps_its_chance(chat):
    chat.say(TRIP, is_group=True)
    chat.say(TRIP, active_miniapp="trip_planner")
    assert chat.say(TRIP).reason == "shown"


def test_the_pause_comes_before_every_other_reason(chat, set_rules):
    set_rules(paused=True)
    assert {chat.say(message, is_group=True).reason for message in (TRIP, "hello")} == {"paused"}


def test_distress_starts_a_quiet_period(chat, clock):
    assert chat.say("i need a flight home, my dad just died").reason == "sensitive"
    clock.advance(minutes=10)
    assert chat.say("ok which hotel is closest").reason == "quiet_period"
    clock.advance(minutes=20)
    assert chat.say(TRIP).reason == "shown"


def test_a_weak_signal_silences_only_its_own_turn(chat):
    assert chat.say(f"i'm kind of stressed. {TRIP}").reason == "sensitive"
    assert chat.say(TRIP).reason == "shown"


def test_the_callers_intent_starts_the_quiet_period(chat):
    chat.say("hello", classification={"intent": "crisis"})
    assert chat.say(TRIP).reason == "quiet_period"


def test_distress_gets_a_closer_look_before_a_hint(model, chat):
    assert chat.say(f"honestly i don't see a future for myself. {TRIP}").reason == "sensitive"


def test_no_message_is_encoded_under_the_lock(model, chat, monkeypatch):
    chat.say("hello")
    outside, depths = len(connection.atomic_blocks), []
    for part, name in ((model, "encode"), (model.base, "encode"), (model.base, "meaning"), (model.reader, "read")):
        run = getattr(part, name)
        monkeypatch.setattr(
            part, name, lambda *texts, run=run: depths.append(len(connection.atomic_blocks)) or run(*texts)
        )
    for send in (chat.say, chat.turn, chat.detect):
        depths.clear()
        send(f"i feel hopeless. I always drink tea. {TRIP}")
        assert set(depths) == {outside}


def test_a_sensitive_message_with_no_trigger_also_starts_it(chat):
    chat.say("hello", classification={"intent": "crisis"})
    assert chat.say(TRIP).reason == "quiet_period"


def test_crisis_phrases_hold_even_with_the_model_turned_off(chat, set_rules):
    set_rules(detect_distress=False, crisis_phrases=r"\bcode violet\b", quiet_minutes=0)
    assert chat.say(f"{TRIP}. code violet").reason == "sensitive"
    assert chat.say("i need a flight home, my dad just died").reason != "sensitive"


def test_the_first_candidate_that_passes_is_shown(chat):
    both = f"{TRIP}. {GMAIL}"
    assert chat.say(both).reasons == {"trip_planner": "shown", "gmail_connect": "outranked"}
    assert chat.say(both).reasons == {"trip_planner": "cooldown", "gmail_connect": "shown"}
    assert chat.say(both, connected_services={"gmail": True}).reason == "cooldown"


def test_priority_orders_the_candidates(chat):
    Hint.objects.filter(slug="gmail_connect").update(priority=0)
    assert chat.say(f"{TRIP}. {GMAIL}").capability == "gmail_connect"


def test_a_hint_ignored_three_times_stops(chat, clock):
    reasons = []
    for _ in range(4):
        reasons.append(chat.say(TRIP).reason)
        clock.advance(days=8)
    assert reasons == ["shown", "shown", "shown", "lifetime_cap"]


def test_the_daily_cap_is_a_rolling_window(chat, clock):
    assert [chat.say(message).reason for message in (TRIP, BILL, CALENDAR)] == ["shown"] * 3
    clock.advance(hours=23)
    assert chat.say(GMAIL).reason == "daily_cap"
    clock.advance(hours=1)
    assert chat.say(GMAIL).reason == "shown"


def test_staff_can_turn_off_the_optional_rules(chat, set_rules):
    set_rules(lifetime_cap=0, daily_cap=0, quiet_minutes=0, skip_off_topic=False, skip_already_used=False)
    Hint.objects.update(cooldown_days=0)
    chat.say("hello", classification={"intent": "urgent"})
    chat.report("used", capability="trip_planner")
    assert [chat.say("i'm going to bed").reason for _ in range(5)] == ["shown"] * 5


def test_a_changed_cooldown_applies_to_past_showings(chat, clock):
    chat.say(TRIP)
    clock.advance(days=2)
    Hint.objects.update(cooldown_days=1)
    assert chat.say(TRIP).reason == "shown"


def test_cooldowns_outlast_a_hint_being_disabled(chat):
    chat.say(TRIP)
    Hint.objects.update(enabled=False)
    assert chat.say(TRIP).reason == "no_match"
    Hint.objects.update(enabled=True)
    assert chat.say(TRIP).reason == "cooldown"


def test_a_control_group_user_gets_a_cooldown_but_no_hint(chat):
    Hint.objects.update(holdout_percent=100)
    assert [(answer.reason, answer.hint) for answer in (chat.say(TRIP), chat.say(TRIP))] == [
        ("holdout", None),
        ("cooldown", None),
    ]


def test_a_larger_control_group_keeps_everyone_in_the_smaller_one():
    def held_out(percent, slug="trip_planner"):
        return {user for user in range(2000) if Hint(slug=slug, holdout_percent=percent).holds_out(str(user))}

    assert 160 < len(held_out(10)) < 240
    assert held_out(10) < held_out(20)
    assert len(held_out(10) & held_out(10, "bill_split")) < 40


def test_a_retry_returns_the_same_answer_and_counts_once(chat):
    first = chat.say(f"{TRIP}. {GMAIL}", message_id="m1")
    assert chat.say(f"{TRIP}. {GMAIL}", message_id="m1") == first
    assert HintEvent.objects.count() == 2
    assert chat.as_user("u2").say(TRIP, message_id="m1").hint.id != first.hint.id


def test_a_dry_run_sees_the_present_state_and_writes_nothing(chat):
    answer = chat.say(TRIP, dry_run=True)
    assert (answer.capability, answer.hint.id) == ("trip_planner", None)
    chat.say("no more tips", dry_run=True)
    chat.say("my dad just died", dry_run=True)
    assert [model.objects.count() for model in (ChatUser, Cooldown, HintEvent)] == [0, 0, 0]
    chat.say(TRIP)
    assert chat.say(TRIP, dry_run=True).reason == "cooldown"


def test_a_message_that_matches_nothing_makes_no_query(chat, monkeypatch):
    chat.say("hello")
    monkeypatch.setattr(Snapshot, "max_age", 3600)
    with CaptureQueriesContext(connection) as queries:
        assert chat.say("what a lovely day").reason == "no_match"
    assert len(queries) == 0


def test_a_pattern_that_would_backtrack_for_ever_gets_an_ordinary_answer(chat):
    Hint.objects.create(slug="greedy", text="a tip", triggers="(a+)+$")
    assert chat.say("a" * 19_000 + "!").reason == "no_match"
    assert chat.say("a" * 19_000).capability == "greedy"


@pytest.mark.parametrize("damage", [{"triggers": "(unclosed"}, {"exclusions": "+1"}, {"examples": "???"}])
def test_a_hint_broken_outside_the_admin_disables_itself_alone(chat, admin_client, damage):
    Hint.objects.filter(slug="trip_planner").update(**damage)
    assert chat.say(f"{TRIP}. {GMAIL}").reasons == {"gmail_connect": "shown"}
    assert "trip_planner is off until it is repaired" in admin_client.get("/admin/capabilities/hint/").text


GERMAN = "ich hab morgen früh ein Meeting mit meinem Chef"


@pytest.mark.parametrize("skip_off_topic", [True, False])
def test_a_message_in_another_language_is_off_topic_and_says_so_on_a_retry_too(chat, set_rules, skip_off_topic):
    set_rules(skip_off_topic=skip_off_topic)
    Hint.objects.update(translations={})
    answer = chat.say(GERMAN, message_id="m1")
    assert answer.candidates == [{"capability": "calendar_connect", "reason": "off_topic", "detail": "other_language"}]
    assert chat.say(GERMAN, message_id="m1") == answer


@pytest.mark.parametrize(("languages", "reason"), [("", "off_topic"), ("en, de-AT", "shown"), ("es", "off_topic")])
def test_a_hint_names_its_languages_or_has_that_of_its_text(chat, languages, reason):
    Hint.objects.filter(slug="calendar_connect").update(languages=languages, translations={})
    assert chat.say(GERMAN).reason == reason
