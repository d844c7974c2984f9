"""Clients that stop in the middle of a request or an answer, or never begin."""

import json
import socket
from contextlib import ExitStack, suppress

import httpx

from hintsite.core.server.workers import THREADS
from tests.support.messages import TRIP
from tests.support.servers import Server, wait_until


def half_sent(server):
    """A connection whose request lacks its last byte, though the JSON is complete."""
    body = json.dumps({"user_id": "u1", "message": TRIP})
    headers = f"Host: localhost\r\nAuthorization: Bearer {server.key}\r\nContent-Length: {len(body) + 1}"
    client = socket.create_connection(("127.0.0.1", server.port), timeout=60)
    client.sendall(f"POST /api/v1/hints/check HTTP/1.1\r\n{headers}\r\n\r\n{body}".encode())
    return client


def test_a_request_that_was_cut_off_is_refused_and_costs_no_hint(server):
    with half_sent(server) as client:
        client.shutdown(socket.SHUT_WR)
        assert b"The body was cut off" in client.makefile("rb").read()
    assert server.post("hints/check", user_id="u1", message=TRIP).json()["reason"] == "shown"


def test_stalled_and_idle_clients_starve_nobody(server):
    def connected():
        return stalled.enter_context(socket.create_connection(("127.0.0.1", server.port), timeout=60))

    with ExitStack() as stalled:
        for _ in range(20):
            download = connected()
            download.sendall(b"GET /static/plotly/plotly.min.js HTTP/1.1\r\nHost: localhost\r\n\r\n")
            assert download.recv(12) == b"HTTP/1.1 200"
        uploads = [stalled.enter_context(half_sent(server)) for _ in range(50)]
        for _ in range(600):
            connected()
        answer = httpx.post(
            f"{server.url}/api/v1/turns",
            json={"user_id": "u2", "message": TRIP},
            headers={"Authorization": f"Bearer {server.key}"},
            timeout=20,
            trust_env=False,
        )
        assert answer.json()["reason"] == "shown"
        uploads[0].sendall(b" ")
        assert uploads[0].recv(12) == b"HTTP/1.1 200"


def test_a_worker_whose_every_thread_is_stalled_starts_again(tmp_path):
    def answer():
        with suppress(httpx.TransportError):
            return server.post("hints/check", user_id="u1", message=TRIP).json()

    with Server(tmp_path) as server, ExitStack() as stalled:
        for _ in range(THREADS + 50):
            stalled.enter_context(half_sent(server))
        wait_until(lambda: "The worker starts again" in server.output)
        assert wait_until(answer)["reason"] == "shown"
