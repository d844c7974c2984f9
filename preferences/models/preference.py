from datetime import datetime
from typing import Self
from uuid import uuid4

from django.db import models
from django.utils import timezone

from hintsite.core.models import ChatUser, UserKey
from preferences.models.content import EDITABLE_FIELDS, Content


class PreferenceQuerySet(models.QuerySet["Preference"]):
    def holding(self, now: datetime | None = None) -> Self:
        """The preferences that have not ended. The others wait for the sweeper, and nothing may show them."""
        return self.filter(models.Q(ends_at=None) | models.Q(ends_at__gt=now or timezone.now()))

    def ended(self, now: datetime) -> Self:
        return self.filter(ends_at__lte=now)


class Preference(Content):
    class OwnName(models.TextChoices):
        CATEGORY = "category"
        KEY = "key"

    uuid = models.UUIDField("id", default=uuid4, unique=True, editable=False)
    user = models.ForeignKey(ChatUser, models.CASCADE, related_name="preferences", db_index=False)
    sources = models.JSONField(default=list, help_text="How and when it was learned, such as explicit:2026-01-09.")
    listed = models.BooleanField(null=True, help_text="Whether an imported file had it in a list or on its own.")
    outside_avoid = models.BooleanField(
        default=False, help_text="Avoided, yet a file had it under a name like allergies."
    )
    own_name = models.CharField(
        max_length=8,
        choices=OwnName,
        blank=True,
        default="",
        db_default="",
        help_text="Which name was the user's own before staff took it. It then follows no rename of that name.",
    )
    vector = models.BinaryField(null=True, help_text="What it means to the sentence model. Recall fills it in.")
    history_size = models.PositiveIntegerField(
        default=0, db_default=0, help_text="In bytes, kept here so that checking the limit takes no query."
    )
    created_at = models.DateTimeField()
    updated_at = models.DateTimeField()

    objects = PreferenceQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]
        default_permissions = ["view", "delete"]
        constraints = [models.UniqueConstraint(fields=["user", *EDITABLE_FIELDS], name="no_preference_twice")]
        indexes = [
            models.Index(fields=["ends_at"], condition=models.Q(ends_at__isnull=False), name="preference_by_end")
        ]

    def __str__(self) -> str:
        # The admin log stores this text, and erasure could not reach the user's words there.
        return f"Preference #{self.pk}"

    def has_ended(self, now: datetime) -> bool:
        return self.ends_at is not None and self.ends_at <= now

    @classmethod
    def of(cls, owner: UserKey) -> PreferenceQuerySet:
        """A user's preferences that have not ended."""
        return cls.objects.holding().filter(user__external_id=owner.external_id, user__playground=owner.playground)


class PreferenceChange(Content):
    """What a preference said before it was edited, or what it replaced."""

    class Action(models.TextChoices):
        EDITED = "edited"
        REPLACED = "replaced"

    preference = models.ForeignKey(Preference, models.CASCADE, related_name="history")
    action = models.CharField(max_length=8, choices=Action)
    sources = models.JSONField(default=list)
    at = models.DateTimeField()

    class Meta:
        ordering = ["pk"]
        default_permissions = ()

    def __str__(self) -> str:
        return f"Change #{self.pk}"


class KeptFields(models.Model):
    """The parts of imported files that are not preferences, kept so that they come back out."""

    user = models.OneToOneField(ChatUser, models.CASCADE, primary_key=True)
    # Text, since PostgreSQL's JSON type refuses NUL and rewrites numbers and the order of fields.
    pairs = models.TextField(default="[]", help_text="JSON: a list of [path, value].")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Kept fields #{self.pk}"
