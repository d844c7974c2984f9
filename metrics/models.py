from django.db import models


class RollUp(models.Model):
    """The counts of one finished day. It is only a shortcut: any row can be deleted at any time."""

    day = models.DateField(primary_key=True)
    fingerprint = models.TextField(help_text="The state of the day's events when they were counted.")
    counts = models.JSONField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Roll-up of {self.day}"
