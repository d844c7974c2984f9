"""A server that misbehaves on request."""

import json
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

HINT = {"id": "1", "capability": "trip_planner", "text": "a hint"}
TURN = {"bubbles": ["a hint"], "handled": False, "hint": HINT, "reason": "shown"}
TURN |= {"asks": False, "candidates": [], "proposals": []}
PATIENT = {"chat_timeout": 20}


def answer(body, status=200, **headers):
    def send(handler):
        content = body if isinstance(body, bytes) else json.dumps(body).encode()
        handler.send_response(status)
        for name, value in {"Content-Length": len(content), **headers}.items():
            handler.send_header(name, value)
        handler.end_headers()
        handler.wfile.write(content)

    return send


def refusal(status, code="invalid", message="No.", field=None, retry_after=1):
    return answer({"error": {"code": code, "field": field, "message": message}}, status, **{"Retry-After": retry_after})


def rate_limit_for_a_second(handler):
    """From the first request on, so a client that asks again too soon is turned away again."""
    opens_at = vars(handler.server).setdefault("opens_at", time.monotonic() + 0.9)
    is_open = len(handler.server.bodies(handler.route)) > 1 and time.monotonic() > opens_at
    (answer({"recorded": True}) if is_open else refusal(429, "rate_limited"))(handler)


def relay(live, *, answers):
    """A network that always delivers the request, and perhaps the answer."""

    def forward(handler):
        response = live.call(handler.command, handler.route, json=handler.body)
        if answers:
            answer(response.content, response.status_code)(handler)

    return forward


def hang_up(handler):
    pass


def never_answer(handler):
    handler.server.stopped.wait()


def drip(handler):
    handler.wfile.write(b"HTTP/1.1 200 OK\r\nContent-Length: 1000000\r\n\r\n")
    while not handler.server.stopped.wait(0.01):
        handler.wfile.write(b" ")


def eventually(condition):
    give_up = time.monotonic() + 20
    while not (result := condition()) and time.monotonic() < give_up:
        time.sleep(0.01)
    return result


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        length = int(self.headers.get("Content-Length", 0))
        if len(body := self.rfile.read(length)) < length:
            return  # A closing client cancelled it halfway, and sends it again.
        self.route, self.body = self.path.removeprefix("/api/v1/"), json.loads(body or "null")
        self.server.requests.append((self.route, self.body))
        script = self.server.scripts[urlsplit(self.route).path]
        with suppress(ConnectionError):
            (script.pop(0) if len(script) > 1 else script[0])(self)

    do_GET = do_PATCH = do_DELETE = do_POST

    def log_message(self, *args):
        pass


class Stub(ThreadingHTTPServer):
    request_queue_size = 256

    def __init__(self, tls=None):
        super().__init__(("127.0.0.1", 0), Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.requests, self.stopped = [], threading.Event()
        self.scripts = {"turns": [answer(TURN)], "hints/check": [answer(TURN)]}
        self.on("hints/events", answer({"recorded": True}))
        self.on("turns/reports", answer({"applied": 1}))
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def on(self, route, *behaviours):
        """One behaviour for each request; the last one repeats."""
        self.scripts[route] = list(behaviours)

    def bodies(self, route):
        return [body for path, body in self.requests if path == route]

    def undelivered(self):
        return {event["message_id"] for event in self.bodies("hints/events") if event["type"] == "undelivered"}

    def stop(self):
        self.stopped.set()
        self.shutdown()
        self.server_close()
