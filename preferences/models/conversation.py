from django.db import models

from hintsite.core.models import ChatUser
from hintsite.core.models.users import MAX_ID_LENGTH


class Stage(models.TextChoices):
    """What the user's next message can answer."""

    IDLE = "idle"
    CONFIRMING = "confirming"
    EDITING = "editing"
    FORGETTING = "forgetting"
    CLEARING = "clearing"  # Forgetting everything, which takes in the proposals that wait.
    UNDOING = "undoing"  # Like forgetting, but what the preference replaced comes back.


class Conversation(models.Model):
    """What decides whether a user is asked questions, across all of their threads."""

    user = models.OneToOneField(ChatUser, models.CASCADE, primary_key=True)
    recent_starts = models.JSONField(default=list, help_text="Unix times at which a message started a question.")
    questions_off = models.BooleanField(default=False, help_text="The user said “stop asking”.")
    waiting_need_ids = models.JSONField(null=True, help_text="Proposed needs that the user has yet to be asked about.")
    language = models.CharField(
        max_length=2, blank=True, default="", db_default="", help_text="That of our last reply, for a short answer."
    )

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Conversation #{self.pk}"


class Question(models.Model):
    """The latest question in one of a user's threads. It is kept here so that the chat server needs no state."""

    user = models.ForeignKey(ChatUser, models.CASCADE, related_name="questions", db_index=False)
    conversation_id = models.CharField(max_length=MAX_ID_LENGTH, blank=True, help_text="The thread.")
    stage = models.CharField(max_length=10, choices=Stage, default=Stage.IDLE)
    question_id = models.CharField(max_length=36, blank=True, help_text="It stays when the question is shown again.")
    digest = models.CharField(max_length=16, blank=True, help_text="A keyed hash of what the question showed.")
    message_id = models.CharField(max_length=MAX_ID_LENGTH, blank=True, help_text="The turn that last showed it.")
    proposal_ids = models.JSONField(default=list, help_text="The one asked about, then those that wait their turn.")
    preference_ids = models.JSONField(default=list, help_text="Those shown as conflicting, or to be forgotten.")

    first_asked_at = models.DateTimeField(null=True)
    asked_at = models.DateTimeField(null=True, db_index=True, help_text="When the turn that last showed it ended.")
    cause_digest = models.CharField(max_length=16, blank=True, help_text="A keyed hash of the words that led to it.")
    cause_sent_at = models.DateTimeField(null=True, help_text="When that message was sent, if the chat server said.")
    follows_another = models.BooleanField(default=False, help_text="It came right after another question.")
    reports_delivery = models.BooleanField(default=False, help_text="The chat server says when it has gone out.")
    delivered_at = models.DateTimeField(null=True, help_text="When it went out. Empty until it has.")
    interrupted_at = models.DateTimeField(null=True, help_text="When something else was last said in the thread.")
    dropped = models.BooleanField(default=False, help_text="The chat server did not send it.")

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["user", "conversation_id"], name="one_question_per_thread")]

    def __str__(self) -> str:
        return f"Question #{self.pk}"
