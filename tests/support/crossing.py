"""Two messages that cross, without threads."""

from contextlib import contextmanager
from unittest import mock

from hintsite.turns import engine


@contextmanager
def crossed(overtake, clock):
    """The message sent inside has arrived and waits for the lock, while `overtake` runs from start to end."""
    lock, waiting = engine.locked_user, [overtake]

    def lock_after_the_other(*arguments, **options):
        if waiting:
            clock.advance(milliseconds=1)
            waiting.pop()()
            clock.advance(milliseconds=1)
        return lock(*arguments, **options)

    with mock.patch.object(engine, "locked_user", lock_after_the_other):
        yield
    if waiting:  # It found no question open, and never waited.
        overtake()
