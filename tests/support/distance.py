"""A relay on loopback that puts a test's own PostgreSQL some way off."""

import socket
import threading
import time
from contextlib import closing, suppress
from urllib.parse import urlsplit


class Relay:
    """`sent` holds each piece that a client sent, which is one for each round trip. Delays may be changed any time."""

    def __init__(self, url, *, round_trip=0.0, connecting=0.0):
        self.round_trip, self.connecting, self.sent = round_trip, connecting, []
        self._listener, parts = socket.create_server(("127.0.0.1", 0)), urlsplit(url)
        self._target = ("127.0.0.1", parts.port)
        self.url = url.replace(f":{parts.port}/", f":{self._listener.getsockname()[1]}/")

    def __enter__(self):
        _in_background(self._accept)
        return self

    def __exit__(self, *_):
        self._listener.shutdown(socket.SHUT_RDWR)
        self._listener.close()

    def _accept(self):
        with suppress(OSError):
            while True:
                _in_background(self._relay, self._listener.accept()[0])

    def _relay(self, client):
        time.sleep(self.connecting)
        with suppress(OSError), closing(client), socket.create_connection(self._target) as server:
            for end in (client, server):
                end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            _in_background(_pass_on, server, client)
            _pass_on(client, server, self._delay)

    def _delay(self, piece):
        self.sent.append(piece)
        time.sleep(self.round_trip)


def _pass_on(source, target, before=lambda piece: None):
    with suppress(OSError):
        while piece := source.recv(2**20):
            before(piece)
            target.sendall(piece)
    with suppress(OSError):
        target.shutdown(socket.SHUT_RDWR)


def _in_background(work, *arguments):
    threading.Thread(target=work, args=arguments, daemon=True).start()
