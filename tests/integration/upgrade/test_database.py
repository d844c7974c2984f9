"""A database that a release made opens whole. make_fixtures.py tells what happened in it."""

import json
from io import StringIO

import pytest
import time_machine
from django.conf import global_settings
from django.contrib.admin import site
from django.core.management import call_command
from django.test import Client

from capabilities.models import Hint, HintEvent
from hintsite.core.install.accounts import welcome
from hintsite.core.install.migrate import prepare_database
from preferences.models import Category, Cue
from tests.support.database import everything_stored
from tests.support.releases import FIXTURES, RELEASES, fixture, released_database

TRIP, BILL = "planning a vacation to italy", "can we split the bill"
WORKING_STATE = ("receipts", "stray_answers", "conversation")


@pytest.fixture(scope="module", params=RELEASES)
def release(request, django_db_setup, django_db_blocker, tmp_path_factory):
    """Upgrades the release's database, and gives its version."""
    with django_db_blocker.unblock(), released_database(request.param, tmp_path_factory.mktemp("upgrade")):
        with time_machine.travel(fixture(request.param, "calls")["now"], tick=False):
            prepare_database()
        yield request.param


@pytest.fixture(autouse=True)
def calls(release, db, settings, clock):
    """What the release was asked and what it answered. The test runs with the same secret, at the same time."""
    calls = fixture(release, "calls")
    settings.SECRET_KEY, settings.PASSWORD_HASHERS = calls["secret_key"], global_settings.PASSWORD_HASHERS
    clock.move_to(calls["now"])
    return calls


@pytest.fixture
def api(calls):
    return Client(headers={"Authorization": f"Bearer {calls['key']}"})


@pytest.fixture
def admin(client, calls):
    """A browser that logged in before the upgrade."""
    client.cookies["sessionid"] = calls["session"]
    return client


def repeat(api, call):
    body = json.dumps(call["body"]) if call["body"] else ""
    response = api.generic(call["method"], f"/api/v1/{call['path']}", body, "application/json")
    assert response.status_code == 200, response.content
    return response.json()


def known_part(answer, released):
    """The answer without the fields that it has gained since."""
    if isinstance(answer, dict) and isinstance(released, dict):
        return {name: known_part(value, released[name]) for name, value in answer.items() if name in released}
    if isinstance(answer, list) and isinstance(released, list) and len(answer) == len(released):
        return list(map(known_part, answer, released))
    return answer


def test_metrics_preferences_and_user_data_read_as_before(api, calls):
    for path, call in calls["reads"].items():
        # How a retry or an answer is recognised may change. That it is recognised is tested below.
        before = {name: value for name, value in call["answer"].items() if name not in WORKING_STATE}
        for figures in before.get("capabilities", {}).values():
            figures.pop("users_needed", None)  # A forecast, which is now made with a margin.
        assert known_part(repeat(api, call), before) == before, path


@pytest.mark.parametrize("name", fixture("0.1.0", "calls")["retries"])
def test_a_retry_gets_its_first_answer_and_changes_nothing(api, calls, clock, name, release, chat):
    call, stored = calls["retries"][name], everything_stored()
    clock.advance(minutes=1)
    if release == "0.1.0" and name != "event":  # Its receipts hold no hash of the text, so this is a new message.
        user = chat.as_user(call["body"]["user_id"])
        before = user.saved()
        assert (repeat(api, call).get("hint"), user.saved()) == (None, before)
        return
    first = call["answer"] | ({"recorded": False} if name == "event" else {})
    assert known_part(repeat(api, call), first) == first
    assert everything_stored() == stored


def test_a_strangers_old_ok_does_not_answer_a_new_question(chat, release):
    if release == "0.1.0":
        pytest.skip("its receipts hold no hash of the text")
    ida = chat.as_user("ida")
    assert ida.turn("I love jazz").asks
    assert not ida.turn("ok", message_id="m1").handled
    assert ida.saved() == []


