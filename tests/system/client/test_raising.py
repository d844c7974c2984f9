import inspect

import pytest

from hintsite_client import (
    AsyncClient,
    BadResponse,
    Client,
    Unavailable,
)
from tests.support.stub import answer, hang_up


@pytest.mark.parametrize(
    ("fault", "kind"),
    [(hang_up, Unavailable), (answer(b"<html>"), BadResponse), (answer({"results": [7]}), BadResponse)],
)
def test_a_broken_answer_is_raised_as_one_of_ours(connect, stub, fault, kind):
    stub.on("proposals", fault)
    with connect(stub.url, "key") as client, pytest.raises(kind):
        client.list_proposals("u1")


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
