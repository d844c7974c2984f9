"""Recording when each API key was last used: in memory during a request, and later in the database."""

from contextlib import suppress
from datetime import UTC, datetime
from multiprocessing.util import Finalize
from time import sleep, time

from django.db import Error, connection

from hintsite.core.db import outage
from hintsite.core.models import ApiKey

LOOK_EVERY_SECONDS, WRITE_EVERY_SECONDS = 2, 60

# Unix times, keyed by the API key's digest.
_used_at: dict[str, float] = {}
_stored: dict[str, float] = {}
_tried_at: dict[str, float] = {}


def remember(digest: str) -> None:
    _used_at[digest] = time()


def save_key_uses_for_ever() -> None:
    # Unlike atexit, this also runs when a forked worker ends.
    Finalize(None, save_key_uses, kwargs={"every_seconds": 0}, exitpriority=0)
    while True:
        sleep(LOOK_EVERY_SECONDS)
        save_key_uses()
        connection.close()


def save_key_uses(every_seconds: float = WRITE_EVERY_SECONDS) -> None:
    """Save each key's latest use, at most once a minute. If the database fails, a later call tries again."""
    if outage.breaker.is_open:
        return
    with suppress(Error), outage.statement_timeout(outage.TIMEOUT_SECONDS):
        for digest, used_at in _used_at.copy().items():
            if used_at != _stored.get(digest) and time() - _tried_at.get(digest, 0) >= every_seconds:
                _tried_at[digest] = time()
                moment = datetime.fromtimestamp(used_at, UTC)
                # Another worker may have saved a later use.
                ApiKey.objects.filter(digest=digest).exclude(last_used_at__gte=moment).update(last_used_at=moment)
                _stored[digest] = used_at
