from django.db import models

from capabilities.models.hint import Hint
from capabilities.models.wordings import DIGEST_LENGTH


class Stop(models.Model):
    """One text of a hint that the guard stopped for annoying. The row stays once undone, so that is for good."""

    # It outlasts a deleted hint, which comes back with the same id if it is restored.
    hint = models.ForeignKey(Hint, models.DO_NOTHING, db_constraint=False, related_name="stops")
    wording = models.CharField(max_length=DIGEST_LENGTH, help_text="A digest of the text.")
    label = models.CharField(max_length=40, help_text="What the text was called, such as: wording “b”.")
    cause = models.CharField(max_length=200, help_text="The figures, in words.")
    stopped_at = models.DateTimeField()
    undone_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["pk"]
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["hint", "wording"], name="one_stop_per_text")]

    def __str__(self) -> str:
        return f"Stopped {self.label}: {self.cause}"
