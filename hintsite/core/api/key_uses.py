"""When each key was last used. A request notes it in memory, and a background thread stores it."""

from contextlib import suppress
from datetime import UTC, datetime
from time import sleep, time

from django.db import Error, connection

from hintsite.core.db import outage
from hintsite.core.models import ApiKey

LOOK_EVERY_SECONDS, WRITE_EVERY_SECONDS = 2, 60

# Each is by the key's digest.
_used_at: dict[str, float] = {}
_stored: dict[str, float] = {}
_tried_at: dict[str, float] = {}


def remember(digest: str) -> None:
    _used_at[digest] = time()


def note_key_uses_for_ever() -> None:
    while True:
        sleep(LOOK_EVERY_SECONDS)
        note_key_uses()
        connection.close()


def note_key_uses() -> None:
    """Stores a key's latest use, once a minute at most. What the database does not take waits for the next try."""
    if outage.breaker.is_open:
        return
    with suppress(Error), outage.waiting(outage.PATIENCE_SECONDS):
        for digest, used_at in _used_at.copy().items():
            if used_at != _stored.get(digest) and time() - _tried_at.get(digest, 0) >= WRITE_EVERY_SECONDS:
                _tried_at[digest] = time()
                _store(digest, datetime.fromtimestamp(used_at, UTC))
                _stored[digest] = used_at


def _store(digest: str, used_at: datetime) -> None:
    """Another worker may have stored a later use."""
    ApiKey.objects.filter(digest=digest).exclude(last_used_at__gte=used_at).update(last_used_at=used_at)
