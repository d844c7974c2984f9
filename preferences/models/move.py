from django.db import models

from preferences.names import MAX_NAME_LENGTH


class Move(models.Model):
    """A category or a key that staff renamed, for as long as users' rows may still have the old name."""

    category = models.CharField(max_length=MAX_NAME_LENGTH)
    key = models.CharField(max_length=MAX_NAME_LENGTH, blank=True, help_text="Empty for the whole category.")
    new_category = models.CharField(max_length=MAX_NAME_LENGTH)
    new_key = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)
    has_started = models.BooleanField(
        default=False, db_default=False, help_text="What users already had under the new name has been marked."
    )
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["pk"]
        default_permissions = ()

    def __str__(self) -> str:
        return f"Move #{self.pk}"

    @property
    def origin(self) -> dict[str, str]:
        """The old name, as arguments for `filter`."""
        return {"category": self.category} | ({"key": self.key} if self.key else {})

    @property
    def destination(self) -> dict[str, str]:
        """The new name, as arguments for `filter` or `update`."""
        return {"category": self.new_category} | ({"key": self.new_key} if self.key else {})
