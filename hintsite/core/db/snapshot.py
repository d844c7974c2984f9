"""Configuration held in memory. A server keeps it fresh in the background; a command reads it when it is old."""

import logging
import threading
from collections.abc import Callable
from time import monotonic, sleep
from typing import Any, ClassVar, Generic, TypeVar

from django.db import InterfaceError, OperationalError, close_old_connections

from hintsite.core.db import outage

logger = logging.getLogger(__name__)

Rows = TypeVar("Rows")
Value = TypeVar("Value")

MAX_AGE_SECONDS = 1.0
WATCH_SECONDS = 0.5


class Snapshot(Generic[Rows, Value]):
    """Compares the rows themselves, not a version number, so it also sees an edit made in plain SQL."""

    _all: ClassVar[list["Snapshot[Any, Any]"]] = []
    max_age: ClassVar[float] = MAX_AGE_SECONDS

    def __init__(self, read: Callable[[], Rows], build: Callable[[Rows], Value]) -> None:
        self._read, self._build = read, build
        self._lock = threading.Lock()
        self._read_at = float("-inf")
        self._held: tuple[Rows, Value] | None = None
        self._watcher: threading.Thread | None = None
        self._all.append(self)

    def get(self) -> Value:
        is_watched = self._held and self._watcher and self._watcher.is_alive()
        if not is_watched and self._is_old():
            with self._lock:
                if self._is_old():
                    self._refresh()
        assert self._held is not None
        return self._held[1]

    def refresh(self) -> None:
        with self._lock:
            self._refresh()

    def expire(self) -> None:
        self._read_at = float("-inf")

    @classmethod
    def load_all(cls) -> None:
        for snapshot in cls._all:
            snapshot.get()

    @classmethod
    def watch_all(cls) -> None:
        """Each has a thread of its own, so that fitting many new hints holds up neither a request nor a revoked key."""
        for snapshot in cls._all:
            snapshot._watcher = threading.Thread(target=snapshot._watch, name="snapshot-watch", daemon=True)
            snapshot._watcher.start()

    @classmethod
    def expire_all(cls) -> None:
        for snapshot in cls._all:
            snapshot.expire()

    def _watch(self) -> None:
        while True:
            sleep(WATCH_SECONDS)
            try:
                self.refresh()
            except Exception:
                logger.exception("The configuration could not be loaded again. The last one stays.")
                sleep(10 * WATCH_SECONDS)
            finally:
                close_old_connections()

    def _is_old(self) -> bool:
        return monotonic() - self._read_at >= self.max_age

    def _refresh(self) -> None:
        """In an outage, calls that need nothing else from the database go on with what we hold."""
        if self._held and outage.breaker.is_open:
            return
        started = monotonic()
        try:
            # A failed refresh declares no outage: the database may be back before any call needs it.
            with outage.waiting(outage.PATIENCE_SECONDS) if self._held else outage.guard():
                rows = self._read()
        except (OperationalError, InterfaceError):
            if self._held is None:
                raise
            self._read_at = monotonic()
            return
        if self._held is None or rows != self._held[0]:
            self._held = rows, self._build(rows)
        self._read_at = started
