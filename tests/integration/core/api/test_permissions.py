from io import StringIO
from types import SimpleNamespace

import pytest
from django.contrib.admindocs.views import extract_views_from_urlpatterns
from django.core.management import CommandError, call_command

from hintsite.core.api import permissions
from hintsite.core.api.authentication import LiveKey
from hintsite.core.api.routes import scope_of
from hintsite.core.models import ApiKey, ChatUser
from hintsite.core.models.keys import Scope
from hintsite.urls import urlpatterns
from tests.support.keys import chat_with, chat_with_key
from tests.support.load import at_once
from tests.support.messages import MESSAGE_ROUTES, TRIP
from tests.support.openapi import OPERATIONS

NOT_CHAT = {
    "/api/v1/preferences/export": "data",
    "/api/v1/preferences/import": "data",
    "/api/v1/user-data": "data",
    "/api/v1/users/merge": "data",
    "/api/v1/metrics": "metrics",
    "/api/v1/prometheus": "metrics",
}


def test_no_route_is_without_a_scope():
    views = [view for view, pattern, *_ in extract_views_from_urlpatterns(urlpatterns) if "api/v" in pattern]
    assert {scope_of(view) for view in views} == set(Scope)


@pytest.mark.parametrize("route", [route for route in OPERATIONS if "/api/v1/" in route])
def test_a_route_takes_its_own_scope_and_no_other(db, route):
    method, path = route.split()
    needed = NOT_CHAT.get(path, "chat")
    assert OPERATIONS[route]["x-scope"] == needed
    others = chat_with_key(scopes=[scope for scope in Scope.values if scope != needed]).client
    for spelling in (path, f"{path}/"):
        refused = others.generic(method, spelling)
        assert (refused.status_code, refused.json()["error"]["code"]) == (403, "forbidden")
        assert needed in refused.json()["error"]["message"]
    assert chat_with_key(scopes=[needed]).client.generic(method, path).status_code in (200, 400)


def test_a_forbidden_erasure_erases_nothing(db):
    chat = chat_with_key(scopes=["chat"])
    chat.say(TRIP)
    chat.send("delete", "user-data", status=403)
    assert chat.say(TRIP).reason == "cooldown"


@pytest.fixture
def timer(monkeypatch):
    timer = SimpleNamespace(now=0)
    monkeypatch.setattr(permissions, "monotonic", lambda: timer.now)
    return timer


def admitted(chat, calls=12):
    return [chat.client.get("/api/v1/preferences?user_id=u1").status_code for _ in range(calls)].count(200)


@pytest.mark.parametrize("route", MESSAGE_ROUTES)
def test_a_call_past_the_rate_is_told_when_to_return_and_changes_nothing(db, timer, route):
    chat = chat_with_key(rate=1)
    chat.saved()
    refused = chat.client.post(f"/api/v1/{route}", {"user_id": "u1", "message": TRIP}, content_type="application/json")
    assert (refused.status_code, refused.json()["error"]["code"]) == (429, "rate_limited")
    assert not ChatUser.objects.exists()
    timer.now += int(refused["Retry-After"])
    chat.send("post", route, message=TRIP)


def test_a_rate_refills_evenly_and_saves_up_one_second_at_most(db, timer):
    chat = chat_with_key(rate=4)
    assert admitted(chat) == 4
    timer.now += 0.5
    assert admitted(chat) == 2
    timer.now += 3600
    assert admitted(chat) == 4


def test_each_key_has_a_rate_of_its_own(db, timer):
    assert [admitted(chat_with_key(rate=rate)) for rate in (2, 2, None)] == [2, 2, 12]


def test_threads_share_a_rate(timer):
    request = SimpleNamespace(auth=LiveKey("digest", "busy", "hs_", ["chat"], rate=500))

    def take(_):
        taken = 0
        with pytest.raises(permissions.Throttled):  # noqa: PT012
            while permissions.KeyRateThrottle().allow_request(request, None):
                taken += 1
        return taken

    assert sum(at_once(8, take)) == 500


def create_api_key(*arguments):
    call_command("create_api_key", "staging", *arguments, stdout=(output := StringIO()))
    return output.getvalue().strip()


@pytest.mark.parametrize(
    ("arguments", "scopes", "rate"),
    [
        ("", ["chat", "data", "metrics"], None),
        ("--scope metrics", ["metrics"], None),
        ("--scope data --scope chat --scope data --rate 50", ["chat", "data"], 50),
    ],
)
def test_the_command_gives_scopes_and_a_rate(db, arguments, scopes, rate):
    chat_with(create_api_key(*arguments.split())).send("get", "metrics", status=200 if "metrics" in scopes else 403)
    assert ApiKey.objects.values_list("scopes", "rate").get() == (scopes, rate)


@pytest.mark.parametrize("arguments", ["--scope admin", "--rate 0", "--rate -1", "--rate 0.5", "--rate 99999999999"])
def test_the_command_names_a_bad_option_and_makes_no_key(db, arguments):
    with pytest.raises(CommandError, match=arguments.split()[0]):
        create_api_key(*arguments.split())
    assert not ApiKey.objects.exists()
