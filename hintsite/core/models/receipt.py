from collections.abc import Iterable
from uuid import UUID

from django.db import models

from hintsite.core.models.users import MAX_ID_LENGTH, UserKey


class Receipt(models.Model):
    """Proof that a message was handled, with its answer. hintsite/turns/receipts.py says how it is used.

    It names its user by id, not by a foreign key, so that noting an everyday "ok" takes one statement and no lock.
    """

    class Route(models.TextChoices):
        TURN = "turn"
        CHECK = "check"
        DETECT = "detect"
        STRAY = "stray"  # A turn with a yes, a no or a change that found no question open.
        UNDELIVERED = "undelivered"  # The chat server's word that the answer never reached the user.

    external_id = models.CharField(max_length=MAX_ID_LENGTH)
    playground = models.BooleanField()
    message_id = models.CharField(max_length=MAX_ID_LENGTH)
    route = models.CharField(max_length=11, choices=Route)
    proposal_ids = models.JSONField(default=list)
    bubbles = models.JSONField(default=list)
    quotes = models.JSONField(default=list, help_text="The proposals and preferences whose words the bubbles hold.")
    handled = models.BooleanField(default=False)
    asks = models.BooleanField(default=False)
    created_at = models.DateTimeField()

    class Meta:
        db_table = "preferences_receipt"
        default_permissions = ()
        indexes = [models.Index(fields=["created_at"], condition=models.Q(route="stray"), name="stray_by_time")]
        constraints = [
            models.UniqueConstraint(
                fields=["external_id", "playground", "message_id", "route"], name="one_receipt_per_route"
            )
        ]

    def __str__(self) -> str:
        return f"Receipt #{self.pk}"

    @classmethod
    def of(cls, sender: UserKey) -> "models.QuerySet[Receipt]":
        return cls.objects.filter(**sender._asdict())

    @classmethod
    def wipe_quotes(cls, sender: UserKey, uuids: Iterable[UUID]) -> None:
        """Only the receipts that quote these, so that a retry of any other message still gets its bubbles."""
        if gone := set(map(str, uuids)):
            quoting = cls.of(sender).exclude(quotes=[]).values_list("pk", "quotes")
            stale = [pk for pk, quotes in quoting if gone.intersection(quotes)]
            cls.objects.filter(pk__in=stale).update(bubbles=[], asks=False, quotes=[])
