from datetime import UTC, datetime, timedelta, timezone

import pytest

from tests.support.stub import HINT, PATIENT, TURN, answer, hang_up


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