def test_a_yes_answers_the_open_question(chat, clock, release):
    hal = chat.as_user("hal")
    assert hal.saved() == []
    if release == "0.1.0":  # It kept no record of what the question showed, so that is shown once more.
        assert (hal.turn("yes").asks, hal.saved()) == (True, [])
        clock.advance(seconds=1)
    assert hal.turn("yes").handled
    assert hal.saved_values() == ["green tea"]


def test_a_pending_proposal_can_be_confirmed(chat):
    fay = chat.as_user("fay")
    (proposal,) = fay.send("get", "proposals").results
    assert fay.confirm(proposal).preference.value == "sushi"


def test_what_was_declined_is_not_proposed_again(chat):
    assert chat.as_user("dee").detect("I love jazz") == []
    assert chat.detect("I love jazz")


def test_preferences_keep_their_history_and_imported_fields(chat):
    dee = chat.as_user("dee")
    history = {saved.value: dee.send("get", f"preferences/{saved.id}").history for saved in dee.saved()}
    assert {value: [(past.action, past.value) for past in changes] for value, changes in history.items()} == {
        "window seats": [("replaced", "aisle seats")],
        "Hyatt": [("edited", "Marriott")],
    }
    assert dee.export().crm == {"tier": 3}
    assert dee.export().preferences.travel.hotels.nights_a_year == 40


@pytest.mark.parametrize(
    ("user", "message", "reason"),
    [("ana", TRIP, "already_used"), ("ben", TRIP, "cooldown"), ("ben", BILL, "muted"), ("cy", TRIP, "opted_out")],
)
def test_hints_stay_held_back(chat, user, message, reason):
    assert chat.as_user(user).say(message).reason == reason


def test_a_cooldown_ends_when_staff_said_it_would(chat, clock):
    clock.advance(days=8, seconds=-1)
    assert chat.as_user("ben").say(TRIP).reason == "cooldown"
    clock.advance(seconds=1)
    assert chat.as_user("ben").say(TRIP).reason == "shown"


def test_questions_stay_off(chat):
    assert not chat.as_user("cy").turn("I love jazz").asks


@pytest.mark.parametrize(
    ("message", "text"),
    [
        (TRIP, "want a hand with that trip?"),
        (BILL, "i can split that"),
        ("got any recipes", "i know some recipes"),
        ("nudge me at five", "i can nudge u"),
    ],
)
def test_edited_hints_and_the_teams_own_are_shown(chat, message, text):
    assert chat.say(message).hint.text == text


def test_what_was_deleted_or_renamed_stays_so(admin):
    def listed(page):
        return set(map(str, admin.get(f"/admin/{page}/?all=").context["cl"].result_list))

    assert listed("capabilities/hint") & {"Gmail Connection", "Reminders", "Our reminders"} == {"Our reminders"}
    assert listed("preferences/cue") & {"usually", "hate", "loathing"} == {"loathing"}
    assert listed("preferences/category") & {"travel.hotels", "travel.stays"} == {"travel.stays"}
    assert listed("preferences/categorykey") & {"time_preference", "seat_preference"} == {"seat_preference"}


def test_edited_rules_cues_and_keys_apply(chat, admin):
    assert admin.get("/admin/core/rules/1/change/").context["original"].lifetime_cap == 5
    assert chat.detect("I love jazz")[0].confidence == 0.95
    (proposal,) = chat.detect("I am potty for zorblat")
    assert (proposal.cue, proposal.key) == ("ours", "tea")
    chat.turn("zip it")
    assert chat.say(TRIP).reason == "opted_out"


def test_history_still_names_who_edited(admin):
    for row in (Hint.objects.get(slug="trip_planner"), Cue.objects.get(name="love")):
        page = admin.get(f"/admin/{row._meta.app_label}/{row._meta.model_name}/{row.pk}/history/")
        assert [str(version.history_user) for version in page.context["page_obj"]].count("admin") == 1


def test_every_staff_page_opens(admin):
    lists = [f"/admin/{model._meta.app_label}/{model._meta.model_name}/" for model in site._registry]
    hints = [f"/admin/capabilities/hint/{hint.pk}/change/" for hint in Hint.objects.all()]
    categories = [f"/admin/preferences/category/{category.pk}/change/" for category in Category.objects.all()]
    for path in ("/metrics/", *lists, *hints, *categories):
        page = admin.get(path, follow=True)
        assert (page.status_code, page.context["user"].username) == (200, "admin"), path


