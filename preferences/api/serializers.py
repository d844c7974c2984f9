"""Preferences and proposals as JSON."""

from datetime import UTC, datetime
from typing import Any

from preferences.models import Content, Preference
from preferences.proposals.preview import Preview


def time_json(moment: datetime) -> str:
    return moment.astimezone(UTC).replace(tzinfo=None).isoformat(timespec="seconds") + "Z"


def content_json(content: Content) -> dict[str, Any]:
    return content.content() | {"qualifier": content.qualifier or None}


def preference_json(preference: Preference) -> dict[str, Any]:
    return {
        "id": str(preference.uuid),
        **content_json(preference),
        "sources": preference.sources,
        "created_at": time_json(preference.created_at),
        "updated_at": time_json(preference.updated_at),
    }


def preference_with_history_json(preference: Preference) -> dict[str, Any]:
    history = [
        {"action": change.action, "at": time_json(change.at), **content_json(change), "sources": change.sources}
        for change in preference.history.all()
    ]
    return preference_json(preference) | {"history": history}


def proposal_json(preview: Preview, *, dry_run: bool = False) -> dict[str, Any]:
    return {
        "id": None if dry_run else str(preview.proposal.uuid),
        "status": preview.proposal.status,
        **content_json(preview.proposal),
        "new_category": preview.new_category,
        "conflicts": [preference_json(conflict) for conflict in preview.conflicts],
        "prompt": preview.prompt,
        "options": preview.options,
    }
