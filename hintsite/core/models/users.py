from datetime import datetime, timedelta
from typing import NamedTuple

from django.db import models

MAX_ID_LENGTH = 255


class UserKey(NamedTuple):
    """Playground users have a namespace of their own, so no id can reach a real user from there."""

    external_id: str
    playground: bool = False


class ChatUser(models.Model):
    """Someone who talks to the chat assistant. The row is also the lock on everything held about them."""

    external_id = models.CharField("user id", max_length=MAX_ID_LENGTH, help_text="The chat server's own id.")
    playground = models.BooleanField(default=False, help_text="Exists only in the playground.")
    opted_out = models.BooleanField(default=False, help_text="Whether they have turned all hints off.")
    sensitive_at = models.DateTimeField("last sensitive message", null=True, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["external_id", "playground"], name="one_row_per_chat_user")]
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

    def was_sensitive_within(self, period: timedelta, now: datetime) -> bool:
        return bool(period) and self.sensitive_at is not None and now - self.sensitive_at < period
