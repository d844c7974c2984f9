"""The examples' recurring parts."""

from typing import Any

Json = dict[str, Any]

USER = {"user_id": "u1"}
TRIP_MESSAGE = USER | {"message": "planning a vacation to italy"}
SEAT_MESSAGE = USER | {"message": "I always book aisle seats"}
FULL_MESSAGE: Json = {
    "user_id": "u2",
    "message": "planning a vacation to italy",
    "message_id": "m-81",
    "is_group": False,
    "connected_services": {"calendar": True, "gmail": False},
    "active_miniapp": "bill_split",
    "classification": {"intent": "chitchat"},
    "recent_messages": ["any plans for the summer?"],
    "dry_run": True,
}

NOW = "2026-01-09T10:30:00Z"
HINT_TEXT = "btw i can help plan trips if u want - just say 'plan a trip'"
SHOWN: Json = {
    "hint": {"id": "1", "capability": "trip_planner", "text": HINT_TEXT},
    "reason": "shown",
    "candidates": [{"capability": "trip_planner", "reason": "shown"}],
}

SEAT: Json = {
    "category": "travel.airlines",
    "key": "seat_preference",
    "value": "aisle seats",
    "polarity": "like",
    "qualifier": None,
    "confidence": 1.0,
    "cue": "always",
}
PREFERENCE: Json = {
    "id": "0b9f1c1e-5d0a-4c57-9a53-2f6f4f1d8e21",
    **SEAT,
    "sources": ["explicit:2026-01-09"],
    "created_at": NOW,
    "updated_at": NOW,
}
EDITED_PREFERENCE = PREFERENCE | {"value": "window seats", "sources": ["explicit:2026-01-09", "edited:2026-01-09"]}
FILE: Json = {
    "version": "1.0",
    "last_updated": NOW,
    "preferences": {"travel": {"hotels": {"primary_chain": "Marriott", "confidence": 0.8}}},
}
USER_DATA: Json = {
    **USER,
    "known": True,
    "opted_out": False,
    "last_sensitive_at": None,
    "preferences": [PREFERENCE | {"history": []}],
    "conversation": None,
    **{rows: [] for rows in ("cooldowns", "hint_events", "imported_fields", "proposals", "receipts", "stray_answers")},
}


def proposal(value: str = "aisle seats") -> Json:
    details = f"• Category: travel.airlines\n• Preference: {value}\n• Confidence: 1.0 (explicit 'always')"
    return {
        "id": "7c1d6a52-93be-4f0e-8a34-6b2e0c9d7f45",
        "status": "pending",
        **SEAT,
        "value": value,
        "new_category": False,
        "conflicts": [],
        "prompt": f"Should I remember this preference?\n\n{details}",
        "options": ["yes", "no", "edit"],
    }


HINTING_TURN: Json = {"bubbles": [HINT_TEXT], "handled": False, "asks": False, **SHOWN, "proposals": []}
ASKING_TURN: Json = {
    "bubbles": [f"{proposal()['prompt']}\n\n[Yes] [No] [Edit]"],
    "handled": False,
    "asks": True,
    "hint": None,
    "reason": "no_match",
    "candidates": [],
    "proposals": [proposal()],
}


def error(code: str, field: str | None, message: str) -> Json:
    return {"error": {"code": code, "field": field, "message": message}}
