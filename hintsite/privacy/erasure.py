"""Erasing everything held about one user."""

import time
from typing import Any
from uuid import uuid4

from django.conf import settings
from django.db import connection, transaction
from django.db.models import QuerySet

from hintsite.core.db import traces
from hintsite.core.db.locking import locked_user_if_known
from hintsite.core.db.long_jobs import PAUSE_SECONDS, large_write
from hintsite.core.install.secret import mark_of
from hintsite.core.models import ChatUser, Erasure, Receipt, UserKey
from preferences.document import mirror
from preferences.models import PreferenceChange, Proposal, Status

BATCH = 5000


def erase(key: UserKey, *, record: bool = True) -> bool:
    """Erase the user, and return whether anything was held. `record` leaves an `Erasure` for `restore` to find.

    What the metrics count moves to a random id, so past figures stand. Receipts, events and proposals have no cap,
    so each transaction takes one batch of them, and the last one deletes the user.
    """
    random_id, was_held = f"erased-{uuid4()}", False
    while True:
        with locked_user_if_known(key) as user, large_write():
            receipts, _ = _first_batch(Receipt.of(key)).delete()
            moved = _move_counts(user, random_id) if user and not user.playground else 0
            was_held = was_held or bool(user or receipts)
            if max(receipts, moved) < BATCH:
                if record and not key.playground:
                    guests = user.merged_ids.values("digest", "secret_mark") if user else []
                    Erasure.objects.bulk_create(Erasure(**one) for one in (hashed(key.external_id), *guests))
                if user:
                    _delete_user(user)
                transaction.on_commit(traces.empty_log_patiently, robust=True)
                break
        time.sleep(PAUSE_SECONDS)
    if not key.playground:
        mirror.remove(key.external_id)
    return was_held


def hashed(external_id: str) -> dict[str, str]:
    """The fields of a `HashedId` for this user id, under the present secret key."""
    return {"digest": Erasure.digest_of(external_id, settings.SECRET_KEY), "secret_mark": mark_of(settings.SECRET_KEY)}


def _move_counts(user: ChatUser, random_id: str) -> int:
    """Give a batch of the user's events and proposals to the random id. Returns the size of the larger batch."""
    proposals = Proposal.objects.filter(user=user)
    if not proposals.exists() and not user.hint_events.exists():
        return 0
    stranger, _ = ChatUser.objects.get_or_create(external_id=random_id, playground=False)
    proposals.filter(status=Status.PENDING).update(status=Status.EXPIRED)
    events: int = _first_batch(user.hint_events.all()).update(user=stranger, message_id="", event_id="")
    wiped: int = _first_batch(proposals).wipe(user=stranger, fingerprint="", preference=None)
    return max(events, wiped)


def _first_batch(rows: QuerySet[Any]) -> Any:
    """The first `BATCH` of these rows, as a queryset that can be updated or deleted."""
    return rows.model.objects.filter(pk__in=rows.order_by().values("pk")[:BATCH])


def _delete_user(user: ChatUser) -> None:
    """Delete the user's rows. Django's cascade would load every preference first, all under the lock."""
    Proposal.objects.filter(user=user).delete()
    PreferenceChange.objects.filter(preference__user=user).delete()
    with connection.cursor() as cursor:
        cursor.execute("DELETE FROM preferences_preference WHERE user_id = %s", [user.pk])
    user.delete()
