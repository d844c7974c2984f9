import pytest

from hintsite.core.api.key_uses import save_key_uses
from hintsite.core.models import ApiKey

KEYS = "/admin/core/apikey/"


def test_a_new_key_with_no_scope_ticked_has_them_all(admin_client):
    admin_client.post(f"{KEYS}add/", {"name": "staging"})
    assert ApiKey.objects.values_list("scopes", "rate").get() == (["chat", "data", "metrics"], None)


@pytest.mark.parametrize(
    ("fields", "problem"),
    [
        ({}, "Tick at least one"),
        ({"scopes": "admin"}, "Select a valid choice"),
        ({"scopes": "data", "rate": 0}, "greater than or equal to 1"),
        ({"scopes": "data", "rate": 10**12}, "less than or equal to 1000000"),
    ],
)
def test_a_bad_edit_is_named_and_changes_nothing(admin_client, fields, problem):
    (key := ApiKey(name="chat", scopes=["chat"], rate=5)).issue()
    assert problem in admin_client.post(f"{KEYS}{key.pk}/change/", {"name": "chat"} | fields).text
    assert ApiKey.objects.values_list("scopes", "rate").get() == (["chat"], 5)


def test_a_key_cannot_be_deleted_since_a_restore_would_bring_it_back(admin_client):
    (key := ApiKey(name="chat")).issue()
    assert admin_client.post(f"{KEYS}{key.pk}/delete/", {"post": "yes"}).status_code == 403
    assert "delete_selected" not in admin_client.get(KEYS).text


def test_the_list_and_the_keys_page_show_the_last_use(clock, admin_client, chat):
    clock.advance(minutes=17)
    chat.say("hello")
    save_key_uses()
    for page in (KEYS, f"{KEYS}{ApiKey.objects.get().pk}/change/"):
        assert "Jan. 9, 2026, 10:47 a.m." in admin_client.get(page).text
