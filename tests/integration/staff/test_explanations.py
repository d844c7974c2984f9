"""Staff pages say what holds, and offer what staff came for."""

import json
import re
import shlex
from html import unescape

from django.core.files.uploadedfile import SimpleUploadedFile

from capabilities.models import Hint
from hintsite.core.install.accounts import EXAMPLE_MESSAGE
from hintsite.core.models import ApiKey, ChatUser
from preferences.models import Cue, Preference
from tests.support.forms import errors_of
from tests.support.hints import HINTS, edit
from tests.support.planting import TRIP, edit_hint, words

SAMPLE = "we are thinking of a road trip through norway"
CUE = {"name": "mine", "enabled": "on", "polarity": "like", "confidence": 0.9, "form": "order", "kind": "style"}


def users_page(client):
    return client.get(f"/admin/core/chatuser/{ChatUser.objects.get().pk}/change/")


def test_preview_counts_a_taught_message_once_and_judges_a_hint_that_is_off(admin_client, model):
    edit_hint(enabled=False)
    page = edit(
        admin_client,
        Hint.objects.get(slug="trip_planner"),
        _preview="1",
        examples=SAMPLE,
        sample=f"{SAMPLE}\n{TRIP}\n{TRIP}",
    )
    assert re.search(
        "and 2 sample messages, 1 would gain.*1 of the sample would get it.*as if the hint were on", words(page)
    )


def test_an_uploaded_sample_outlasts_an_error_in_another_field(admin_client):
    page = edit(
        admin_client,
        Hint.objects.get(slug="trip_planner"),
        _preview="1",
        cooldown_days="-1",
        sample_file=SimpleUploadedFile("a.txt", SAMPLE.encode()),
    )
    assert (list(errors_of(page)), SAMPLE in page.text) == (["cooldown_days"], True)


def test_a_users_page_names_the_pause_and_the_audience(admin_client, chat, set_rules):
    edit_hint(audience={"plan": ["pro"]})
    chat.say(TRIP, attributes={"plan": "free"})
    set_rules(paused=True)
    chat.say(TRIP)
    assert re.search("All hints are paused.*It goes to all users with plan pro", words(users_page(admin_client)))
    set_rules(paused=False)
    chat.say(TRIP, attributes={"plan": "pro"})
    assert "It goes to" not in words(users_page(admin_client))


def test_a_slug_that_differs_only_in_case_is_refused(admin_client):
    assert "only in case" in str(errors_of(admin_client.post(f"{HINTS}add/", {"slug": "TRIP_planner"})))


def test_a_cue_needs_its_brackets_and_its_note_becomes_a_key(admin_client, chat):
    add = "/admin/preferences/cue/add/"
    assert "has none" in str(errors_of(admin_client.post(add, CUE | {"patterns": "henceforth sound"})))
    admin_client.post(add, CUE | {"patterns": r"henceforth sound (\w+)", "note": "Tone of voice!"})
    assert Cue.objects.filter(name="mine").exists()
    assert chat.save("henceforth sound jolly").key == "tone_of_voice"


def test_the_history_leads_to_the_version_before_an_edit_and_says_what_will_change(admin_client):
    edit_hint(text="a bad edit")
    history = admin_client.get(f"{HINTS}{Hint.objects.get(slug='trip_planner').pk}/history/").text
    [link] = re.findall(r'href="([^"]+)">Go back to before this edit', history)
    assert re.search(r"<del>a bad edit</del></li>\s*<li><ins>btw i can help", admin_client.get(link).text)


def test_the_home_pages_curl_line_gets_the_hint_after_the_first_runs(admin_client, chat):
    chat.send("post", "hints/check", **EXAMPLE_MESSAGE)
    for _ in range(2):
        line = unescape(re.search(r"curl \S+/hints/check[^<]+", admin_client.get("/").text)[0])
        assert chat.send("post", "hints/check", **json.loads(shlex.split(line)[-1])).reason == "shown"


def test_download_revoke_and_delete_are_on_the_rows_own_page(admin_client, staff, chat):
    chat.save("I always book aisle seats")
    [download] = re.findall(r'formaction="([^"]+/download/)"', users_page(admin_client).text)
    assert "aisle seats" in admin_client.post(download).text
    assert staff("Hint editors").post(download).status_code == 403
    assert (
        "aisle seats" in admin_client.get(f"/admin/preferences/preference/{Preference.objects.get().pk}/delete/").text
    )
    page = f"/admin/core/apikey/{ApiKey.objects.get().pk}/change/"
    assert 'name="_revoke"' in admin_client.get(page).text
    admin_client.post(page, {"name": "tests", "scopes": "chat", "_revoke": "1"})
    chat.say(TRIP, status=401)


def test_the_bench_offers_every_hint_and_says_when_nobody_gets_one(admin_client):
    Hint.objects.bulk_create(Hint(slug=f"extra{n}", text="a tip", keywords=f"word{n}") for n in range(9))
    edit_hint(holdout_percent=100)
    page = admin_client.post("/admin/bench/", {"message": TRIP})
    assert [hint.slug for hint in Hint.objects.all() if f'value="{hint.slug}"' not in page.text] == []
    assert "nobody gets it" in words(page)


def test_the_seven_day_view_says_why_it_has_no_adoption(admin_client, clock):
    assert "No 7 days are over" in words(admin_client.get("/metrics/?from=2026-01-03"))
    assert "No 7 days are over" not in words(admin_client.get("/metrics/"))
