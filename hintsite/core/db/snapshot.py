"""Configuration cached in memory. A server refreshes it in the background; a command does when it is a second old."""

import logging
import threading
from collections.abc import Callable, Sequence
from time import monotonic, sleep
from typing import Any, ClassVar, Generic, TypeVar, cast

from django.db import InterfaceError, OperationalError, connection
from django.db.models import Model

from hintsite.core.db import outage
from hintsite.core.db.stamps import stamps_of

logger = logging.getLogger(__name__)

Rows = TypeVar("Rows")
Value = TypeVar("Value")

WATCH_SECONDS, WATCHER_TIMEOUT_SECONDS = 0.5, 5.0


class Snapshot(Generic[Rows, Value]):
    """The result of `build(read())`, built again when the tables of `models` change, even by plain SQL."""

    _all: ClassVar[list["Snapshot[Any, Any]"]] = []
    _watcher: ClassVar[threading.Thread | None] = None
    max_age: ClassVar[float] = 1.0

    def __init__(
        self, read: Callable[[], Rows], build: Callable[[Rows], Value], *, models: Sequence[type[Model]]
    ) -> None:
        self._read, self._build, self._models = read, build, tuple(models)
        self._building, self._read_at = threading.Lock(), float("-inf")
        self._stamp: int | None = None
        self._rows: Rows | None = None
        self._value: Value | None = None
        self._all.append(self)

    def get(self) -> Value:
        is_watched = self._watcher and self._watcher.is_alive()
        if self._value is None or (not is_watched and monotonic() - self._read_at >= self.max_age):
            self.refresh()
        return cast(Value, self._value)

    def refresh(self) -> None:
        """Read the rows now. If the database is away, keep the last value, or raise if there is none."""
        if self._value is not None and outage.breaker.is_open:
            return
        self._read_at = monotonic()
        try:
            with outage.guard() if self._value is None else outage.statement_timeout(outage.TIMEOUT_SECONDS):
                rows = self._read()
        except (OperationalError, InterfaceError):
            if self._value is None:
                raise
        else:
            self._build_if_changed(rows)
            self._stamp = None

    @classmethod
    def load_all(cls, *, in_background: bool = False) -> None:
        """Build each snapshot whose tables have changed. In the background, a slow build delays no other."""
        with outage.statement_timeout(WATCHER_TIMEOUT_SECONDS):
            for snapshot, stamp in zip(cls._all, stamps_of(tuple(one._models for one in cls._all)), strict=True):
                if stamp != snapshot._stamp and not snapshot._building.locked():
                    rows, snapshot._stamp, snapshot._read_at = snapshot._read(), stamp, monotonic()
                    if in_background:
                        threading.Thread(target=snapshot._build_or_log, args=[rows], daemon=True).start()
                    else:  # Another thread could not reuse the 50 MB that loading the models freed.
                        snapshot._build_or_log(rows)

    @classmethod
    def watch_all(cls) -> None:
        """Start the thread that looks for changes twice a second."""
        cls._watcher = threading.Thread(target=cls._watch, name="snapshot-watch", daemon=True)
        cls._watcher.start()

    @classmethod
    def expire_all(cls) -> None:
        """Make the next `get` read the rows again, in a process that has no watcher."""
        for snapshot in cls._all:
            snapshot._read_at = float("-inf")

    @classmethod
    def rebuild_all(cls) -> None:
        """Have the watcher build every value again, even if its rows have not changed."""
        for snapshot in cls._all:
            with snapshot._building:
                snapshot._rows = snapshot._stamp = None

    @classmethod
    def _watch(cls) -> None:
        while True:
            sleep(WATCH_SECONDS)
            try:
                if not outage.breaker.is_open:
                    cls.load_all(in_background=True)
            except (OperationalError, InterfaceError):
                pass  # This does not open the breaker: the database may be back before any call needs it.
            except Exception:
                logger.exception("The configuration could not be read again. The last one stays.")
                sleep(10 * WATCH_SECONDS)
            connection.close_if_unusable_or_obsolete()

    def _build_if_changed(self, rows: Rows) -> None:
        with self._building:
            if rows != self._rows:
                self._value, self._rows = self._build(rows), rows

    def _build_or_log(self, rows: Rows) -> None:
        try:
            self._build_if_changed(rows)
        except Exception:
            logger.exception("The configuration could not be loaded again. The last one stays.")
            sleep(10 * WATCH_SECONDS)
            self._stamp = None  # So that the watcher tries again.
