"""No call waits long for the database, and none queues behind others that wait in vain.

Once a call fails, the rest are refused at once, until a probe finds that users' rows can be written again.
"""

import logging
import threading
import time
from collections.abc import Hashable, Iterator
from contextlib import closing, contextmanager
from contextvars import ContextVar

from django.db import Error, InterfaceError, OperationalError, connection

from hintsite.core.db.writable import check_writable

logger = logging.getLogger(__name__)

PATIENCE_SECONDS = 1.0
GRACE_SECONDS = 0.15
SUSPECT_SECONDS = 2.0
SUSPECT_PATIENCE_SECONDS = 0.05
FIRST_PAUSE_SECONDS, LONGEST_PAUSE_SECONDS = 0.05, 0.5

_patience: ContextVar[float | None] = ContextVar("patience", default=None)


class Breaker:
    def __init__(self) -> None:
        self._reachable = threading.Event()
        self._reachable.set()
        self._tripping, self._one_waiter = threading.Lock(), threading.Lock()
        self._tripped_at = float("-inf")
        self._suspects: dict[Hashable, float] = {}

    @property
    def is_open(self) -> bool:
        return not self._reachable.is_set()

    def admits(self) -> bool:
        """Just after a failure everyone waits for the probe, since one user's lock is no outage. Later, one does."""
        if not self.is_open or self._reachable.wait(self._tripped_at + GRACE_SECONDS - time.monotonic()):
            return True
        if not self._one_waiter.acquire(blocking=False):
            return False
        try:
            return self._reachable.wait(GRACE_SECONDS)
        finally:
            self._one_waiter.release()

    def suspects(self, subject: Hashable) -> bool:
        return subject is not None and time.monotonic() < self._suspects.get(subject, 0)

    def trip(self, error: Exception, subject: Hashable) -> None:
        with self._tripping:
            if self.is_open or self.suspects(subject):
                return
            self._tripped_at = now = time.monotonic()
            self._suspects = {other: until for other, until in self._suspects.items() if until > now}
            self._suspects[subject] = now + SUSPECT_SECONDS
            self._reachable.clear()
        log(error)
        threading.Thread(target=self._probe, args=[{cause(error)}], name="database-probe", daemon=True).start()

    def _probe(self, logged: set[str]) -> None:
        _patience.set(PATIENCE_SECONDS)
        pause = FIRST_PAUSE_SECONDS
        while self.is_open:
            try:
                with closing(connection):
                    check_writable()
                self._reachable.set()
            except Error as error:
                if cause(error) not in logged:  # As when a restart ends in a read-only database.
                    logged.add(cause(error))
                    log(error)
                time.sleep(pause)
                pause = min(1.2 * pause, LONGEST_PAUSE_SECONDS)


breaker = Breaker()


@contextmanager
def guard(subject: Hashable = None, *, may_be_slow: bool = False) -> Iterator[None]:
    """`subject` is the user to be locked. After a failure they get less patience, so they cannot hold every thread."""
    if not breaker.admits():
        raise OperationalError("the database failed a moment ago")
    seconds = SUSPECT_PATIENCE_SECONDS if breaker.suspects(subject) else PATIENCE_SECONDS
    try:
        with waiting(None if may_be_slow else seconds):
            yield
    except (OperationalError, InterfaceError) as error:
        if not connection.in_atomic_block:
            connection.close()  # SQLite opens a read-only file as such, and stays so once it is writable.
        breaker.trip(error, subject)
        raise


@contextmanager
def waiting(seconds: float | None) -> Iterator[None]:
    outer = _patience.set(seconds)
    try:
        yield
    finally:
        _patience.reset(outer)


def check_database() -> None:
    """Raises unless a call that writes would succeed now."""
    with guard():
        check_writable()


def log(error: Exception) -> None:
    logger.warning("The database is away or busy: %r", cause(error))


def cause(error: Exception) -> str:
    """Further lines may quote a row."""
    return str(error).partition("\n")[0]


def patience() -> float | None:
    """How long the present statement may take. Migrations, reports and pages that only read have no limit."""
    return _patience.get()
