from uuid import uuid4

from django.conf import settings
from django.db import models
from django.utils.crypto import salted_hmac


class Erasure(models.Model):
    """A record that a user was erased, so that restoring an older backup does not bring them back.

    Each erasure has a row of its own. So a backup that holds the row was made after it, whatever the clocks said.
    """

    id = models.UUIDField(primary_key=True, default=uuid4)
    digest = models.CharField(max_length=64, db_index=True, help_text="A keyed hash of the user's id.")
    secret_mark = models.CharField(max_length=32, help_text="Tells which secret keyed the hash.")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Erasure {self.pk}"

    @classmethod
    def exists_for(cls, external_id: str) -> bool:
        """Whether this user id was erased under the present secret key."""
        return cls.objects.filter(digest=cls.digest_of(external_id, settings.SECRET_KEY)).exists()

    @staticmethod
    def digest_of(external_id: str, secret: str) -> str:
        return salted_hmac("core.erasure", external_id, secret, algorithm="sha256").hexdigest()
