from datetime import UTC, datetime, timedelta, timezone

import pytest

from tests.client.stub import HINT, PATIENT, TURN, answer, hang_up


def test_every_try_carries_the_time_of_the_call(connect, stub):
    stub.on("turns", hang_up, hang_up, answer(TURN))
    with connect(stub.url, "key", **PATIENT) as client:
        before = datetime.now(UTC)
        assert client.turn("yes", "u1")
    (sent_at,) = {body["sent_at"] for body in stub.bodies("turns")}
    assert len(stub.bodies("turns")) == 3
    assert before <= datetime.fromisoformat(sent_at) <= datetime.now(UTC)


@pytest.mark.parametrize("zone", [None, timezone(timedelta(hours=9))])
def test_a_messages_options_are_sent_and_a_time_with_no_zone_is_local(connect, stub, zone):
    stub.on("turns", answer(TURN | {"hint": HINT | {"variant": "b"}}))
    options, sent_at = {"attributes": {"plan": "pro"}, "locale": "en-GB", "question_id": "q1"}, datetime.now(zone)
    with connect(stub.url, "key", **PATIENT) as client:
        assert client.turn("yes", "u1", sent_at=sent_at, **options).hint.variant == "b"
    (body,) = stub.bodies("turns")
    assert options.items() <= body.items()
    assert datetime.fromisoformat(body["sent_at"]) == sent_at.astimezone()


def test_an_answer_is_never_dated_before_a_question_that_the_client_has_seen(connect, stub):
    ahead = datetime.now(UTC) + timedelta(hours=1)
    stub.on("turns", answer(TURN | {"asks": True, "asked_at": ahead.isoformat()}))
    with connect(stub.url, "key", **PATIENT) as client:
        client.turn("I love sushi", "u1")
        client.turn("yes", "u1")
    statement, yes = (datetime.fromisoformat(body["sent_at"]) for body in stub.bodies("turns"))
    assert statement < ahead == yes


def test_a_message_that_is_sent_again_takes_back_its_waiting_report(connect, stub):
    stub.on("turns", hang_up)
    stub.on("hints/events", hang_up)
    with connect(stub.url, "key", **PATIENT) as client:
        assert client.turn("I love sushi", "u1", message_id="m1") is None
        stub.on("turns", answer(TURN))
        assert client.turn("I love sushi", "u1", message_id="m1")  # A waiting report would have failed this, too.
