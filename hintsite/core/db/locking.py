"""One user's messages are handled one at a time, across every worker and server."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import F

from hintsite.core.db import batch, fast_rows, outage
from hintsite.core.models import ChatUser, UserKey

# The no-op update makes one statement create the row or lock it, even against a simultaneous erasure.
_CREATE_OR_LOCK = """
    INSERT INTO core_chatuser (external_id, playground, opted_out) VALUES (%s, %s, false)
    ON CONFLICT (external_id, playground) DO UPDATE SET opted_out = core_chatuser.opted_out
    RETURNING {columns}
"""


@contextmanager
def _user_transaction(key: UserKey, *, dry_run: bool = False) -> Iterator[None]:
    with outage.guard(key), transaction.atomic():
        with batch.together():
            yield
        if dry_run:
            transaction.set_rollback(True)


@contextmanager
def locked_user(key: UserKey, *, dry_run: bool = False) -> Iterator[ChatUser]:
    """A transaction that holds the user, who is created if new. A dry run does the same work and rolls it back."""
    with _user_transaction(key, dry_run=dry_run):
        (user,) = fast_rows.select(ChatUser, _CREATE_OR_LOCK, tuple(key))
        yield user


@contextmanager
def locked_user_if_known(key: UserKey) -> Iterator[ChatUser | None]:
    with _user_transaction(key):
        yield ChatUser.objects.select_for_update().filter(**key._asdict()).first()


@contextmanager
def in_one_trip_for(key: UserKey) -> Iterator[None]:
    """Lock the user and send the block's writes in one round trip. Each must be safe to commit without the others."""
    with outage.guard(key), batch.together():
        # Taking the user's lock first rules out a deadlock with a turn.
        fast_rows.update(ChatUser.objects.filter(**key._asdict()), opted_out=F("opted_out"))
        yield
