"""Erasing everything held about one user."""

from uuid import uuid4

from django.db import connection, transaction

from hintsite.core.db.locking import locked_user_if_known
from hintsite.core.db.long_jobs import large_write
from hintsite.core.models import ChatUser, Receipt, UserKey
from preferences.document import mirror
from preferences.models import PreferenceChange, Proposal, Status

_CHECKPOINT_TRIES = 50


def erase(key: UserKey) -> bool:
    """Returns whether anything was held. What the metrics count moves to a random id, so past figures stand."""
    with locked_user_if_known(key) as user, large_write():
        receipts, _ = Receipt.of(key).delete()
        if user and not user.playground:
            _move_counts_to_a_stranger(user)
        if user:
            _delete(user)
        transaction.on_commit(_empty_write_ahead_log, robust=True)
    if not key.playground:
        mirror.remove(key.external_id)
    return bool(user or receipts)


def _move_counts_to_a_stranger(user: ChatUser) -> None:
    proposals = Proposal.objects.filter(user=user)
    if not proposals.exists() and not user.hint_events.exists():
        return
    stranger = ChatUser.objects.create(external_id=f"erased-{uuid4()}")
    user.hint_events.update(user=stranger, message_id="", event_id="")
    proposals.filter(status=Status.PENDING).update(status=Status.EXPIRED)
    proposals.wipe(user=stranger, fingerprint="", preference=None)


def _delete(user: ChatUser) -> None:
    """Django's cascade would load every preference and delete them by the hundred, all under the lock."""
    Proposal.objects.filter(user=user).delete()
    PreferenceChange.objects.filter(preference__user=user).delete()
    with connection.cursor() as cursor:
        cursor.execute("DELETE FROM preferences_preference WHERE user_id = %s", [user.pk])
    user.delete()


def _empty_write_ahead_log() -> None:
    """SQLite overwrites what is deleted, but its log keeps earlier copies of the pages."""
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            for _ in range(_CHECKPOINT_TRIES):
                was_busy, *_ = cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
                if not was_busy:
                    return
