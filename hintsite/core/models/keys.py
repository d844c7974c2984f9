import hashlib
import secrets

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

MAX_RATE = 1_000_000


class Scope(models.TextChoices):
    CHAT = "chat", "messages, events, proposals, recall and single preferences"
    DATA = "data", "importing, exporting and erasing a user's data"
    METRICS = "metrics", "the metrics and Prometheus"


def every_scope() -> list[str]:
    return list(Scope.values)


class ApiKey(models.Model):
    name = models.CharField(max_length=100, help_text="Who uses this key, such as “production chat server”.")
    prefix = models.CharField(max_length=12, editable=False, help_text="The key's first characters.")
    digest = models.CharField(max_length=64, unique=True, editable=False)
    scopes = models.JSONField(default=every_scope)
    rate = models.PositiveIntegerField(
        null=True,
        blank=True,
        validators=[MinValueValidator(1), MaxValueValidator(MAX_RATE)],
        help_text="Requests a second on each worker. Leave it empty for no limit.",
    )
    created_at = models.DateTimeField(auto_now_add=True)
    last_used_at = models.DateTimeField("last used", null=True, editable=False, help_text="It can be a minute behind.")
    revoked_at = models.DateTimeField(null=True, editable=False)

    class Meta:
        verbose_name = "API key"

    def __str__(self) -> str:
        return self.name

    @staticmethod
    def digest_of(key: str) -> str:
        # A key is 256 random bits, so a slow password hash would add nothing.
        return hashlib.sha256(key.encode(errors="replace")).hexdigest()

    def issue(self) -> str:
        """Save with a new secret, and return it: this is the only time it can be read."""
        key = f"hs_{secrets.token_urlsafe(32)}"
        self.prefix, self.digest = key[:8], self.digest_of(key)
        self.save()
        return key
