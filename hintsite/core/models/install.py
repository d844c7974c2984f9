from django.db import models


class Milestone(models.Model):
    """Something that happens once in a database's life, such as its first run."""

    name = models.CharField(max_length=200, unique=True)

    def __str__(self) -> str:
        return self.name


class ShippedRow(models.Model):
    """What the product last shipped for one row, by which an upgrade tells an edit from an old default."""

    model = models.CharField(max_length=100)
    name = models.CharField(max_length=200, help_text="As it ships, whatever staff call the row now.")
    row_id = models.BigIntegerField(null=True, help_text="Outlives the row. Empty if the team's own had the name.")
    version = models.CharField(max_length=50, help_text="The release that the defaults are from.")
    defaults = models.JSONField(default=dict)
    edited_from = models.JSONField(default=dict, help_text="The older default, for each field that did not follow.")

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["model", "name"], name="one_shipped_row_per_name")]

    def __str__(self) -> str:
        return f"{self.model} {self.name}"

    @classmethod
    def of(cls, row: models.Model) -> "models.QuerySet[ShippedRow]":
        """A query for the record of how this row shipped."""
        return cls.objects.filter(model=row._meta.label_lower, row_id=row.pk)
