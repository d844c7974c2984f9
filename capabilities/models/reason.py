from django.db import models


class Reason(models.TextChoices):
    """Why a hint was or was not shown. Where several apply, the earliest here wins."""

    PAUSED = "paused", "All hints paused"
    GROUP_CHAT = "group_chat", "Group chat"
    SENSITIVE = "sensitive", "Sensitive message"
    NO_MATCH = "no_match", "Nothing matched"
    NO_HINT_TEXT = "no_hint_text", "Hint has no text"
    OFF_TOPIC = "off_topic", "Off topic"
    SERVICE_CONNECTED = "service_connected", "Service already connected"
    MINIAPP_ACTIVE = "miniapp_active", "Miniapp already active"
    OPTED_OUT = "opted_out", "User opted out"
    MUTED = "muted", "User muted this hint"
    ALREADY_USED = "already_used", "Feature already used"
    QUIET_PERIOD = "quiet_period", "Quiet period"
    COOLDOWN = "cooldown", "On cooldown"
    LIFETIME_CAP = "lifetime_cap", "Lifetime cap"
    DAILY_CAP = "daily_cap", "Daily cap"
    PREFERENCE_ASKED = "preference_asked", "Preference question instead"
    OUTRANKED = "outranked", "Another hint was shown"
    HOLDOUT = "holdout", "Control group"
    SHOWN = "shown", "Shown"
