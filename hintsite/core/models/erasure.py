from uuid import uuid4

from django.conf import settings
from django.db import models
from django.utils.crypto import salted_hmac

from hintsite.core.models.users import ChatUser


class HashedId(models.Model):
    """A user's id, in a form that can be recognised and not read."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    digest = models.CharField(max_length=64, db_index=True, help_text="A keyed hash of the user's id.")
    secret_mark = models.CharField(max_length=32, help_text="Tells which secret keyed the hash.")

    class Meta:
        abstract = True
        default_permissions = ()

    def __str__(self) -> str:
        return f"{type(self).__name__} {self.pk}"

    @staticmethod
    def digest_of(external_id: str, secret: str) -> str:
        return salted_hmac("core.erasure", external_id, secret, algorithm="sha256").hexdigest()


class Erasure(HashedId):
    """A record that a user was erased, so that restoring an older backup does not bring them back.

    Each erasure has a row of its own. So a backup that holds the row was made after it, whatever the clocks said.
    """

    @classmethod
    def exists_for(cls, external_id: str) -> bool:
        """Whether this user id was erased under the present secret key."""
        return cls.objects.filter(digest=cls.digest_of(external_id, settings.SECRET_KEY)).exists()


class MergedId(HashedId):
    """A guest who was merged into a user. An older backup holds them apart, so the user's erasure names them too."""

    user = models.ForeignKey(ChatUser, models.CASCADE, related_name="merged_ids")
