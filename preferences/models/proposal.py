from datetime import datetime
from uuid import uuid4

from django.db import models

from hintsite.core.models import ChatUser
from preferences.models.content import EDITABLE_FIELDS, Content
from preferences.models.preference import Preference
from preferences.names import MAX_NAME_LENGTH


class Status(models.TextChoices):
    PENDING = "pending"
    CONFIRMED = "confirmed"
    DECLINED = "declined"
    EXPIRED = "expired"


# Without the user's words. What stays serves the metrics and the rule against asking twice.
WIPED = dict.fromkeys((*EDITABLE_FIELDS, "note"), "") | {"ends_at": None}


class ProposalQuerySet(models.QuerySet["Proposal"]):
    def wipe(self, **changes: object) -> int:
        """Blank the user's words in these proposals, and apply any other changes."""
        return self.update(**WIPED, **changes)


class Proposal(Content):
    """Something that we would remember, if the user says yes."""

    uuid = models.UUIDField("id", default=uuid4, unique=True, editable=False)
    user = models.ForeignKey(ChatUser, models.CASCADE, related_name="proposals")
    playground = models.BooleanField(default=False, help_text="The user's flag, copied so that metrics need no join.")
    status = models.CharField(max_length=9, choices=Status, default=Status.PENDING)
    fingerprint = models.CharField(max_length=64, help_text="A keyed hash of the thing as it was first proposed.")
    reported_category = models.CharField(
        max_length=MAX_NAME_LENGTH, blank=True, help_text="For metrics: a category that staff define, or empty."
    )
    shown = models.BooleanField(default=False, help_text="Reached the user, as far as we know.")
    times_asked = models.PositiveSmallIntegerField(default=0)
    replaces = models.JSONField(default=list, help_text="The saved preferences that the user said it succeeds.")
    edited = models.BooleanField(default=False)
    preference = models.ForeignKey(Preference, models.SET_NULL, null=True, related_name="proposals")
    created_at = models.DateTimeField(db_index=True)
    expires_at = models.DateTimeField()
    asked_at = models.DateTimeField(null=True, help_text="When a turn last asked about it.")
    answered_at = models.DateTimeField(null=True)

    objects = ProposalQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]
        default_permissions = ()
        indexes = [models.Index(fields=["expires_at"], condition=models.Q(status="pending"), name="proposal_by_expiry")]

    def expire_at(self, moment: datetime) -> None:
        """Set when it can no longer be answered, which is never after the preference itself would end."""
        self.expires_at = min(moment, self.ends_at or moment)

    def succeeds(self, old: Content) -> bool:
        return old.pk in self.replaces

    def __str__(self) -> str:
        return f"Proposal #{self.pk}"
