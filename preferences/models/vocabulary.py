"""The rows that staff edit to change what is noticed and where it is filed."""

from hashlib import sha256
from pathlib import Path
from typing import cast

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from simple_history.models import HistoricalRecords

from hintsite.core.install.defaults import read_toml
from hintsite.core.line_lists import ONE_LINE_LIST, lines, validate_patterns
from preferences import reading
from preferences.models.content import Kind, Polarity
from preferences.names import MAX_NAME_LENGTH, as_category, is_key, validate_category, validate_key
from preferences.reading import Form
from preferences.reading.definitions import MAX_NOTE

_RETIRED = frozenset(read_toml(Path(__file__).parents[1] / "defaults/retired.toml")["patterns"].split())

FORMS = {
    Form.THING.value: "The thing follows: “I love jazz”",
    Form.HABIT.value: "A verb follows, then the thing: “I always book aisle seats”",
    Form.WISH.value: "The thing follows, and must be general: “I want high floors at hotels”",
    Form.VERDICT.value: "The thing comes first: “Winter is the best”",
    Form.FAVOURITE.value: "Either way round: “Teal is my favourite colour”",
    Form.TRAIT.value: "The pattern's last brackets hold the thing: “I'm (vegan)”",
    Form.REQUEST.value: "The user asks us to keep what follows: “Remember that…”",
    Form.ORDER.value: "The assistant is told, and the last brackets hold the thing: “Answer in (Spanish)”",
    Form.NAME.value: "A name follows: “Call me Doc”",
}


class VocabularyRow(models.Model):
    class Meta:
        abstract = True

    def problems(self) -> list[str]:
        """Why the row cannot be used. One that was written in plain SQL has not been through the admin's form."""
        try:
            self.clean_fields(exclude=["category"])
        except ValidationError as error:
            faults = ((name, fault) for name, faults in error.error_dict.items() for fault in faults)
            return [
                f"{name.capitalize()}: {fault.messages[0]}" for name, fault in faults if fault.code != ONE_LINE_LIST
            ]
        return []


class Cue(VocabularyRow):
    """A phrase that marks a statement as a preference, such as "I always"."""

    name = models.CharField(max_length=MAX_NAME_LENGTH, unique=True, help_text="Shown beside the confidence.")
    enabled = models.BooleanField(default=True)
    patterns = models.TextField(
        validators=[validate_patterns],
        help_text="One phrase or pattern a line, such as “i swear by”. Chat spellings are matched too.",
    )
    polarity = models.CharField(max_length=5, choices=Polarity, default=Polarity.LIKE)
    confidence = models.FloatField(
        default=0.8,
        validators=[MinValueValidator(0), MaxValueValidator(1)],
        help_text="From 0 to 1. Hedges in the message lower it.",
    )
    form = models.CharField(max_length=20, choices=FORMS, default=Form.THING.value, help_text="Where the thing stands.")
    kind = models.CharField(
        max_length=5,
        choices=Kind,
        default=Kind.TASTE.value,
        blank=True,
        help_text="A need or a style is always recalled.",
    )
    note = models.CharField(
        max_length=MAX_NOTE,
        blank=True,
        help_text="Why it is a need, such as allergy. For a style, its key under communication, such as language.",
    )

    history = HistoricalRecords()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name

    def definition(self) -> reading.Cue:
        """This row as the plain `Cue` that the reader takes."""
        polarity: reading.Polarity = "avoid" if self.polarity == Polarity.AVOID else "like"
        kind = cast(reading.Kind, self.kind or Kind.TASTE.value)
        patterns = tuple(pattern for pattern in lines(self.patterns) if not self._is_retired(pattern))
        note = self.note
        if kind == "style" and note and not is_key(note):  # There it names a key: "Tone of voice!" is tone_of_voice.
            note = key if is_key(key := as_category(note).replace(".", "_")) else ""
        return reading.Cue(self.name, patterns, polarity, self.confidence, Form(self.form), kind, note, self.enabled)

    def _is_retired(self, pattern: str) -> bool:
        """Whether an earlier release shipped this pattern, and the model has taken its place."""
        return any(sha256(one.encode()).hexdigest()[:8] in _RETIRED for one in (pattern, f"{self.name}: {pattern}"))


class Category(VocabularyRow):
    slug = models.CharField(
        max_length=MAX_NAME_LENGTH, unique=True, validators=[validate_category], help_text="Such as travel.hotels."
    )
    vocabulary = models.TextField(
        blank=True, help_text="Words that name or suggest the subject, one a line. Similar words count too."
    )

    history = HistoricalRecords()

    class Meta:
        ordering = ["pk"]
        verbose_name_plural = "categories"

    def __str__(self) -> str:
        return self.slug


class CategoryKey(VocabularyRow):
    category = models.ForeignKey(Category, models.CASCADE, related_name="keys")
    name = models.CharField(max_length=MAX_NAME_LENGTH, validators=[validate_key], help_text="Such as seat_preference.")
    single = models.BooleanField("takes one value", default=False, help_text="A second liked value is a conflict.")
    vocabulary = models.TextField(blank=True, help_text="Things that belong under this key, one a line.")

    history = HistoricalRecords()

    class Meta:
        ordering = ["pk"]
        verbose_name = "key"
        constraints = [models.UniqueConstraint(fields=["category", "name"], name="one_key_per_name")]

    def __str__(self) -> str:
        return self.name
