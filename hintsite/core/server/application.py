"""The WSGI wrapper around Django, used under every server."""

import gc
import threading
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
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
from hintsite.core.server.bodies import ARRIVED_AT, buffer_body
from hintsite.language import encoder, glossary, languages


class Application:
    """Runs HINTSITE_THREADS requests at a time. Bodies are read before and sent after, so slow clients block nobody."""

    def __init__(self, django: Callable[..., Any], chores: Iterable[Callable[[], None]]) -> None:
        """Each chore is a function that will run for ever in a background thread."""
        self._django, self._chores = django, chores
        self._pool = ThreadPoolExecutor(settings.HINTSITE_THREADS)  # A semaphore would let new requests overtake.
        self._starting, self._has_started = threading.Lock(), False
        warm_up()

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> list[bytes]:
        # Before the body is read, which lets other threads run: a question made meanwhile came after this message.
        environ[ARRIVED_AT] = timezone.now()
        if not self._has_started:
            self.start()
        with buffer_body(environ):
            environ[QUEUED_AT] = perf_counter()
            return self._pool.submit(self._respond, environ, start_response).result()

    def _respond(self, environ: WSGIEnvironment, start_response: StartResponse) -> list[bytes]:
        with closing(self._django(environ, start_response)) as response:
            return list(response)

    def start(self) -> None:
        """Start the background threads, once. This must wait until the server has forked its workers."""
        with self._starting:
            if not self._has_started:
                _load_configuration()  # A worker may be forked days after it was read.
                Snapshot.watch_all()
                for chore in self._chores:
                    threading.Thread(target=chore, name=chore.__name__, daemon=True).start()
                self._has_started = True


def warm_up() -> None:
    """Load the models, views and configuration. Workers that are forked afterwards share that memory."""
    encoder.prepare()
    languages.identifier()
    glossary.load_all()
    get_resolver().reverse_dict  # noqa: B018 (imports every view)
    _load_configuration()
    if hasattr(connection, "close_pool"):
        connection.close_pool()  # A forked worker must not share its parent's connections.
    gc.freeze()


def _load_configuration() -> None:
    with suppress(Error):  # A worker must start while the database is away, too.
        Snapshot.load_all()
    connection.close()
