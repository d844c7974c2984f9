import io

from django.core.management import call_command

from capabilities.models import HintEvent
from hintsite.core.models import ChatUser, Receipt
from hintsite.privacy import retention, sweeper
from preferences.models import Proposal
from tests.support.database import tables_holding

TRIP = "planning a vacation to italy"


def prune():
    call_command("prune", stdout=(output := io.StringIO()))
    return {what: int(count) for what, count in (line.split(": ") for line in output.getvalue().splitlines())}


def test_hint_events_are_kept_for_400_days(chat, clock, monkeypatch):
    monkeypatch.setattr(retention, "BATCH", 2)
    for user_id in range(5):
        chat.as_user(user_id).say(TRIP)
    clock.advance(days=400)
    chat.say(TRIP)
    assert prune()["Hint events deleted"] == 0
    clock.advance(seconds=1)
    assert prune()["Hint events deleted"] == 5
    assert HintEvent.objects.get().user.external_id == "u1"


def test_cooldowns_mutes_opt_outs_declines_and_preferences_outlast_retention(chat, clock, settings):
    settings.HINTSITE_RETENTION_DAYS = 1
    muted, opted_out = chat.as_user("muted"), chat.as_user("opted out")
    chat.say(TRIP)
    muted.report("complained", capability="trip_planner")
    opted_out.report("opted_out")
    chat.save("I love sushi")
    chat.decline(chat.detect("I love jazz")[0])
    chat.turn("I prefer Hyatt")
    clock.advance(days=2)
    assert prune()["Old proposals deleted"] == 1
    assert not HintEvent.objects.exists()
    assert [user.say(TRIP).reason for user in (chat, muted, opted_out)] == ["cooldown", "muted", "opted_out"]
    assert chat.saved_values() == ["sushi"]
    assert not chat.turn("I love jazz. I prefer Hyatt.").asks


def test_an_expired_proposal_is_wiped_and_in_the_end_deleted(chat, clock):
    chat.turn("I love sushi", message_id="m1")
    clock.advance(hours=24)
    question = chat.turn("I love jazz", message_id="m2")
    assert prune()["Expired proposals wiped"] == 1
    assert tables_holding("sushi") == []
    assert chat.turn("I love jazz", message_id="m2") == question
    clock.advance(days=401)
    prune()
    assert not Proposal.objects.exists()
    assert not Receipt.objects.exists()


def test_the_server_wipes_receipts_after_30_days_and_leaves_events_to_prune(chat, clock, settings):
    settings.HINTSITE_RETENTION_DAYS = 1
    first = chat.say(TRIP, message_id="m1")
    clock.advance(days=30)
    sweeper.do_chores()
    assert chat.say(TRIP, message_id="m1") == first
    clock.advance(seconds=1)
    sweeper.do_chores()
    assert (Receipt.objects.count(), HintEvent.objects.count()) == (0, 1)


def test_the_server_wipes_the_time_of_a_crisis_when_the_quiet_period_ends(chat, clock, set_rules, monkeypatch):
    monkeypatch.setattr(retention, "BATCH", 2)
    set_rules(quiet_minutes=90)
    for user_id in ("u1", "u2", "u3"):
        chat.as_user(user_id).say("hello", classification={"intent": "crisis"})
    clock.advance(minutes=89)
    sweeper.do_chores()
    assert chat.say(TRIP).reason == "quiet_period"
    chat.as_user("later").say("hello", classification={"intent": "crisis"})
    clock.advance(minutes=1)
    sweeper.do_chores()
    assert [user.external_id for user in ChatUser.objects.exclude(sensitive_at=None)] == ["later"]


def test_the_note_of_a_stray_answer_lasts_a_day(chat, clock):
    chat.turn("ok", message_id="m1")
    clock.advance(hours=25)
    chat.turn("ok", message_id="m2")
    assert prune()["Stray answers deleted"] == 1


def test_a_preference_that_has_ended_is_deleted_with_every_copy_of_its_words(chat, clock):
    for number, message in enumerate(["I prefer Zorblat hotels", "yes", "what do you know about me"]):
        chat.turn(message, message_id=number)
    chat.send("patch", f"preferences/{chat.saved()[0].id}", note="Quuxley", expires_at="2026-01-10T10:30:00Z")
    jazz = chat.save("I love jazz")
    clock.advance(days=1, seconds=-1)
    assert prune()["Ended preferences deleted"] == 0
    clock.advance(seconds=1)
    assert prune()["Ended preferences deleted"] == 1
    assert tables_holding("Zorblat") == tables_holding("Quuxley") == []
    assert chat.saved() == [jazz]
