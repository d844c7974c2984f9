import json
import shlex

import pytest

from capabilities.models import Hint
from hintsite.core.install.accounts import EXAMPLE_USER
from hintsite.core.models import ApiKey, Rules
from preferences.models import Category, CategoryKey, Cue, VoiceLine
from tests.support.forms import page_of, submit
from tests.support.messages import TRIP
from tests.support.planting import edit_hint, plant_wording, start_sending_used, words

pytestmark = pytest.mark.usefixtures("model")


def tasks(client):
    return client.get("/").context["tasks"]


def steps(client):
    return client.get("/").context["steps"]


def ticked(client):
    return {step for step, state in vars(steps(client)).items() if state is True}


def paste(api, command):
    _, url, *_, body = shlex.split(command)
    return api.post(url, json.loads(body), content_type="application/json").json()


def test_it_says_so_when_nothing_needs_anyone(admin_client):
    assert "Nothing needs your attention." in admin_client.get("/").text


def test_everyone_hears_of_a_pause_and_those_who_can_end_it_get_the_link(staff, set_rules):
    set_rules(paused=True)
    links = [[task.url for task in tasks(staff(group))] for group in ("Hint editors", "Metrics viewers")]
    assert links == [["/admin/core/rules/1/change/"], [""]]


def test_a_missing_model_is_told_once_with_its_command(admin_client, no_model):
    assert admin_client.get("/").text.count("<code>hintsite download_model</code>") == 1


@pytest.mark.parametrize(
    ("kind", "damage", "group", "other_group"),
    [
        (Hint, {"triggers": "(<b>"}, "Hint editors", "Vocabulary editors"),
        (Rules, {"crisis_phrases": "(<b>"}, "Hint editors", "Metrics viewers"),
        (Cue, {"patterns": "(<b>"}, "Vocabulary editors", "Hint editors"),
        (Category, {"slug": "a.<b>.c"}, "Vocabulary editors", "Hint editors"),
        (CategoryKey, {"name": "<b>"}, "Vocabulary editors", "Metrics viewers"),
        (VoiceLine, {"text": "<b>" * 2000}, "Reply editors", "Hint editors"),
    ],
)
def test_a_broken_row_is_linked_for_those_who_may_see_it(staff, kind, damage, group, other_group):
    row = kind.objects.first()
    kind.objects.filter(pk=row.pk).update(**damage)
    page = staff(group).get("/")
    assert [task.url for task in page.context["tasks"]] == [page_of(row)]
    assert "<b>" not in page.text
    assert tasks(staff(other_group)) == []


def test_hints_with_no_reported_use_make_one_task_until_it_is_sent(staff, chat):
    chat.say(TRIP)
    chat.say("can we split the bill")
    viewer = staff("Metrics viewers")
    (task,) = tasks(viewer)
    assert "Trip Planner" in task.sentence
    assert "Bill Split" in task.sentence
    assert tasks(staff("Vocabulary editors")) == []
    for capability in ("trip_planner", "bill_split"):
        chat.report("used", capability=capability)
    assert tasks(viewer) == []


def test_an_annoying_hint_comes_before_a_finished_test_and_each_link_shows_why(staff):
    start_sending_used()
    edit_hint(variants={"b": "shall i plan it?"})
    plant_wording("a", 200, adopters=20, annoyed=40)
    plant_wording("b", 200, adopters=100, annoyed=40)
    viewer = staff("Metrics viewers")
    annoys, finished = tasks(viewer)
    assert annoys.sentence.startswith("Trip Planner annoys: 20.0%")
    assert "Annoys 20.0% with its present text. Reword it" in words(viewer.get(annoys.url))
    assert finished.sentence.endswith("“b” has won.")
    assert "“b” has won" in words(viewer.get(finished.url))


@pytest.mark.parametrize(
    "damage", [{"audience": [1]}, {"audience": {"plan": 3}}, {"variants": {"b": 3}}, {"variants": "b"}]
)
def test_a_hint_with_broken_json_takes_no_page_down(admin_client, staff, api, damage):
    Hint.objects.filter(slug="trip_planner").update(**damage)
    edit_hint(priority=1)  # Puts the damage in its history too.
    hint = Hint.objects.get(slug="trip_planner")
    assert [task.url for task in tasks(admin_client)] == [page_of(hint)]
    viewer = staff("Metrics viewers")
    for url in ("/metrics/", "/metrics/wordings.csv", page_of(hint)):
        assert viewer.get(url).status_code == 200
    assert api.get("/api/v1/metrics").json()["capabilities"]["trip_planner"]["variants"] == {}
    edit_hint(audience={}, variants={"b": "repaired"})
    assert "Testing 2 wordings" in words(viewer.get("/metrics/"))


def test_the_first_steps_are_ticked_off_and_end_with_a_real_users_hint(admin_client, request):
    assert ticked(admin_client) == set()
    chat = request.getfixturevalue("chat")
    admin_client.post("/playground/say", {"message": TRIP}, content_type="application/json")
    assert ticked(admin_client) == {"has_key", "tried_playground"}
    submit(admin_client, page_of(hint := Hint.objects.get(slug="trip_planner")), hint, text="ask me about trips")
    assert paste(chat.client, steps(admin_client).example_call)["hint"]["text"] == "ask me about trips"
    assert ticked(admin_client) == {"has_key", "tried_playground", "chose_hint", "called_api"}
    paste(chat.client, steps(admin_client).example_report)
    assert admin_client.get("/").text.count("<span>Done</span>") == 5
    chat.say(TRIP, is_group=True)
    assert steps(admin_client)
    chat.say(TRIP)
    assert "first real hint" not in admin_client.get("/").text


def test_the_example_call_gets_the_teams_own_hint(admin_client, api):
    Hint.objects.create(slug="plants", text="i know plants", examples='my fern\'s $leaves are "brown"')
    assert paste(api, steps(admin_client).example_call)["hint"]["capability"] == "plants"


def test_a_revoked_key_is_no_step_taken(admin_client, chat, clock):
    chat.as_user(EXAMPLE_USER).say(TRIP)
    ApiKey.objects.update(revoked_at="2026-01-01T00:00Z")
    assert ticked(admin_client) == {"called_api"}


def test_the_steps_are_for_those_who_edit_hints(staff):
    assert steps(staff("Hint editors"))
    assert not steps(staff("Metrics viewers"))
