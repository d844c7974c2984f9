from datetime import timedelta

from django.db import models

from capabilities.models.hint import MAX_SLUG_LENGTH
from capabilities.models.wordings import DIGEST_LENGTH, MAX_NAME_LENGTH
from hintsite.core.models import ChatUser
from hintsite.core.models.users import MAX_ID_LENGTH


class Reason(models.TextChoices):
    """Why a hint was or was not shown. Where several apply, the earliest here wins."""

    PRIVATE = "private", "Private chat"
    PAUSED = "paused", "All hints paused"
    GROUP_CHAT = "group_chat", "Group chat"
    SENSITIVE = "sensitive", "Sensitive message"
    NO_MATCH = "no_match", "Nothing matched"
    NO_HINT_TEXT = "no_hint_text", "Hint has no text"
    OFF_TOPIC = "off_topic", "Off topic"
    NOT_IN_AUDIENCE = "not_in_audience", "Not in the hint's audience"
    NOT_ROLLED_OUT = "not_rolled_out", "Not yet rolled out to this user"
    SERVICE_CONNECTED = "service_connected", "Service already connected"
    MINIAPP_ACTIVE = "miniapp_active", "Miniapp already active"
    OPTED_OUT = "opted_out", "User opted out"
    MUTED = "muted", "User muted this hint"
    ALREADY_USED = "already_used", "Feature already used"
    QUIET_PERIOD = "quiet_period", "Quiet period"
    COOLDOWN = "cooldown", "On cooldown"
    LIFETIME_CAP = "lifetime_cap", "Lifetime cap"
    DAILY_CAP = "daily_cap", "Daily cap"
    TOO_SOON = "too_soon", "Too soon after another hint"
    PREFERENCE_ASKED = "preference_asked", "Preference question instead"
    OUTRANKED = "outranked", "Another hint was shown"
    HOLDOUT = "holdout", "Control group"
    SHOWN = "shown", "Shown"


ADOPTION_WINDOW = timedelta(days=7)
OPT_OUT_WINDOW = timedelta(hours=1)


class Kind(models.TextChoices):
    # What was decided about one candidate of one message
    SHOWN = "shown"
    HELD_OUT = "held_out"
    HELD_BACK = "held_back"
    # What happened afterwards
    USED = "used"
    DISMISSED = "dismissed"
    COMPLAINED = "complained"
    UNDELIVERED = "undelivered"
    OPTED_OUT = "opted_out"
    OPTED_IN = "opted_in"
    COOLDOWN_CLEARED = "cooldown_cleared"


class HintEvent(models.Model):
    """A decision about a hint, or a user's reaction to one. Metrics count these. It never holds a user's words."""

    user = models.ForeignKey(ChatUser, models.CASCADE, related_name="hint_events", db_index=False)
    playground = models.BooleanField(default=False, help_text="The user's flag, copied so that metrics need no join.")
    at = models.DateTimeField()
    kind = models.CharField(max_length=16, choices=Kind)
    capability = models.CharField(max_length=MAX_SLUG_LENGTH, blank=True)
    message_id = models.CharField(max_length=MAX_ID_LENGTH, blank=True)
    event_id = models.CharField(max_length=MAX_ID_LENGTH, blank=True)

    # Decisions
    reason = models.CharField(max_length=20, choices=Reason, blank=True)
    trigger = models.TextField(blank=True, help_text="The pattern that matched. Empty for a paraphrase.")
    relevant = models.BooleanField(
        default=False,
        help_text="One-to-one, on topic, with text, in the audience and rollout, not in the control group.",
    )
    counts_message = models.BooleanField(default=False, help_text="The message's first relevant candidate.")

    # Showings and hold-outs
    text = models.TextField(blank=True)
    variant = models.CharField(
        max_length=MAX_NAME_LENGTH,
        blank=True,
        default="",
        db_default="",
        help_text="While wordings were being tested: the one shown, or that a control user would have seen.",
    )
    wording = models.CharField(
        max_length=DIGEST_LENGTH, blank=True, default="", db_default="", help_text="A digest of that variant's text."
    )
    lineup = models.CharField(
        max_length=DIGEST_LENGTH,
        blank=True,
        default="",
        db_default="",
        help_text="A digest of the test's wordings when the user first met the hint. Empty if they saw another then.",
    )
    cooldown_days = models.FloatField(null=True, help_text="The cooldown in force at the time.")
    holdout_percent = models.FloatField(null=True, help_text="The control group's share at the time.")
    first_exposure = models.BooleanField(default=False, help_text="The user's first showing or hold-out of this hint.")
    previously_shown_at = models.DateTimeField(null=True, help_text="Restored if this showing is undelivered.")
    undelivered = models.BooleanField(default=False)
    adopted_at = models.DateTimeField(null=True, help_text="When the feature was used, if within 7 days.")
    annoyed_at = models.DateTimeField(null=True, help_text="When it drew a complaint, or an opt-out within an hour.")

    class Meta:
        default_permissions = ["view"]
        permissions = [("view_metrics", "Can view the metrics dashboard")]
        indexes = [
            models.Index(fields=["user", "message_id"], name="event_by_message"),
            models.Index(fields=["at"], name="event_by_time"),
            # Holds all that is read to find repeats, count users and check roll-ups, so those skip the table.
            models.Index(
                fields=[
                    *("at", "id", "user", "capability", "kind", "undelivered"),
                    *("cooldown_days", "adopted_at", "annoyed_at"),
                ],
                condition=models.Q(kind__in=["shown", "held_out", "cooldown_cleared"], playground=False),
                name="exposure_by_time",
            ),
            models.Index(fields=["capability", "playground", "at"], condition=models.Q(kind="used"), name="first_use"),
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["user", "event_id"], condition=~models.Q(event_id=""), name="one_event_per_event_id"
            ),
        ]

    def __str__(self) -> str:
        return f"Hint event #{self.pk}"
