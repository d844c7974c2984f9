import hashlib
import re
import secrets
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import models

from hintsite.core.models import ChatUser

LIFETIME = timedelta(minutes=15)
PATH = "/memory/"


class MemoryLink(models.Model):
    """A short-lived key to one user's page. The token is random. Only a retry's receipt holds more than its hash."""

    user = models.ForeignKey(ChatUser, models.CASCADE, related_name="memory_links")
    digest = models.CharField(max_length=64, unique=True)
    expires_at = models.DateTimeField(db_index=True)
    language = models.CharField(max_length=2, blank=True)
    time_zone = models.CharField(max_length=64, blank=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Memory link #{self.pk}"

    @property
    def zone(self) -> ZoneInfo | None:
        return ZoneInfo(self.time_zone) if self.time_zone else None

    @classmethod
    def make(cls, user: ChatUser, now: datetime, language: str, time_zone: str) -> tuple["MemoryLink", str]:
        """An unsaved link, and its URL. That has an origin only if HINTSITE_PUBLIC_URL is set."""
        token = secrets.token_hex(20)  # Chat apps would take an underscore or a dash for markup.
        link = cls(user=user, digest=_digest(token), expires_at=now + LIFETIME, language=language, time_zone=time_zone)
        return link, f"{settings.HINTSITE_PUBLIC_URL}{PATH}{token}"

    @classmethod
    def find(cls, token: str, now: datetime) -> "MemoryLink | None":
        """The link with this token, unless it has expired."""
        return cls.objects.select_related("user").filter(digest=_digest(token), expires_at__gt=now).first()


def without_tokens(bubble: str) -> str:
    """The bubble with no working link in it."""
    return re.sub(rf"(?<={PATH})[0-9a-f]{{40}}", "…", bubble)


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
