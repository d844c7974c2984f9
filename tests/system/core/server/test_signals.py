import http.client
import itertools
import json
import os
import signal
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import httpx

from tests.support.messages import TRIP
from tests.support.servers import wait_until

STEPS = [TRIP, "I always book aisle seats", "yes"]


def send(server, user_id, step):
    return server.post("turns", user_id=user_id, message=STEPS[step], message_id=step).raise_for_status().json()


def is_listening(server):
    with suppress(ConnectionError), socket.create_connection(("127.0.0.1", server.port)):
        return True


def test_kill_9_under_load_loses_nothing_acknowledged_and_a_retry_repeats_nothing(server):
    acknowledged = {}

    def talk(client):
        with suppress(httpx.TransportError):
            for user_id in (f"{client}-{number}" for number in itertools.count()):
                answers = acknowledged[user_id] = []
                for step in range(len(STEPS)):
                    answers.append(send(server, user_id, step))

    with ThreadPoolExecutor(8) as threads:
        clients = [threads.submit(talk, client) for client in range(8)]
        try:
            wait_until(lambda: len(acknowledged) > 40)
        finally:
            server.kill()
    assert [client.exception() for client in clients] == [None] * 8
    wait_until(lambda: not is_listening(server))
    server.launch().wait_until_ready()

    def held(user_id):
        data = server.call("GET", "user-data", params={"user_id": user_id}).json()
        return sum(event["kind"] == "shown" for event in data["hint_events"]), len(data["preferences"])

    for user_id, answers in acknowledged.items():
        hints, preferences = held(user_id)
        assert hints >= (len(answers) > 0)
        assert preferences >= (len(answers) == len(STEPS))
        retried = [send(server, user_id, step) for step in range(len(STEPS))]
        assert [(a["hint"], a["bubbles"]) for a in retried[: len(answers)]] == [
            (a["hint"], a["bubbles"]) for a in answers
        ]
        assert held(user_id) == (1, 1)


def test_sigterm_finishes_a_request_in_flight(server):
    body = json.dumps({"user_id": "u1", "message": TRIP}).encode()
    with closing(http.client.HTTPConnection("127.0.0.1", server.port, timeout=30)) as slow:
        headers = {"Authorization": f"Bearer {server.key}", "Content-Length": str(len(body))}
        slow.request("POST", "/api/v1/hints/check", body[:10], headers)
        for _ in range(20):  # By now the server has surely begun to read it.
            server.http.get("/healthz")
        server.process.terminate()
        wait_until(lambda: not still_answers(server))
        slow.send(body[10:])
        assert json.load(slow.getresponse())["reason"] == "shown"
    assert server.process.wait(60) == 0


def still_answers(server):
    with suppress(httpx.TransportError):
        return httpx.get(f"{server.url}/healthz", timeout=1, trust_env=False).is_success


def test_workers_stop_when_their_parent_is_killed(server):
    os.kill(server.process.pid, signal.SIGKILL)
    assert wait_until(lambda: not is_listening(server))
