"""Everything held about one user: handing it over, and erasing it."""

import json
from typing import Any
from uuid import uuid4

from django.core.serializers.json import DjangoJSONEncoder
from django.db import connection, transaction
from django.db.models import QuerySet

from hintsite.core.locking import locked_user_if_known
from hintsite.core.models import ChatUser, UserKey
from preferences.models import Conversation, Proposal, Status, StrayAnswer
from preferences.shapes import preference_with_history_json
from preferences.storage import mirror
from preferences.storage.exporting import kept_fields

_INTERNAL = ("user_id", "external_id", "playground")
_CHECKPOINT_TRIES = 50


def user_data(key: UserKey) -> dict[str, Any]:
    with locked_user_if_known(key) as user:
        held = _held_about(user or ChatUser(pk=0)) | {"stray_answers": _rows(StrayAnswer.of(key))}
    return {"user_id": key.external_id, "known": bool(user or held["stray_answers"])} | held


def _held_about(user: ChatUser) -> dict[str, Any]:
    preferences = user.preferences.prefetch_related("history")
    return {
        "opted_out": user.opted_out,
        "last_sensitive_at": user.sensitive_at,
        "cooldowns": _rows(user.cooldowns.all()),
        "hint_events": _rows(user.hint_events.all()),
        "preferences": [preference_with_history_json(preference) for preference in preferences],
        "imported_fields": [{"path": path, "value": value} for path, value in kept_fields(user).items()],
        "proposals": _rows(user.proposals.all()),
        "conversation": next(iter(_rows(Conversation.objects.filter(user=user))), None),
        "receipts": _rows(user.receipts.all()),
    }


def _rows(rows: QuerySet[Any]) -> list[dict[str, Any]]:
    return [{name: row[name] for name in row if name not in _INTERNAL} for row in rows.order_by("pk").values()]


def as_download(data: object) -> str:
    return json.dumps(data, cls=DjangoJSONEncoder, indent=2)


def erase(key: UserKey) -> bool:
    """Returns whether anything was held. What the metrics count moves to a random id, so past figures stand."""
    with locked_user_if_known(key) as user:
        strays, _ = StrayAnswer.of(key).delete()
        if user and not user.playground:
            _move_counts_to_a_stranger(user)
        if user:
            user.delete()
        transaction.on_commit(_empty_write_ahead_log, robust=True)
    if not key.playground:
        mirror.remove(key.external_id)
    return bool(user or strays)


def _move_counts_to_a_stranger(user: ChatUser) -> None:
    proposals = Proposal.objects.filter(user=user)
    if not proposals.exists() and not user.hint_events.exists():
        return
    stranger = ChatUser.objects.create(external_id=f"erased-{uuid4()}")
    user.hint_events.update(user=stranger, message_id="", event_id="")
    proposals.filter(status=Status.PENDING).update(status=Status.EXPIRED)
    proposals.wipe(user=stranger, fingerprint="", preference=None)


def _empty_write_ahead_log() -> None:
    """SQLite overwrites what is deleted, but its log keeps earlier copies of the pages."""
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            for _ in range(_CHECKPOINT_TRIES):
                was_busy, *_ = cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
                if not was_busy:
                    return
