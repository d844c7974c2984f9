"""After one call has waited for the database in vain, those queued behind it fail at once."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic

from django.db import InterfaceError, OperationalError

logger = logging.getLogger(__name__)

PAUSE_SECONDS = 0.5

_retry_at = 0.0


@contextmanager
def guard() -> Iterator[None]:
    global _retry_at
    if monotonic() < _retry_at:
        raise OperationalError("the database failed a moment ago")
    try:
        yield
    except (OperationalError, InterfaceError) as error:
        if monotonic() >= _retry_at:
            logger.warning("The database is away: %r", str(error).partition("\n")[0])
            _retry_at = monotonic() + PAUSE_SECONDS
        raise
