from django.db import models

from hintsite.core.models import ChatUser
from hintsite.core.models.users import MAX_ID_LENGTH


class Stage(models.TextChoices):
    """What the user's next message can answer."""

    IDLE = "idle"
    CONFIRMING = "confirming"
    EDITING = "editing"
    FORGETTING = "forgetting"


class Conversation(models.Model):
    """The question that is open with a user, kept here so that the chat server needs no state."""

    class Visibility(models.TextChoices):
        LAST = "last"  # The question is the last thing that the user was sent.
        BURIED = "buried"  # The chat has since replied to a "lol".
        DROPPED = "dropped"  # It never reached the user.

    class Predecessor(models.TextChoices):
        """The question that was open when this one was made."""

        NONE = "none"
        ANSWERED = "answered"
        UNANSWERED = "unanswered"

    user = models.OneToOneField(ChatUser, models.CASCADE, primary_key=True)
    stage = models.CharField(max_length=10, choices=Stage, default=Stage.IDLE)
    question_id = models.CharField(max_length=36, blank=True, help_text="It stays when the question is shown again.")
    digest = models.CharField(max_length=16, blank=True, help_text="A keyed hash of what the question showed.")
    visibility = models.CharField(max_length=7, choices=Visibility, default=Visibility.LAST)
    predecessor = models.CharField(max_length=10, choices=Predecessor, default=Predecessor.NONE)
    first_asked_at = models.DateTimeField(null=True)
    asked_at = models.DateTimeField(null=True, help_text="When the turn that last showed it had finished.")
    message_id = models.CharField(max_length=MAX_ID_LENGTH, blank=True, help_text="The turn that asked.")
    proposal_ids = models.JSONField(default=list, help_text="The one asked about, then those that wait their turn.")
    preference_ids = models.JSONField(default=list, help_text="Those shown as conflicting, or to be forgotten.")
    recent_starts = models.JSONField(default=list, help_text="Unix times at which a message started a question.")
    questions_off = models.BooleanField(default=False, help_text="The user said “stop asking”.")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Conversation #{self.pk}"
