"""What stands between any WSGI server and Django."""

import gc
import threading
from collections import deque
from collections.abc import Callable, Iterable
from contextlib import closing, suppress
from time import perf_counter
from typing import Any
from wsgiref.types import StartResponse, WSGIEnvironment

from django.conf import settings
from django.db import Error, connection
from django.urls import get_resolver
from django.utils import timezone

from hintsite.core.db.snapshot import Snapshot
from hintsite.core.monitoring.requests import QUEUED_AT
from hintsite.core.server.bodies import ARRIVED_AT, take_body
from hintsite.language import encoder, languages


class Application:
    """A request takes one of the worker's few places only once it has arrived whole, and leaves it before it is sent.

    So a slow client holds neither a place nor a database connection.
    """

    def __init__(self, django: Callable[..., Any], chores: Iterable[Callable[[], None]]) -> None:
        """Starts no thread, since the server may yet fork. Each chore runs for ever."""
        self._django, self._chores = django, chores
        self._places = Turnstile(settings.HINTSITE_THREADS)
        self._starting, self._has_started = threading.Lock(), False
        warm_up()

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> list[bytes]:
        # Before the body is read, which lets other threads run: a question made meanwhile came after this message.
        environ[ARRIVED_AT] = timezone.now()
        if not self._has_started:
            self.start()
        take_body(environ)
        environ[QUEUED_AT] = perf_counter()
        with self._places, closing(self._django(environ, start_response)) as response:
            return list(response)

    def start(self) -> None:
        """In the process that serves. The first request does this where the server has not."""
        with self._starting:
            if not self._has_started:
                _load_configuration()  # A worker may be forked days after it was read.
                Snapshot.watch_all()
                for chore in self._chores:
                    threading.Thread(target=chore, name=chore.__name__, daemon=True).start()
                self._has_started = True


class Turnstile:
    """A semaphore that no newcomer can overtake."""

    def __init__(self, places: int) -> None:
        self._lock, self._free = threading.Lock(), places
        self._queue: deque[threading.Lock] = deque()

    def __enter__(self) -> None:
        with self._lock:
            if self._free:
                self._free -= 1
                return
            self._queue.append(ticket := threading.Lock())
            ticket.acquire()
        ticket.acquire()

    def __exit__(self, *_: object) -> None:
        with self._lock:
            if self._queue:
                self._queue.popleft().release()
            else:
                self._free += 1


def warm_up() -> None:
    """Done before forking, it lets workers share the memory. A second call finds the work done."""
    encoder.prepare()
    languages.identifier()
    get_resolver().reverse_dict  # noqa: B018 (imports every view)
    _load_configuration()
    if hasattr(connection, "close_pool"):
        connection.close_pool()  # A forked worker must not share its parent's connections.
    gc.freeze()


def _load_configuration() -> None:
    with suppress(Error):  # A worker must start while the database is away, too.
        Snapshot.load_all()
    connection.close()
