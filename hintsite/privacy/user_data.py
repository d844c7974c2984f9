"""Handing over everything held about one user."""

import json
from base64 import b64encode
from collections import defaultdict
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import QuerySet

from hintsite.core.db import outage
from hintsite.core.db.long_jobs import consistent_read
from hintsite.core.models import ChatUser, Receipt, UserKey
from preferences.api.serializers import change_json, preference_json
from preferences.document.holdings import Holdings
from preferences.models import Conversation, Preference, PreferenceChange
from preferences.models.link import without_tokens

_INTERNAL = ("user_id", "external_id", "playground")


def user_data(key: UserKey) -> dict[str, Any]:
    """Everything held about a user, as one dict."""
    with outage.guard(), consistent_read():
        user = ChatUser.find(key) or ChatUser(pk=0)
        held, changes = Holdings.read(user), list(PreferenceChange.objects.filter(preference__user=user))
        cooldowns, events = _as_dicts(user.cooldowns.all()), _as_dicts(user.hint_events.all())
        proposals, receipts = _as_dicts(user.proposals.all()), _as_dicts(Receipt.of(key))
        conversations, questions = _as_dicts(Conversation.objects.filter(user=user)), _as_dicts(user.questions.all())
        guests = user.merged_ids.count()
        links = list(user.memory_links.order_by("pk").values("expires_at", "language", "time_zone"))
    for receipt in receipts:
        receipt["bubbles"] = list(map(without_tokens, receipt["bubbles"]))
    return {
        "user_id": key.external_id,
        "known": bool(user.pk or receipts),
        "opted_out": user.opted_out,
        "last_sensitive_at": max(filter(None, (user.sensitive_at, user.distress_at)), default=None),
        "cooldowns": cooldowns,
        "hint_events": events,
        "preferences": _with_history(held.preferences, changes),
        "vectors": [
            {"id": one.uuid, "vector": b64encode(one.vector).decode()} for one in held.preferences if one.vector
        ],
        "imported_fields": [{"path": path, "value": value} for path, value in held.kept.items()],
        "proposals": proposals,
        "conversation": next(iter(conversations), None),
        "questions": questions,
        "memory_links": links,
        "merged_guests": guests,
        "receipts": [row for row in receipts if row["route"] != Receipt.Route.STRAY],
        "stray_answers": [row for row in receipts if row["route"] == Receipt.Route.STRAY],
    }


def _with_history(preferences: list[Preference], changes: list[PreferenceChange]) -> list[dict[str, Any]]:
    """The preferences as JSON, each with its history."""
    history = defaultdict(list)
    for change in changes:
        history[change.preference_id].append(change_json(change))
    return [preference_json(preference) | {"history": history[preference.pk]} for preference in preferences]


def _as_dicts(rows: QuerySet[Any]) -> list[dict[str, Any]]:
    """The rows as dicts, without the columns that only identify the user."""
    names = [field.attname for field in rows.model._meta.concrete_fields if field.attname not in _INTERNAL]
    return list(rows.order_by("pk").values(*names))


def as_download(data: object) -> str:
    """The data as indented JSON."""
    return json.dumps(data, cls=DjangoJSONEncoder, indent=2)
