import re
from html import unescape

import pytest
from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Group, User
from django.db import OperationalError

from capabilities.models import Hint
from hintsite.core.models import ApiKey, Submission
from preferences.models import Category, Cue
from tests.support.forms import EDITS, address, page_of, submit, version_on

PASSWORD = "plum orchard ladder"
NEW_ROWS = {
    Hint: {"slug": "plants", "keywords": "fern", "priority": 1, "cooldown_days": 1}
    | {"holdout_percent": 0, "rollout_percent": 100},
    Cue: {"name": "swear", "patterns": "i swear by", "form": "thing", "polarity": "like", "confidence": 0.9},
    Category: {"slug": "plants"},
    ApiKey: {"name": "staging"},
    Group: {"name": "Gardeners"},
    User: {"username": "second", "password1": PASSWORD, "password2": PASSWORD, "usable_password": "true"},
}


def token_on(response):
    return re.search(r'name="form_token" value="([\w-]+)"', response.text)[1]


@pytest.mark.parametrize("model", NEW_ROWS)
def test_an_add_form_that_is_sent_twice_adds_one_row(admin_client, model):
    url, before = address(model, "add"), model.objects.count()
    fields = NEW_ROWS[model] | {"form_token": token_on(admin_client.get(url))}
    first, second = admin_client.post(url, fields), admin_client.post(url, fields)
    assert model.objects.count() == before + 1
    assert second.url == first["Location"]
    assert "sent twice, and saved once" in admin_client.get(second.url).text
    assert PASSWORD not in str(Submission.objects.values().get())


@pytest.mark.parametrize(("model", "field", "value", "_"), EDITS)
def test_a_change_that_is_sent_twice_is_saved_once_and_blames_nobody(admin_client, model, field, value, _):
    row = model.objects.first()
    page, versions = admin_client.get(page_of(row)), row.history.count()
    fields = {"form_token": token_on(page), "seen_version": version_on(page), field: value}
    assert [submit(admin_client, page_of(row), row, **fields).status_code for _ in range(2)] == [302, 302]
    assert (row.history.count(), LogEntry.objects.count()) == (versions + 1, 1)


def test_a_page_that_is_edited_again_after_back_is_saved_again(admin_client):
    url = address(ApiKey, "add")
    token = token_on(admin_client.get(url))
    for name in ("staging", "production"):
        admin_client.post(url, {"name": name, "form_token": token})
    admin_client.post(url, {"name": "staging", "form_token": token_on(admin_client.get(url))})
    assert ApiKey.objects.count() == 3


def test_a_refused_form_is_refused_again_and_not_called_saved(admin_client):
    for _ in range(2):
        assert "is required" in admin_client.post(address(ApiKey, "add"), {"form_token": "t"}).text


def test_submissions_are_forgotten_once_no_session_could_repeat_them(admin_client, admin_user, clock):
    admin_client.post(address(Group, "add"), {"name": "one", "form_token": "t"})
    clock.advance(days=15)
    admin_client.force_login(admin_user)
    admin_client.post(address(Group, "add"), {"name": "two", "form_token": "t"})
    assert Submission.objects.count() == 1


@pytest.mark.parametrize("page", ["abc/history/", "abc/change/", "abc/delete/", "%00/history/", "1.5/history/"])
def test_a_malformed_id_is_not_found_on_any_page_of_any_model(admin_client, page):
    lists = [address(model, "changelist") for model in admin.site._registry]
    assert {admin_client.get(url + page).status_code for url in lists} == {404}


@pytest.mark.parametrize("model", [edit[0] for edit in EDITS])
def test_a_version_that_never_was_is_not_found(admin_client, model):
    pk, huge = model.objects.first().pk, "9" * 30
    pages = [f"{pk}/history/abc/", "abc/history/1/", f"{pk}/history/{huge}/", f"{huge}/history/", f"{huge}/history/1/"]
    assert {admin_client.get(address(model, "changelist") + page).status_code for page in pages} == {404}


def locked(*args, **kwargs):
    raise OperationalError("database is locked")


def test_a_save_that_meets_a_lock_can_be_sent_again_as_it_was_typed(admin_client, monkeypatch):
    typed = NEW_ROWS[Hint] | {"text": '"><b>ferns</b> & moss', "examples": "one fern\r\ntwo ferns", "form_token": "t"}
    with monkeypatch.context() as patch:
        patch.setattr(Hint, "save", locked)
        refused = admin_client.post(address(Hint, "add"), typed)
    assert refused.status_code == 503
    assert "Not saved: the database is locked" in refused.text
    held = re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', refused.text)
    admin_client.post(address(Hint, "add"), {name: unescape(value) for name, value in held})
    assert Hint.objects.values_list("text", "examples").get(slug="plants") == (typed["text"], "one fern\ntwo ferns")


def test_a_password_is_not_sent_back_when_the_database_is_locked(admin_client, monkeypatch):
    monkeypatch.setattr(User, "save", locked)
    refused = admin_client.post(address(User, "add"), NEW_ROWS[User])
    assert refused.status_code == 503
    assert PASSWORD not in refused.text
