import pytest
from django.test import Client

from hintsite.core.models import ApiKey
from hintsite.staff.logins import client_address
from tests.support.chat import Chat


@pytest.mark.parametrize("path", ["/", "/admin/", "/admin/bench/", "/metrics/", "/playground/"])
def test_pages_are_for_staff_only(db, client, path):
    assert client.get(path).url.startswith("/admin/login/")


def test_the_root_leads_to_every_page(admin_client):
    page = admin_client.get("/").text
    for path in ("/admin/", "/admin/bench/", "/metrics/", "/playground/", "/api/docs/"):
        assert f'class="card" href="{path}"' in page


@pytest.mark.parametrize("model", ["cue", "category", "categorykey"])
def test_vocabulary_editors_alone_may_add_to_the_vocabulary(staff, model):
    page = f"/admin/preferences/{model}/add/"
    assert [staff(group).get(page).status_code for group in ("Vocabulary editors", "Hint editors")] == [200, 403]


def test_repeated_failed_logins_lock_out_even_the_right_password(client, admin_user, clock):
    def log_in(password):
        return client.post("/admin/login/", {"username": "admin", "password": password}).status_code

    assert [log_in("wrong") for _ in range(5)] == [200, 200, 200, 200, 429]
    clock.advance(minutes=10)
    assert (log_in("password"), log_in("wrong")) == (429, 429)
    clock.advance(minutes=6)  # Those tries did not extend it.
    assert log_in("password") == 302


@pytest.mark.parametrize(
    ("is_behind_proxy", "forwarded_for", "address"),
    [
        (True, "192.0.2.1, 192.0.2.2", "192.0.2.2"),
        (True, "192.0.2.2:50123", "192.0.2.2"),
        (True, "[2001:db8::1]:50123", "2001:db8::1"),
        (True, "2001:db8::1", "2001:db8::1"),
        (True, "unknown", "127.0.0.1"),
        (False, "192.0.2.2", "127.0.0.1"),
    ],
)
def test_failed_logins_count_against_the_address_that_the_proxy_saw(
    rf, settings, is_behind_proxy, forwarded_for, address
):
    settings.HINTSITE_BEHIND_TLS_PROXY = is_behind_proxy
    assert client_address(rf.get("/", headers={"X-Forwarded-For": forwarded_for})) == address


def test_a_key_is_shown_once_and_can_be_revoked(admin_client):
    key = admin_client.post("/admin/core/apikey/add/", {"name": "staging"}).context["key"]
    chat = Chat(Client(headers={"Authorization": f"Bearer {key}"}))
    chat.say("hello")
    pk = ApiKey.objects.get().pk
    assert key not in admin_client.get(f"/admin/core/apikey/{pk}/change/").text
    admin_client.post("/admin/core/apikey/", {"action": "revoke", "_selected_action": pk})
    assert chat.say("hello", status=401).error.message == "This key is unknown or revoked."


@pytest.mark.parametrize(
    "path",
    ["/", "/admin/", "/admin/capabilities/hint/", "/admin/auth/user/", "/admin/bench/", "/metrics/", "/playground/"],
)
def test_the_pause_shows_once_on_every_staff_page(admin_client, set_rules, path):
    assert "All hints are paused" not in admin_client.get(path).text
    set_rules(paused=True)
    assert admin_client.get(path).text.count("All hints are paused") == 1


def test_the_pause_is_not_told_to_visitors(client, set_rules):
    set_rules(paused=True)
    assert "paused" not in client.get("/admin/login/").text
