"""Clients that stop in the middle of a request."""

import json
import socket
from contextlib import ExitStack, suppress

import httpx

from tests.capabilities.test_decide import TRIP
from tests.servers import Server, wait_until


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


def test_clients_that_stall_every_thread_do_not_keep_the_service_down(tmp_path):
    def answer():
        with suppress(httpx.TransportError):
            return server.post("hints/check", user_id="u1", message=TRIP).json()

    with Server(tmp_path, HINTSITE_THREADS="2") as server, ExitStack() as stalled:
        for _ in range(2):
            stalled.enter_context(half_sent(server))
        wait_until(lambda: "The worker starts again" in server.output)
        assert wait_until(answer)["reason"] == "shown"
