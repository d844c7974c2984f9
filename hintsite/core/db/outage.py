"""Time limits and a circuit breaker, so that a database outage gives a quick 503 and no queue builds up.

After one call fails, the rest are refused at once, until a background probe finds the database writable again.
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

TIMEOUT_SECONDS = 1.0
PROBE_WAIT_SECONDS = 0.15
FAILED_USER_SECONDS, FAILED_USER_TIMEOUT_SECONDS = 2.0, 0.05
FIRST_PAUSE_SECONDS, LONGEST_PAUSE_SECONDS = 0.05, 0.5

_timeout: ContextVar[float | None] = ContextVar("timeout", default=None)
current_timeout = _timeout.get  # None means no limit, as for migrations and reports.


class Breaker:
    def __init__(self) -> None:
        self._reachable = threading.Event()
        self._reachable.set()
        self._tripping, self._one_waiter = threading.Lock(), threading.Lock()
        self._tripped_at = float("-inf")
        self._failed_until: dict[Hashable, float] = {}

    @property
    def is_open(self) -> bool:
        return not self._reachable.is_set()

    def allows_call(self) -> bool:
        """Whether a call may use the database. If the breaker is open, wait briefly for the probe to close it."""
        # Just after a failure every call waits, since the cause may be one user's lock. Later, only one at a time.
        if not self.is_open or self._reachable.wait(self._tripped_at + PROBE_WAIT_SECONDS - time.monotonic()):
            return True
        if not self._one_waiter.acquire(blocking=False):
            return False
        try:
            return self._reachable.wait(PROBE_WAIT_SECONDS)
        finally:
            self._one_waiter.release()

    def has_just_failed(self, user: Hashable) -> bool:
        return user is not None and time.monotonic() < self._failed_until.get(user, 0)

    def trip(self, error: Exception, user: Hashable) -> None:
        """Open the breaker and start the probe, unless the same user failed a moment ago."""
        with self._tripping:
            if self.is_open or self.has_just_failed(user):
                return
            self._tripped_at = now = time.monotonic()
            self._failed_until = {other: until for other, until in self._failed_until.items() if until > now}
            self._failed_until[user] = now + FAILED_USER_SECONDS
            self._reachable.clear()
        log(error)
        threading.Thread(target=self._probe, args=[{cause(error)}], name="database-probe", daemon=True).start()

    def _probe(self, logged_causes: set[str]) -> None:
        pause = FIRST_PAUSE_SECONDS
        while self.is_open:
            try:
                with statement_timeout(TIMEOUT_SECONDS), closing(connection):
                    check_writable()
                self._reachable.set()
            except Error as error:
                if cause(error) not in logged_causes:  # The cause can change, say from "restarting" to "read-only".
                    logged_causes.add(cause(error))
                    log(error)
                time.sleep(pause)
                pause = min(1.2 * pause, LONGEST_PAUSE_SECONDS)


breaker = Breaker()


@contextmanager
def guard(user: Hashable = None, *, may_be_slow: bool = False) -> Iterator[None]:
    """Run the block's queries with a time limit. Raise OperationalError at once during a known outage."""
    if not breaker.allows_call():
        raise OperationalError("the database failed a moment ago")
    # A user whose row stays locked gets a short limit, or their calls would take up every thread.
    seconds = FAILED_USER_TIMEOUT_SECONDS if breaker.has_just_failed(user) else TIMEOUT_SECONDS
    try:
        with statement_timeout(None if may_be_slow else seconds):
            yield
    except (OperationalError, InterfaceError) as error:
        if not connection.in_atomic_block:
            connection.close()  # A SQLite connection to a read-only file stays read-only after the file is fixed.
        breaker.trip(error, user)
        raise


@contextmanager
def statement_timeout(seconds: float | None) -> Iterator[None]:
    """Limit how long each query in the block may take. postgresql/base.py and sqlite.py enforce it."""
    outer = _timeout.set(seconds)
    try:
        yield
    finally:
        _timeout.reset(outer)


def check_database() -> None:
    """Raise a database error unless a call that writes would succeed now."""
    with guard():
        check_writable()


def log(error: Exception) -> None:
    logger.warning("The database is away or busy: %r", cause(error))


def cause(error: BaseException) -> str:
    """The first line of the error's message. Further lines may quote a user's data."""
    return str(error).partition("\n")[0]
