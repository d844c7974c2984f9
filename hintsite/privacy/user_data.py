"""Handing over everything held about one user."""

import json
from base64 import b64encode
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import QuerySet

from hintsite.core.db.locking import locked_user_if_known
from hintsite.core.models import ChatUser, Receipt, UserKey
from preferences.api.serializers import preference_with_history_json
from preferences.document.writer import kept_fields
from preferences.models import Conversation

_INTERNAL = ("user_id", "external_id", "playground")


def user_data(key: UserKey) -> dict[str, Any]:
    with locked_user_if_known(key) as user:
        held, receipts = _held_about(user or ChatUser(pk=0)), _rows(Receipt.of(key))
    held["receipts"] = [row for row in receipts if row["route"] != Receipt.Route.STRAY]
    held["stray_answers"] = [row for row in receipts if row["route"] == Receipt.Route.STRAY]
    return {"user_id": key.external_id, "known": bool(user or receipts)} | held


def _held_about(user: ChatUser) -> dict[str, Any]:
    preferences = user.preferences.holding().prefetch_related("history")
    return {
        "opted_out": user.opted_out,
        "last_sensitive_at": user.sensitive_at,
        "cooldowns": _rows(user.cooldowns.all()),
        "hint_events": _rows(user.hint_events.all()),
        "preferences": [preference_with_history_json(preference) for preference in preferences],
        "vectors": [{"id": one.uuid, "vector": b64encode(one.vector).decode()} for one in preferences if one.vector],
        "imported_fields": [{"path": path, "value": value} for path, value in kept_fields(user).items()],
        "proposals": _rows(user.proposals.all()),
        "conversation": next(iter(_rows(Conversation.objects.filter(user=user))), None),
    }


def _rows(rows: QuerySet[Any]) -> list[dict[str, Any]]:
    return [{name: row[name] for name in row if name not in _INTERNAL} for row in rows.order_by("pk").values()]


def as_download(data: object) -> str:
    return json.dumps(data, cls=DjangoJSONEncoder, indent=2)
