import asyncio
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import MappingProxyType
from uuid import UUID

import pytest

import hintsite_client
from hintsite_client import AsyncClient, Client, outbox
from tests.support.stub import PATIENT, TURN, answer, hang_up, never_answer, refusal

MESSAGE, KEY = "my private words", "my-secret-key"
FAULTS = {
    "hangs up": hang_up,
    "not HTTP": lambda handler: handler.wfile.write(MESSAGE.encode() + b"\r\n\r\n"),
    "not JSON": answer(MESSAGE.encode()),
    "not gzip": answer(b"{}", **{"Content-Encoding": "gzip"}),
    "not an object": answer([MESSAGE]),
    "a field missing": answer({}),
    "a wrong type": answer(TURN | {"hint": MESSAGE}),
    "a redirect": answer(b"", 307, Location="/elsewhere"),
    "400 that quotes the message": refusal(400, message=MESSAGE),
    "401 that quotes the key": refusal(401, message=KEY),
    "a proxy's 502": answer(MESSAGE.encode(), 502),
}


@pytest.mark.parametrize("fault", FAULTS.values(), ids=FAULTS)
def test_a_bad_answer_gives_none_and_is_reported_and_logged_without_secrets(connect, stub, caplog, fault):
    stub.on("turns", fault)
    stub.on("hints/check", fault)
    with connect(stub.url, KEY, **PATIENT) as client:
        assert client.turn(MESSAGE, "u1") is None
        assert client.check_for_hint(MESSAGE, "u1") is None
    assert stub.undelivered() == {body["message_id"] for body in stub.bodies("turns") + stub.bodies("hints/check")}
    assert len(stub.undelivered()) == caplog.text.count("The chat goes on") == 2
    assert MESSAGE not in caplog.text
    assert KEY not in caplog.text


@pytest.mark.parametrize(
    "options",
    [{"classification": {"intent": object()}}, {"classification": {"p": float("nan")}}, {"is_gruop": True}],
    ids=["an object", "NaN", "a misspelt name"],
)
def test_an_argument_that_cannot_be_sent_gives_none(connect, stub, caplog, options):
    with connect(stub.url, KEY, **PATIENT) as client:
        assert client.turn(MESSAGE, "u1", **options) is None
    assert stub.bodies("turns") == []
    assert "Invalid" in caplog.text


def test_a_uuid_a_mapping_and_a_long_history_are_sent_as_json(connect, stub):
    user_id, history = UUID(int=7), [str(number) for number in range(50)]
    with connect(stub.url, KEY, **PATIENT) as client:
        client.turn("\ud83d", user_id, connected_services=MappingProxyType({"gmail": True}), recent_messages=history)
    [body] = stub.bodies("turns")
    assert (body["message"], body["user_id"]) == ("\ud83d", str(user_id))
    assert (body["connected_services"], body["recent_messages"]) == ({"gmail": True}, history[-10:])


def test_retries_reuse_one_message_id_and_report_nothing(connect, stub):
    stub.on("hints/check", hang_up, refusal(503), answer(TURN))
    with connect(stub.url, KEY, **PATIENT) as client:
        assert client.check_for_hint(MESSAGE, "u1") == client.check_for_hint(MESSAGE, "u1") == "a hint"
    first, second, third, next_message = (body["message_id"] for body in stub.bodies("hints/check"))
    assert first == second == third != next_message
    assert stub.undelivered() == set()


def test_a_full_outbox_keeps_the_reports_from_the_start_of_the_outage(connect, stub, monkeypatch):
    monkeypatch.setattr(outbox, "MAX_REPORTS", 4)  # A failed message makes two.
    monkeypatch.setattr(outbox, "RESEND_SECONDS", 60)
    stub.on("turns/reports", refusal(503))
    stub.on("turns", refusal(500))
    stub.on("hints/events", refusal(503))
    with connect(stub.url, KEY, **PATIENT) as client:
        for number in range(4):
            client.turn(MESSAGE, number, message_id=f"m{number}")
        stub.on("hints/events", answer({"recorded": True}))
        stub.on("turns/reports", answer({"applied": 0}))
    assert stub.undelivered() == {"m0", "m1"}


def test_a_report_with_a_bad_id_does_not_cost_the_others_theirs(connect, stub):
    def refuse_the_empty_id(handler):
        is_bad = any(not report["user_id"] for report in handler.body["reports"])
        taken.extend([] if is_bad else [report["user_id"] for report in handler.body["reports"]])
        (refusal(400) if is_bad else answer({"applied": 0}))(handler)

    taken = []
    stub.on("turns", refusal(500))
    stub.on("turns/reports", refusal(503))
    with connect(stub.url, KEY, **PATIENT) as client:
        for user_id in ("u1", "", "u2"):
            client.turn(MESSAGE, user_id)
        stub.on("turns/reports", refuse_the_empty_id)
    assert set(taken) == {"u1", "u2"}


def test_a_cancelled_turn_is_reported(stub):
    async def chat():
        async with AsyncClient(stub.url, KEY, **PATIENT) as client:
            with pytest.raises(TimeoutError):
                await asyncio.wait_for(client.turn(MESSAGE, "u1", message_id="m1"), 0.05)

    stub.on("turns", never_answer)
    asyncio.run(chat())
    assert stub.undelivered() == {"m1"}


def test_threads_share_a_client(stub):
    with Client(stub.url, KEY, **PATIENT) as client, ThreadPoolExecutor(8) as threads:
        assert list(threads.map(client.check_for_hint, [MESSAGE] * 16, range(16))) == ["a hint"] * 16


def test_a_client_works_after_a_fork_and_reports_as_the_program_ends(stub):
    program = f"""
import os, hintsite_client
client = hintsite_client.Client("{stub.url}", "key", chat_timeout=20)
assert client.check_for_hint("hi", "u1")
child = os.fork()
client.turn("hi", "u1", message_id="parent" if child else "child").report_undelivered()
assert not child or os.wait()[1] == 0
"""
    subprocess.run(
        [sys.executable, "-c", program], cwd=Path(hintsite_client.__file__).parents[1], check=True, timeout=60
    )
    assert stub.undelivered() == {"parent", "child"}
