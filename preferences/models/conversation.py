from django.db import models

from hintsite.core.models import ChatUser, UserKey
from hintsite.core.models.users import MAX_ID_LENGTH


class Stage(models.TextChoices):
    """What the user's next message can answer."""

    IDLE = "idle"
    CONFIRMING = "confirming"
    EDITING = "editing"
    FORGETTING = "forgetting"


class Conversation(models.Model):
    """The question that is open with a user, kept here so that the chat server needs no state."""

    user = models.OneToOneField(ChatUser, models.CASCADE, primary_key=True)
    stage = models.CharField(max_length=10, choices=Stage, default=Stage.IDLE)
    asked_at = models.DateTimeField(null=True)
    message_id = models.CharField(max_length=MAX_ID_LENGTH, blank=True, help_text="The turn that asked.")
    proposal_ids = models.JSONField(default=list, help_text="The one asked about, then those that wait their turn.")
    preference_ids = models.JSONField(default=list, help_text="Those shown as conflicting, or to be forgotten.")
    recent_starts = models.JSONField(default=list, help_text="Unix times at which a message started a question.")
    questions_off = models.BooleanField(default=False, help_text="The user said “stop asking”.")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Conversation #{self.pk}"


class Receipt(models.Model):
    """What a message was answered with, so that a retry gets the same and changes nothing."""

    class Route(models.TextChoices):
        DETECT = "detect"
        TURN = "turn"
        UNDELIVERED = "undelivered"

    user = models.ForeignKey(ChatUser, models.CASCADE, related_name="receipts", db_index=False)
    message_id = models.CharField(max_length=MAX_ID_LENGTH)
    route = models.CharField(max_length=11, choices=Route)
    proposal_ids = models.JSONField(default=list)
    bubbles = models.JSONField(default=list)
    quotes = models.JSONField(default=list, help_text="The proposals and preferences whose words the bubbles hold.")
    handled = models.BooleanField(default=False)
    asks = models.BooleanField(default=False)
    created_at = models.DateTimeField()

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["user", "message_id", "route"], name="one_receipt_per_message")]

    def __str__(self) -> str:
        return f"Receipt #{self.pk}"


class StrayAnswer(models.Model):
    """A yes, a no or a change that came with no question open. Its late retry must not answer a newer one.

    It names its user by id, not by a foreign key, so that noting an everyday "ok" takes one statement and no lock.
    """

    external_id = models.CharField(max_length=MAX_ID_LENGTH)
    playground = models.BooleanField()
    message_id = models.CharField(max_length=MAX_ID_LENGTH)
    created_at = models.DateTimeField(db_index=True)

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=["external_id", "playground", "message_id"], name="one_stray_per_message")
        ]

    def __str__(self) -> str:
        return f"Stray answer #{self.pk}"

    @classmethod
    def of(cls, sender: UserKey) -> "models.QuerySet[StrayAnswer]":
        return cls.objects.filter(**sender._asdict())
