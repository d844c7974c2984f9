"""The guard stops what surely annoys, once, until staff undo that."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.utils import timezone

from capabilities.models import Hint, Stop
from hintsite.privacy.sweeper import do_chores
from metrics.guard import stop_annoying_texts
from tests.support.meanwhile import elsewhere
from tests.support.planting import TRIP, edit_hint, plant, plant_wording, start_sending_used, words

RUDE = "STILL planning by hand??"


@pytest.fixture
def b_annoys(db, clock):
    edit_hint(variants={"b": RUDE})
    start_sending_used()
    plant_wording("a", 400, adopters=80)
    plant_wording("b", 400, adopters=80, annoyed=60)


def look():
    return [stop.label for stop in stop_annoying_texts(timezone.now())]


def shown_to_new_users(chat, group):
    return {chat.as_user(f"{group}{n}").say(TRIP).hint.variant for n in range(30)}


@pytest.mark.usefixtures("either_way")
def test_a_wording_that_annoys_more_is_stopped_and_every_page_says_why(b_annoys, chat, clock, admin_client, metrics):
    assert shown_to_new_users(chat, "early") == {"a", "b"}
    do_chores()
    clock.advance(days=8)
    assert shown_to_new_users(chat, "early") == shown_to_new_users(chat, "late") == {"a"}
    trip, hint = metrics().capabilities.trip_planner, Hint.objects.get(slug="trip_planner")
    assert (trip.variants.a.stopped_at, trip.variants.b.stopped_at) == (None, "2026-01-09T10:30:00Z")
    assert (trip.winner, trip.users_needed, trip.lopsided) == ("a", None, False)
    for path in ("/", "/metrics/", *(f"/admin/capabilities/hint/{hint.pk}/{page}/" for page in ("change", "history"))):
        assert re.search(
            r"topped wording “b”.*: it annoyed 14.\d% \(60 of 4\d\d\), and “a”", words(admin_client.get(path))
        )
    assert "hintsite_wordings_stopped 1.0" in chat.client.get("/api/v1/prometheus").text


def test_one_click_undoes_it_for_good(b_annoys, chat, staff):
    look()
    editor = staff("Hint editors")
    [action] = re.findall(r'action="(/metrics/undo-stop/\d+/)"', editor.get("/").text)
    assert staff("Metrics viewers").post(action).status_code == 403
    editor.get(action)
    assert shown_to_new_users(chat, "before") == {"a"}
    for _ in range(2):
        editor.post(action)
    plant_wording("b", 400, annoyed=400)
    assert (look(), shown_to_new_users(chat, "after")) == ([], {"a", "b"})
    assert Hint.history.filter(history_change_reason__startswith="Undid").count() == 1
    assert "The guard stopped" not in editor.get("/").text


def test_a_text_that_annoys_over_a_fifth_is_stopped_until_it_is_reworded(chat, clock):
    for n in range(200):
        plant(f"u{n}", annoyed_at=timezone.now() if n < 50 else None)
    assert look() == []
    for n in range(60):
        plant(f"more{n}", annoyed_at=timezone.now())
    assert look() == ["the text"]
    assert chat.say(TRIP).candidates == [{"capability": "trip_planner", "reason": "no_hint_text", "detail": "stopped"}]
    edit_hint(text="shall i plan it?")
    assert (look(), chat.say(TRIP).reason) == ([], "shown")


def test_a_translation_is_stopped_by_itself(chat, model):
    spanish = Hint.objects.get(slug="trip_planner").translations["es"]
    for n in range(30):
        plant(f"u{n}", annoyed_at=timezone.now(), text=spanish)
    assert look() == ["the es translation"]
    assert chat.say("quiero organizar un viaje a japón en abril").reason == "no_hint_text"
    assert chat.say(TRIP).reason == "shown"


def test_with_every_wording_stopped_there_is_no_hint_and_no_winner(b_annoys, chat, metrics, viewer):
    for variant in "ab":
        plant_wording(variant, 400, annoyed=400)
    assert len(look()) == 2
    trip = metrics().capabilities.trip_planner
    assert (chat.say(TRIP).reason, trip.winner, trip.verdict) == ("no_hint_text", None, "annoys")
    assert "stopped every wording" in words(viewer.get("/metrics/"))


def test_a_global_rule_turns_it_off(b_annoys, set_rules):
    set_rules(stop_annoying=False)
    assert look() == []
    set_rules(stop_annoying=True)
    assert look() == ["wording “b”"]


def test_several_servers_act_once(transactional_db, b_annoys):
    with ThreadPoolExecutor(4) as servers:
        stopped = [label for labels in servers.map(elsewhere, [look] * 4) for label in labels]
    assert (stopped, Stop.objects.count()) == (["wording “b”"], 1)
    assert Hint.history.filter(history_change_reason__startswith="Stopped").count() == 1


def test_users_count_however_often_they_saw_the_text(db, clock):
    for n in range(300):
        plant(f"u{n}", first_exposure=True, days_ago=9)
        plant(f"u{n}", annoyed_at=timezone.now() if n < 120 else None)
    assert look() == ["the text"]


def test_a_stop_does_not_make_a_lopsided_test_trustworthy(db, clock, metrics):
    edit_hint(variants={"b": "shall i plan it?", "c": RUDE})
    start_sending_used()
    for variant, users, adopters, annoyed in [("a", 600, 60, 0), ("b", 150, 90, 0), ("c", 600, 60, 90)]:
        plant_wording(variant, users, adopters=adopters, annoyed=annoyed)
    assert look() == ["wording “c”"]
    assert (metrics().capabilities.trip_planner.lopsided, metrics().capabilities.trip_planner.winner) == (True, None)


def test_a_hint_left_with_a_stopped_text_says_so_also_after_it_is_restored(b_annoys, metrics):
    plant_wording("a", 1000)
    plant_wording("b", 1000)
    look()
    edit_hint(text=RUDE, variants={})
    Hint.objects.filter(slug="trip_planner").delete()
    Hint.history.filter(slug="trip_planner").latest("history_id").instance.save()
    assert metrics().capabilities.trip_planner.verdict == "stopped"
