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
        PROPOSE = "propose"
        STRAY = "stray"  # A yes, a no or a change, noted as it arrived. It becomes a turn if it found a question open.
        UNDELIVERED = "undelivered"  # The chat server's word that the answer never reached the user.

    external_id = models.CharField(max_length=MAX_ID_LENGTH)
    playground = models.BooleanField()
    message_id = models.CharField(max_length=MAX_ID_LENGTH)
    digest = models.CharField(max_length=16, blank=True, help_text="A keyed hash of the text. A report has none.")
    route = models.CharField(max_length=11, choices=Route)
    proposal_ids = models.JSONField(default=list)
    bubbles = models.JSONField(default=list)
    quotes = models.JSONField(default=list, help_text="The proposals and preferences whose words the bubbles hold.")
    handled = models.BooleanField(default=False)
    asks = models.BooleanField(default=False)
    why_not = models.CharField(max_length=20, blank=True, db_default="")
    question_id = models.CharField(max_length=36, null=True, help_text="The one asked, or the one that a stray found.")  # noqa: DJ001
    asked_at = models.DateTimeField(null=True)
    created_at = models.DateTimeField()

    class Meta:
        db_table = "preferences_receipt"
        default_permissions = ()
        indexes = [models.Index(fields=["created_at"], name="receipt_by_time")]
        constraints = [
            models.UniqueConstraint(
                fields=["external_id", "playground", "message_id", "route", "digest"], name="one_receipt_per_text"
            )
        ]

    def __str__(self) -> str:
        return f"Receipt #{self.pk}"

    @classmethod
    def of(cls, sender: UserKey) -> "models.QuerySet[Receipt]":
        """A user's receipts."""
        return cls.objects.filter(**sender._asdict())
