import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from hintsite.core.models import ApiKey, ChatUser
from tests.support.messages import MESSAGE_ROUTES, TRIP


def post(client, route, body):
    return client.post(f"/api/v1/{route}", body, content_type="application/json")


@pytest.mark.parametrize("route", MESSAGE_ROUTES)
@pytest.mark.parametrize(
    ("fields", "named"),
    [
        ({"user_id": None}, "user_id"),
        ({"user_id": ""}, "user_id"),
        ({"user_id": "x" * 256}, "user_id"),
        ({"user_id": True}, "user_id"),
        ({"user_id": 1.5}, "user_id"),
        ({"user_id": "a\x00b"}, "user_id"),
        ({"user_id": "\ud800"}, "user_id"),
        ({"message": None}, "message"),
        ({"message": 7}, "message"),
        ({"message": "x" * 20_001}, "message"),
        ({"message_id": []}, "message_id"),
        ({"is_group": "perhaps"}, "is_group"),
        ({"connected_services": ["calendar"]}, "connected_services"),
        ({"connected_services": {"calendar": "perhaps"}}, "connected_services.calendar"),
        ({"classification": "urgent"}, "classification"),
        ({"classification": {"intent": 3}}, "classification.intent"),
        ({"recent_messages": "hello"}, "recent_messages"),
        ({"recent_messages": [{}]}, "recent_messages.0"),
    ],
)
def test_a_bad_field_is_named_and_changes_nothing(api, route, fields, named):
    response = post(api, route, json.dumps({"user_id": "u1", "message": TRIP} | fields))
    assert (response.status_code, response.json()["error"]["field"]) == (400, named)
    assert not ChatUser.objects.exists()


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        (b"", 400, "required"),
        (b"{", 400, "not valid JSON"),
        (b"[]", 400, "JSON object"),
        (b'{"message": "\xff"}', 400, "UTF-8"),
        (b"[" * 100_000, 400, "nested"),
        (b'{"user_id": ' + b"9" * 10_000 + b"}", 400, "number"),
        (b" " * (2**20 + 1), 413, "1 MiB"),
    ],
    ids=["empty", "cut off", "a list", "invalid UTF-8", "deep", "long number", "large"],
)
@pytest.mark.parametrize("route", MESSAGE_ROUTES)
def test_a_bad_body_gets_a_json_refusal(api, route, body, status, cause):
    response = post(api, route, body)
    assert response.status_code == status
    assert cause in response.json()["error"]["message"]


@pytest.mark.parametrize("route", MESSAGE_ROUTES)
def test_a_body_may_start_with_a_byte_order_mark(api, route):
    assert post(api, route, json.dumps({"user_id": "u1", "message": TRIP}).encode("utf-8-sig")).status_code == 200


@pytest.mark.parametrize("route", MESSAGE_ROUTES)
def test_another_method_is_refused_with_the_allowed_ones(api, route):
    response = api.get(f"/api/v1/{route}")
    assert (response.status_code, response.json()["error"]["code"]) == (405, "method_not_allowed")
    assert "POST" in response["Allow"]


@pytest.mark.parametrize("route", MESSAGE_ROUTES)
def test_a_staff_login_is_no_key(admin_client, route):
    response = post(admin_client, route, json.dumps({"user_id": "u1", "message": TRIP}))
    assert (response.status_code, response["WWW-Authenticate"]) == (401, "Bearer")


@pytest.mark.parametrize("path", ["/api/v1/nothing", "/healthzz", "/readyz/more"])
def test_an_unknown_path_is_not_found(api, path):
    assert api.get(path).status_code == 404


@pytest.mark.parametrize("noise", ["\x00", "\ud83d", "\u202e", "😀" * 5000], ids=ascii)
def test_odd_characters_in_a_message_get_a_normal_answer(api, noise):
    response = post(api, "hints/check", json.dumps({"user_id": "u1", "message": f"{TRIP} {noise}"}))
    assert response.json()["reason"] == "shown"


ANY_TEXT = st.text(st.characters(), max_size=30)
ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | ANY_TEXT,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(ANY_TEXT | st.just("intent"), inner, max_size=3),
    max_leaves=5,
)
FIELDS = "user_id message message_id is_group connected_services active_miniapp classification recent_messages recall"


@settings(derandomize=True, max_examples=150, deadline=None, suppress_health_check=list(HealthCheck))
@given(
    route=st.sampled_from(MESSAGE_ROUTES),
    message=st.tuples(st.sampled_from([TRIP, "I love ", "remember that "]), ANY_TEXT).map("".join),
    fields=st.dictionaries(st.sampled_from(FIELDS.split()), ANY_JSON, max_size=2),
)
def test_any_json_gets_an_answer_or_a_refusal(api, route, message, fields):
    response = post(api, route, json.dumps({"user_id": "u1", "message": message} | fields))
    assert (response.status_code, "error" in response.json()) in [(200, False), (400, True)]


@pytest.mark.parametrize("header", ["", "Bearer", "Bearer hs_wrong", "Basic dTE6cGFzcw==", "Bearer é"])
def test_a_missing_or_wrong_key_is_refused(db, client, header):
    response = client.post("/api/v1/turns", {}, content_type="application/json", headers={"Authorization": header})
    assert (response.status_code, response.json()["error"]["code"]) == (401, "unauthorized")


def test_a_staff_login_is_no_api_key(admin_client):
    assert admin_client.get("/api/v1/user-data?user_id=u1").status_code == 401


def test_a_key_is_stored_only_as_a_hash(db):
    key = ApiKey(name="production").issue()
    assert key not in str(ApiKey.objects.values().get())


def test_an_unknown_route_and_a_wrong_method_answer_in_json(api):
    assert api.post("/api/v1/nothing").json()["error"]["code"] == "not_found"
    assert api.get("/api/v1/turns").json()["error"]["code"] == "method_not_allowed"


def test_a_trailing_slash_needs_no_redirect(chat):
    assert chat.send("post", "hints/check/", message=TRIP).reason == "shown"


def test_a_fault_of_our_own_is_answered_in_json_and_logged_without_the_message(api, monkeypatch, caplog):
    monkeypatch.setattr("hintsite.turns.api.check_for_hint", lambda message: 1 / 0)
    api.raise_request_exception = False
    assert post(api, "hints/check", {"user_id": "u1", "message": TRIP}).json()["error"]["code"] == "server_error"
    assert "ZeroDivisionError" in caplog.text
    assert TRIP not in caplog.text
