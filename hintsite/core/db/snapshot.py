"""Configuration held in memory. A server keeps it fresh in the background; a command reads it when it is old."""

import logging
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from time import monotonic, sleep
from typing import Any, ClassVar, Generic, TypeVar

from django.db import InterfaceError, OperationalError, connection
from django.db.models import Model

from hintsite.core.db import outage
from hintsite.core.db.stamps import stamps_of

logger = logging.getLogger(__name__)

Rows = TypeVar("Rows")
Value = TypeVar("Value")

MAX_AGE_SECONDS = 1.0
WATCH_SECONDS = 0.5
WATCHER_PATIENCE_SECONDS = 5.0


class Snapshot(Generic[Rows, Value]):
    """Goes by the rows themselves, not a version number, so it also sees an edit made in plain SQL."""

    _all: ClassVar[list["Snapshot[Any, Any]"]] = []
    _watcher: ClassVar[threading.Thread | None] = None
    max_age: ClassVar[float] = MAX_AGE_SECONDS

    def __init__(
        self, read: Callable[[], Rows], build: Callable[[Rows], Value], *, models: Sequence[type[Model]]
    ) -> None:
        """`models` are all that `read` reads."""
        self._read, self._build, self._models = read, build, tuple(models)
        self._lock = threading.Lock()
        self._read_at = float("-inf")
        self._held: tuple[Rows, Value] | None = None
        self._stamp: int | None = None
        self._builder: threading.Thread | None = None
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

    @classmethod
    def load_all(cls) -> None:
        """In this thread: another could not reuse the memory that loading the models freed, some 50 MB."""
        cls._look_for_changes(cls._hold)

    @classmethod
    def watch_all(cls) -> None:
        cls._watcher = threading.Thread(target=cls._watch, name="snapshot-watch", daemon=True)
        cls._watcher.start()

    @classmethod
    def expire_all(cls) -> None:
        for snapshot in cls._all:
            snapshot._read_at = float("-inf")

    @classmethod
    def _watch(cls) -> None:
        while True:
            sleep(WATCH_SECONDS)
            try:
                # A failed look declares no outage: the database may be back before any call needs it.
                with suppress(OperationalError, InterfaceError):
                    if not outage.breaker.is_open:
                        cls._look_for_changes(cls._hold_in_background)
            except Exception:
                logger.exception("The configuration could not be read again. The last one stays.")
                sleep(10 * WATCH_SECONDS)
            finally:
                connection.close_if_unusable_or_obsolete()

    @classmethod
    def _look_for_changes(cls, hold: Callable[[Any, Any], None]) -> None:
        with outage.waiting(WATCHER_PATIENCE_SECONDS):
            for snapshot, stamp in zip(cls._all, stamps_of(tuple(one._models for one in cls._all)), strict=True):
                is_being_built = snapshot._builder and snapshot._builder.is_alive()
                if not is_being_built and stamp != snapshot._stamp:
                    started, rows = monotonic(), snapshot._read()
                    snapshot._stamp, snapshot._read_at = stamp, started
                    if snapshot._held is None or rows != snapshot._held[0]:
                        hold(snapshot, rows)

    def _hold_in_background(self, rows: Rows) -> None:
        """So that fitting many new hints holds up neither a request nor a revoked key."""
        self._builder = threading.Thread(target=self._hold, args=[rows], name="snapshot-build", daemon=True)
        self._builder.start()

    def _hold(self, rows: Rows) -> None:
        try:
            self._held = rows, self._build(rows)
        except Exception:
            logger.exception("The configuration could not be loaded again. The last one stays.")
            self._stamp, self._read_at = None, float("-inf")
            sleep(10 * WATCH_SECONDS)

    def _is_old(self) -> bool:
        return self._held is None or monotonic() - self._read_at >= self.max_age

    def _refresh(self) -> None:
        """In an outage, calls that need nothing else from the database go on with what we hold."""
        if self._held and outage.breaker.is_open:
            return
        started = monotonic()
        try:
            with outage.waiting(outage.PATIENCE_SECONDS) if self._held else outage.guard():
                rows = self._read()
        except (OperationalError, InterfaceError):
            if self._held is None:
                raise
            self._read_at = monotonic()
            return
        if self._held is None or rows != self._held[0]:
            self._held = rows, self._build(rows)
        self._stamp, self._read_at = None, started
