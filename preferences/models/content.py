from typing import Any

from django.db import models

from preferences.names import MAX_NAME_LENGTH
from preferences.reading import thing, without_kind
from preferences.reading.definitions import MAX_QUALIFIER, MAX_VALUE

EDITABLE_FIELDS = ("category", "key", "value", "polarity", "qualifier")


class Polarity(models.TextChoices):
    LIKE = "like"
    AVOID = "avoid"


class Content(models.Model):
    """What a preference says, whether it is proposed, saved or past."""

    category = models.CharField(max_length=MAX_NAME_LENGTH)
    key = models.CharField(max_length=MAX_NAME_LENGTH)
    value = models.CharField(max_length=MAX_VALUE)
    polarity = models.CharField(max_length=5, choices=Polarity)
    qualifier = models.CharField(max_length=MAX_QUALIFIER, blank=True)
    confidence = models.FloatField()
    cue = models.CharField(max_length=MAX_NAME_LENGTH)

    class Meta:
        abstract = True

    def content(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in (*EDITABLE_FIELDS, "confidence", "cue")}

    @property
    def place(self) -> tuple[str, str]:
        return self.category, self.key

    @property
    def occasion(self) -> str:
        return thing(self.qualifier) if self.qualifier else ""

    @property
    def meaning(self) -> tuple[str, str, str]:
        """Equal for two ways of saying one preference, wherever each is filed."""
        return thing(self.value), self.polarity, self.occasion

    @property
    def short_name(self) -> str:
        """Equal for "Delta" and "Delta Airlines". It tells things apart only within one place."""
        return self.shorten(self.value)

    def shorten(self, name: str) -> str:
        return without_kind(name, f"{self.category.rpartition('.')[2]} {self.key}")

    def describe(self) -> str:
        described = f"avoid {self.value}" if self.polarity == Polarity.AVOID else self.value
        # An imported value may hold a line break, which would pose as another line of a bubble.
        return " ".join((f"{described}, {self.qualifier}" if self.qualifier else described).split())