def test_a_password_still_logs_in_with_the_same_rights(client, calls):
    client.post("/admin/login/", {"username": "editor", "password": calls["password"]})
    assert client.get("/admin/capabilities/hint/add/").status_code == 200
    assert client.get("/admin/preferences/preference/").status_code == 403


def test_a_revoked_key_stays_revoked(client, calls):
    assert client.get("/api/v1/metrics", headers={"Authorization": f"Bearer {calls['revoked_key']}"}).status_code == 401


def test_the_next_start_is_no_first_run_and_changes_nothing():
    stored = everything_stored()
    prepare_database()
    assert welcome("http://127.0.0.1:8000") is None
    assert everything_stored() == stored


class TestWhatTheFirstReleaseLacked:
    @pytest.fixture(autouse=True)
    def later_release(self, release):
        if release == "0.1.0":
            pytest.skip("0.1.0 had none of this")

    def test_needs_and_styles_are_recalled_for_any_message(self, chat):
        recalled = chat.as_user("jo").send("post", "preferences/recall", message="hey").results
        assert [(one.kind, one.value) for one in recalled] == [("need", "peanuts"), ("style", "answers short")]

    def test_a_stated_end_still_comes(self, chat, clock):
        assert "coffee" in chat.as_user("jo").saved_values()
        clock.advance(days=60)
        assert "coffee" not in chat.as_user("jo").saved_values()

    @pytest.mark.parametrize("value", ["C++", ".NET", "Delta Airlines"])
    def test_a_decline_still_holds(self, chat, value):
        assert chat.as_user("kim").send("post", "proposals", value=value, polarity="like").why_not == "declined"

    def test_invisible_characters_are_gone_and_what_became_a_repeat_is_in_the_history(self, chat):
        ned = chat.as_user("ned")
        assert ned.saved_values() == ["oolong", "mate"]
        assert [past.value for past in ned.send("get", f"preferences/{ned.saved()[0].id}").history] == ["oolong"]

    def test_an_open_conflict_can_be_answered(self, chat):
        lee = chat.as_user("lee")
        assert lee.turn("replace").handled
        assert lee.saved_values() == ["window seats"]

    def test_an_open_question_about_forgetting_can_be_answered(self, chat):
        forgetful = chat.as_user("max")
        assert forgetful.saved_values() == ["sushi"]
        assert forgetful.turn("yes").handled
        assert forgetful.saved() == []

    def test_an_edited_reply_is_used(self, chat):
        assert chat.as_user("hal").turn("no").bubbles == ["ok, i won't"]

    def test_a_scoped_key_keeps_its_scope(self, calls):
        scoped = Client(headers={"Authorization": f"Bearer {calls['scoped_key']}"})
        assert scoped.get("/api/v1/preferences?user_id=jo").status_code == 200
        assert scoped.get("/api/v1/preferences/export?user_id=jo").status_code == 403

    def test_each_user_keeps_their_wording_and_the_audience_holds(self, chat, clock):
        seen = dict(HintEvent.objects.filter(capability="tides").values_list("user__external_id", "variant"))
        assert set(seen.values()) == {"a", "b"}
        clock.advance(days=8)
        for user, variant in seen.items():
            assert chat.as_user(user).say("when is high tide", attributes={"plan": "pro"}).hint.variant == variant
        assert chat.say("when is high tide").reason == "not_in_audience"

    def test_an_exported_preferences_json_imports_whole(self, chat, release):
        exported = json.loads((FIXTURES / release / "preferences.json").read_bytes())
        assert chat.import_file(exported).imported == 4
        assert chat.export() == exported

    def test_an_exported_configuration_imports_whole(self, release):
        file = FIXTURES / release / "config.json"
        Hint.objects.filter(slug="tides").delete()
        call_command("import_config", file, stdout=StringIO())
        call_command("export_config", stdout=(again := StringIO()))
        exported = json.loads(file.read_bytes())
        assert known_part(json.loads(again.getvalue()), exported) == exported
