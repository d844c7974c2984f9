from typing import Any

from django.db import models
from django.utils.dateformat import format as date_format
from django.utils.timezone import localtime

from preferences.names import MAX_NAME_LENGTH
from preferences.reading import thing, without_kind
from preferences.reading.definitions import MAX_NOTE, MAX_QUALIFIER, MAX_VALUE

EDITABLE_FIELDS = ("category", "key", "value", "polarity", "qualifier")
DETAIL_FIELDS = ("kind", "note", "ends_at")
IMPORTED = "import"  # The cue of what a file gave with no cue of its own.


class Polarity(models.TextChoices):
    LIKE = "like"
    AVOID = "avoid"


class Kind(models.TextChoices):
    TASTE = "taste"
    NEED = "need"  # An allergy, intolerance, diet or access need.
    STYLE = "style"  # How to talk to the user.


class Content(models.Model):
    """What a preference says, whether it is proposed, saved or past."""

    category = models.CharField(max_length=MAX_NAME_LENGTH)
    key = models.CharField(max_length=MAX_NAME_LENGTH)
    value = models.CharField(max_length=MAX_VALUE)
    polarity = models.CharField(max_length=5, choices=Polarity)
    qualifier = models.CharField(max_length=MAX_QUALIFIER, blank=True)
    kind = models.CharField(max_length=5, choices=Kind, default=Kind.TASTE)
    note = models.CharField(max_length=MAX_NOTE, blank=True, help_text="Why, in a word or two, such as allergy.")
    ends_at = models.DateTimeField(null=True, help_text="When it stops holding. The API calls it expires_at.")
    confidence = models.FloatField()
    cue = models.CharField(max_length=MAX_NAME_LENGTH)

    class Meta:
        abstract = True

    def content(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in (*EDITABLE_FIELDS, *DETAIL_FIELDS, "confidence", "cue")}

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

    def succeeds(self, old: "Content") -> bool:
        """Whether the user said that this takes the other's place."""
        return False

    def describe(self) -> str:
        return f"avoid {self.describe_thing()}" if self.polarity == Polarity.AVOID else self.describe_thing()

    def describe_thing(self) -> str:
        """Such as "gluten, at home (need: diet, until 9 Mar 2026)"."""
        kind = ": ".join(filter(None, ("" if self.kind == Kind.TASTE else self.kind, self.note)))
        until = f"until {date_format(localtime(self.ends_at), 'j M Y')}" if self.ends_at else ""
        details = ", ".join(filter(None, (kind, until)))
        described = ", ".join(filter(None, (self.value, self.qualifier))) + (f" ({details})" if details else "")
        # An imported value may hold a line break, which would pose as another line of a bubble.
        return " ".join(described.split())
