import uuid
from datetime import datetime, timedelta

from django.db import models

from capabilities.models.hint import MAX_SLUG_LENGTH
from capabilities.models.wordings import MAX_NAME_LENGTH
from hintsite.core.models import ChatUser, Rules

DAY = timedelta(days=1)


def _within(moment: datetime | None, days: float | None, now: datetime) -> bool:
    """Whether `moment` is less than `days` ago. `days` of None means for good, and 0 means never."""
    if moment is None or days == 0:
        return False
    return days is None or now - moment < timedelta(days=days)


class Cooldown(models.Model):
    """One user's history with one hint: when it was shown, used or muted. Decisions read this, never the events."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    user = models.ForeignKey(ChatUser, models.CASCADE, related_name="cooldowns", db_index=False)
    capability = models.CharField(max_length=MAX_SLUG_LENGTH)
    last_shown_at = models.DateTimeField(null=True, help_text="Or would have been, in a control group.")
    times_shown = models.PositiveIntegerField(default=0)
    times_held_out = models.PositiveIntegerField(default=0)
    recent_showings = models.JSONField(default=list, help_text="Unix times, for the daily cap.")
    exposed = models.BooleanField(default=False, help_text="Was ever shown or held out, even undelivered.")
    variant = models.CharField(
        max_length=MAX_NAME_LENGTH, blank=True, default="", db_default="", help_text="Theirs in a wording test."
    )
    used_at = models.DateTimeField(null=True)
    dismissed_at = models.DateTimeField(null=True)
    complained_at = models.DateTimeField(null=True)

    class Meta:
        db_table = "capability_hint_cooldowns"
        constraints = [models.UniqueConstraint(fields=["user", "capability"], name="one_cooldown_per_capability")]
        default_permissions = ["view"]
        permissions = [("clear_cooldown", "Can clear a cooldown")]

    def __str__(self) -> str:
        return f"Cooldown of {self.capability}"

    def is_running(self, days: float, now: datetime) -> bool:
        """Whether the hint was shown or held out less than `days` ago, and so may not be shown again yet."""
        return _within(self.last_shown_at, days, now)

    def is_muted(self, rules: Rules, now: datetime) -> bool:
        """Whether a dismissal or a complaint still silences this hint."""
        return _within(self.dismissed_at, rules.dismissal_mute_days, now) or _within(
            self.complained_at, rules.complaint_mute_days, now
        )

    def showings_in_last_day(self, now: datetime) -> list[float]:
        return [moment for moment in self.recent_showings if moment > (now - DAY).timestamp()]

    def was_delivered_within(self, period: timedelta, now: datetime) -> bool:
        """Whether the user really saw this hint within the period.

        `last_shown_at` alone will not do: a hold-out sets it, and clearing the cooldown unsets it.
        """
        moments = list(self.recent_showings)
        if self.last_shown_at and not self.times_held_out:
            moments.append(self.last_shown_at.timestamp())
        return any(moment > (now - period).timestamp() for moment in moments)

    def start(self, now: datetime, *, held_out: bool) -> None:
        """Count a showing or a hold-out, which starts the cooldown. Does not save."""
        self.last_shown_at, self.exposed = now, True
        if held_out:
            self.times_held_out += 1
        else:
            self.times_shown += 1
            self.recent_showings = [*self.showings_in_last_day(now), now.timestamp()]

    def give_back(self, shown_at: datetime, previously_shown_at: datetime | None) -> None:
        """Undo `start` for a showing that never reached the user. Does not save."""
        self.times_shown = max(self.times_shown - 1, 0)
        if shown_at.timestamp() in self.recent_showings:
            self.recent_showings.remove(shown_at.timestamp())
        if self.last_shown_at == shown_at:
            self.last_shown_at = previously_shown_at
