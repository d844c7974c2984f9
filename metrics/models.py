from django.db import models

from capabilities.models.hint import MAX_SLUG_LENGTH
from capabilities.models.wordings import MAX_NAME_LENGTH


class RollUp(models.Model):
    """The counts of one finished day. It is only a shortcut: any row can be deleted at any time."""

    day = models.DateField(primary_key=True)
    fingerprint = models.TextField(help_text="The state of the day's events when they were counted.")
    counts = models.JSONField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Roll-up of {self.day}"


class RecentCount(models.Model):
    """Counts that took long, kept for some minutes. Like a roll-up, any row can be deleted at any time."""

    name = models.CharField(primary_key=True, max_length=40)
    counted_at = models.DateTimeField()
    parts = models.JSONField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Recent count of {self.name}"


class WordingTestRecord(models.Model):
    """One wording test of one hint. It outlives the hint, and the events that it counted."""

    capability = models.CharField(max_length=MAX_SLUG_LENGTH)
    started_at = models.DateTimeField()
    ended_at = models.DateTimeField(null=True)
    wordings = models.JSONField(help_text="The texts by name, as they last stood.")
    removed = models.JSONField(default=list, help_text="The name and text of each that was edited or taken out.")
    stopped = models.JSONField(default=dict, help_text="When the guard stopped a text, by its digest.")
    lineups = models.JSONField(help_text="The lineups that its users came under, oldest first.")
    counts_after = models.DateField(null=True, help_text="The last day of an earlier test with the same texts.")
    counts = models.JSONField(default=list, help_text="Its cohorts' counts when it ended.")
    winner = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)
    adopted = models.CharField(max_length=MAX_NAME_LENGTH, blank=True, help_text="The wording that stayed as the text.")

    class Meta:
        ordering = ["pk"]
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=["capability"], condition=models.Q(ended_at=None), name="one_running_test")
        ]

    def __str__(self) -> str:
        return f"Wording test #{self.pk}"
