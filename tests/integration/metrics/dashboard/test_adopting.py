import re

import pytest
from django.contrib.admin.models import LogEntry

from capabilities.models import Hint
from tests.support.planting import TRIP, edit_hint, plant_wording, start_sending_used, words

BETTER = "shall i plan it?"


@pytest.fixture(autouse=True)
def b_has_won(db, clock):
    edit_hint(variants={"b": BETTER})
    start_sending_used()
    plant_wording("a", 100, adopters=10)
    plant_wording("b", 100, adopters=60)


@pytest.fixture
def editor(staff):
    return staff("Metrics viewers", "Hint editors")


@pytest.fixture
def form(editor):
    """The button's address and fields, as the page has them."""
    page = editor.get("/metrics/?capability=trip_planner").text
    action, inside = re.search(r'action="(/metrics/adopt/[^"]+)">(.*?)</form>', page, re.DOTALL).groups()
    return action, dict(re.findall(r'name="(\w+)" value="([^"]*)"', inside))


def trip():
    return Hint.objects.get(slug="trip_planner")


def test_two_clicks_make_the_winner_the_text_once_and_say_so_once(editor, form, chat):
    versions = trip().history.count()
    assert [editor.post(*form).url for _ in range(2)] == ["/metrics/?capability=trip_planner"] * 2
    assert words(editor.get("/metrics/")).count("the text of Trip Planner is now") == 1
    assert (trip().text, trip().variants, chat.say(TRIP).hint.text) == (BETTER, {}, BETTER)
    latest = trip().history.latest("history_id")
    assert (trip().history.count(), latest.history_user) == (versions + 1, LogEntry.objects.get().user)
    assert latest.history_change_reason == "Adopted wording “b”, and ended the test."


@pytest.mark.parametrize(
    "edit",
    [{"variants": {"b": "untested"}}, {"variants": {"b": BETTER, "c": "new"}}, {"text": "new"}, {"variants": {}}],
)
def test_a_page_from_before_an_edit_changes_nothing(editor, form, edit):
    edit_hint(**edit)
    edited = trip().wordings
    assert "Nothing was changed: the wordings of Trip Planner were edited" in words(editor.post(*form, follow=True))
    assert trip().wordings == edited


def test_a_page_from_before_a_deletion_says_so(editor, form):
    trip().delete()
    assert "Nothing was changed: that hint was deleted" in words(editor.post(*form, follow=True))


def test_it_takes_a_post_with_its_token_from_staff_who_may_change_hints(editor, viewer, client, form):
    action, fields = form
    assert "/metrics/adopt/" not in viewer.get("/metrics/").text
    assert viewer.post(action, fields).status_code == 403
    assert client.post(action, fields).url.startswith("/admin/login/")
    assert "you had to log in first" in words(editor.get(action, fields, follow=True))
    assert "Nothing was changed" in words(editor.post(action, fields | {"variant": "z\0"}, follow=True))
    editor.handler.enforce_csrf_checks = True
    assert editor.post(action, fields | {"csrfmiddlewaretoken": ""}).status_code == 403
    assert trip().variants
