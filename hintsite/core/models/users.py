from datetime import datetime, timedelta
from typing import NamedTuple

from django.db import models

MAX_ID_LENGTH = 255
# How long after a message of distress the chat may still be writing its reply.
MAX_DISTRESS_TURN = timedelta(minutes=30)


class UserKey(NamedTuple):
    """What identifies a chat user.

    Playground users have a namespace of their own, so no id can reach a real user from there.
    """

    external_id: str
    playground: bool = False


class ChatUser(models.Model):
    """Someone who talks to the chat assistant. The row is also the lock on everything held about them."""

    external_id = models.CharField("user id", max_length=MAX_ID_LENGTH, help_text="The chat server's own id.")
    playground = models.BooleanField(default=False, help_text="Exists only in the playground.")
    opted_out = models.BooleanField(default=False, help_text="Whether they have turned all hints off.")
    sensitive_at = models.DateTimeField("last sensitive message", null=True, blank=True)
    distress_at = models.DateTimeField(null=True, editable=False, help_text="Set while their last message is distress.")
    former_ids = models.JSONField(
        null=True, editable=False, help_text="The row ids of guests merged into this one, which key their declines."
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["external_id", "playground"], name="one_row_per_chat_user")]
        indexes = [
            models.Index(fields=["sensitive_at"], condition=models.Q(sensitive_at__isnull=False), name="quiet_users"),
            models.Index(
                fields=["distress_at"], condition=models.Q(distress_at__isnull=False), name="users_in_distress"
            ),
        ]
        permissions = [("export_chatuser", "Can download everything held about a chat user")]

    def __str__(self) -> str:
        # The admin log stores this text, and erasure could not reach an id there.
        return f"Chat user #{self.pk}"

    @classmethod
    def find(cls, key: UserKey) -> "ChatUser | None":
        return cls.objects.filter(**key._asdict()).first()

    @property
    def key(self) -> UserKey:
        return UserKey(self.external_id, self.playground)

    def is_in_distress(self, now: datetime) -> bool:
        """Whether the chat is still replying to a message of distress, so that its LLM's proposals must wait."""
        return self.distress_at is not None and now - self.distress_at < MAX_DISTRESS_TURN

    def was_sensitive_within(self, period: timedelta, now: datetime) -> bool:
        """Whether the user sent a message that starts a quiet period less than `period` ago."""
        return bool(period) and self.sensitive_at is not None and now - self.sensitive_at < period
