import hashlib
import secrets

from django.db import models


class ApiKey(models.Model):
    name = models.CharField(max_length=100, help_text="Who uses this key, such as “production chat server”.")
    prefix = models.CharField(max_length=12, editable=False, help_text="The key's first characters.")
    digest = models.CharField(max_length=64, unique=True, editable=False)
    created_at = models.DateTimeField(auto_now_add=True)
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
