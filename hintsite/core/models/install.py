from django.db import models


class Milestone(models.Model):
    """Something that happens once in a database's life, such as loading a shipped hint."""

    name = models.CharField(max_length=200, unique=True)

    def __str__(self) -> str:
        return self.name
