from django.db import models


class Submission(models.Model):
    """Proof that one filled-in admin form was saved, so that sending it again saves nothing."""

    digest = models.CharField(max_length=64, unique=True, help_text="A keyed hash of the form's token and fields.")
    location = models.TextField(help_text="The page that the save led to.")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Submission #{self.pk}"
