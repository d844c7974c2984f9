import inspect

import pytest

from hintsite_client import (
    AsyncClient,
    BadResponse,
    Client,
    Conflict,
    HintsiteError,
    Invalid,
    NotFound,
    TooLarge,
    Unauthorized,
    Unavailable,
)
from tests.client.stub import HINT, answer, drip, hang_up, refusal


@pytest.mark.parametrize(
    ("status", "kind"),
    [
        *[(400, Invalid), (401, Unauthorized), (404, NotFound), (409, Conflict)],
        *[(413, TooLarge), (500, HintsiteError), (503, Unavailable)],
    ],
)
def test_a_refusal_is_raised_with_the_services_own_words(connect, stub, status, kind):
    stub.on("proposals", refusal(status, "a_code", "The cause.", "user_id"))
    with connect(stub.url, "key") as client, pytest.raises(HintsiteError, match=r"user_id: The cause\.") as raised:
        client.list_proposals("u1")
    error = raised.value
    assert (type(error), error.status, error.code, error.field) == (kind, status, "a_code", "user_id")


@pytest.mark.parametrize(
    ("fault", "kind"),
    [(hang_up, Unavailable), (answer(b"<html>"), BadResponse), (answer({"results": [7]}), BadResponse)],
)
def test_a_broken_answer_is_raised_as_one_of_ours(connect, stub, fault, kind):
    stub.on("proposals", fault)
    with connect(stub.url, "key") as client, pytest.raises(kind):
        client.list_proposals("u1")


def test_the_timeout_covers_the_whole_call(connect, stub):
    stub.on("proposals", drip)
    with connect(stub.url, "key", timeout=0.1) as client, pytest.raises(Unavailable, match=r"within 0\.1 seconds"):
        client.list_proposals("u1")


def test_new_fields_and_reasons_are_tolerated(connect, stub):
    stub.on("hints/check", answer({"hint": HINT | {"new": 1}, "reason": "a_new_reason", "new": [{}]}))
    with connect(stub.url, "key") as client:
        decision = client.decide_hint("hi", "u1")
    assert (decision.hint.text, decision.reason) == ("a hint", "a_new_reason")


def test_retries_reuse_one_event_id(connect, stub):
    stub.on("hints/events", hang_up, answer({"recorded": True}))
    with connect(stub.url, "key") as client:
        assert client.report_event("opted_out", "u1")
    first, second = stub.bodies("hints/events")
    assert first["event_id"]
    assert first == second


def test_a_deletion_is_not_retried_since_a_repeat_would_answer_not_found(connect, stub):
    stub.on("preferences/7", hang_up, refusal(404))
    with connect(stub.url, "key") as client, pytest.raises(Unavailable):
        client.delete_preference("7", "u1")


def test_only_the_cursor_is_taken_from_a_link_and_one_that_repeats_is_refused(connect, stub):
    stub.on("preferences", answer({"results": [], "next": f"{stub.url}/elsewhere?cursor=a%3D"}))
    with connect(stub.url, "key") as client, pytest.raises(BadResponse, match="leads no further"):
        client.list_preferences("u1")
    assert [path for path, _ in stub.requests] == ["preferences?user_id=u1", "preferences?user_id=u1&cursor=a%3D"]


def test_an_id_cannot_name_another_route(connect, stub):
    stub.on("preferences/..%2Fuser-data", refusal(404))
    with connect(stub.url, "key") as client:
        with pytest.raises(NotFound):
            client.delete_preference("../user-data", "u1")
        with pytest.raises(Invalid):
            client.delete_preference("..", "u1")


@pytest.mark.parametrize(
    ("scheme", "key", "cause"), [("", "key", "URL"), ("http://", "", "key"), ("http://", "a\nb", "key")]
)
def test_settings_that_can_never_work_are_refused_at_once(connect, stub, scheme, key, cause):
    with pytest.raises(ValueError, match=cause):
        connect(stub.url.replace("http://", scheme), key)


def test_both_clients_have_the_same_calls():
    def calls(kind):
        return {name: inspect.signature(call) for name, call in inspect.getmembers(kind) if not name.startswith("_")}

    blocking, awaited = calls(Client), calls(AsyncClient)
    assert blocking.pop("close") == awaited.pop("aclose")
    assert blocking == awaited
