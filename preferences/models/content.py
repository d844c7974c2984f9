from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import tzinfo
from typing import Any

from django.db import models
from django.utils.dateformat import format as date_format
from django.utils.timezone import localtime

from hintsite.language.glossary import name_in_english
from preferences.names import MAX_NAME_LENGTH
from preferences.reading import comparison_key, need_in_note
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


@dataclass(frozen=True)
class Wording:
    """The words around a user's own in a description. By default they are those that staff read."""

    avoided: str = "avoid {thing}"
    until: str = "until {date}"
    terms: Mapping[str, str] = field(default_factory=dict)
    time_zone: tzinfo | None = None

    def term(self, name: str) -> str:
        """What to call a category, a kind or a note."""
        return self.terms.get(name, name)


FOR_STAFF = Wording()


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
    language = models.CharField(
        max_length=2, blank=True, default="", db_default="", help_text="Of its words, if known."
    )

    class Meta:
        abstract = True

    def content(self) -> dict[str, Any]:
        """The fields that this base class defines, as a dict."""
        names = (*EDITABLE_FIELDS, *DETAIL_FIELDS, "confidence", "cue", "language")
        return {name: getattr(self, name) for name in names}

    @property
    def english(self) -> str:
        """The value word for word in English, for comparing across languages."""
        return name_in_english(self.value, self.language)

    @property
    def is_allergy(self) -> bool:
        """By its note, which an LLM or a file may word freely."""
        return need_in_note(self.note) == "allergy"

    @property
    def place(self) -> tuple[str, str]:
        """Where it is filed: (category, key)."""
        return self.category, self.key

    @property
    def occasion(self) -> str:
        """The qualifier, normalised for comparison."""
        return comparison_key(self.qualifier) if self.qualifier else ""

    @property
    def meaning(self) -> tuple[str, str, str]:
        """The value, polarity and qualifier, normalised for comparison.

        Equal for two ways of saying one preference, wherever each is filed.
        """
        return comparison_key(self.value), self.polarity, self.occasion

    def succeeds(self, old: "Content") -> bool:
        """Whether the user said that this takes the other's place."""
        return False

    def describe(self, wording: Wording = FOR_STAFF) -> str:
        """The preference in words, with "avoid" before it if it is avoided."""
        thing = self.describe_thing(wording)
        return wording.avoided.format(thing=thing) if self.polarity == Polarity.AVOID else thing

    def describe_thing(self, wording: Wording = FOR_STAFF) -> str:
        """The preference without its polarity, such as "gluten, at home (need: diet, until 9 Mar 2026)"."""
        kind = ": ".join(
            wording.term(name) for name in ("" if self.kind == Kind.TASTE else self.kind, self.note) if name
        )
        details = ", ".join(filter(None, (kind, self.describe_end(wording))))
        described = ", ".join(filter(None, (self.value, self.qualifier))) + (f" ({details})" if details else "")
        # An imported value may hold a line break, which would pose as another line of a bubble.
        return " ".join(described.split())

    def describe_end(self, wording: Wording) -> str:
        """Such as "until 9 Mar 2026", or "" if it has no end."""
        if not self.ends_at:
            return ""
        end = localtime(self.ends_at, wording.time_zone)
        return wording.until.format(date=date_format(end, "j M Y"), day=end.day, month=end.month, year=end.year)
