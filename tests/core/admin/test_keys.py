import pytest
from playwright.sync_api import expect

from hintsite.core.api.key_uses import note_key_uses
from hintsite.core.models import ApiKey
from tests.browser import follow, press
from tests.servers import wait_until

KEYS = "/admin/core/apikey/"


def test_staff_limit_a_key_and_widen_it_later(admin_page, server):
    page = admin_page
    page.goto(f"{server.url}{KEYS}add/")
    page.fill("#id_name", "grafana")
    page.get_by_label("metrics", exact=True).check()
    page.fill("#id_rate", "1")
    press(page, "_save")
    expect(page.locator("#content")).to_contain_text("Scopes: metrics. Rate: 1 a second")
    server.key = page.inner_text("#new-key")
    assert server.post("turns", user_id="u1", message="hello").status_code == 403
    wait_until(lambda: server.call("GET", "prometheus").status_code == 429)

    follow(page.get_by_role("link", name="Back to the keys"))
    follow(page.locator("#result_list").get_by_role("link", name="grafana"))
    page.get_by_label("chat", exact=True).check()
    page.fill("#id_rate", "")
    press(page, "_save")
    expect(page.locator("#result_list tr", has_text="grafana")).to_contain_text("chat, metrics")
    wait_until(lambda: all(server.post("turns", user_id="u1", message="hello").is_success for _ in range(5)))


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


def test_the_list_and_the_keys_page_show_the_last_use(clock, admin_client, chat):
    clock.advance(minutes=17)
    chat.say("hello")
    note_key_uses()
    for page in (KEYS, f"{KEYS}{ApiKey.objects.get().pk}/change/"):
        assert "Jan. 9, 2026, 10:47 a.m." in admin_client.get(page).text
