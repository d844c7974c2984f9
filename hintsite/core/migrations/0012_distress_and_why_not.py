"""Store that a user's last message was distress, and why a turn asked nothing."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("core", "0011_lists_on_one_line")]

    operations = [
        migrations.AddField(
            "chatuser",
            "distress_at",
            models.DateTimeField(null=True, editable=False, help_text="Set while their last message is distress."),
        ),
        migrations.AddIndex(
            "chatuser",
            models.Index(fields=["distress_at"], condition=models.Q(distress_at__isnull=False), name="users_in_distress"),
        ),
        migrations.AlterField(
            "erasure", "digest", models.CharField(max_length=64, db_index=True, help_text="A keyed hash of the user's id.")
        ),
        migrations.AddField("receipt", "why_not", models.CharField(max_length=20, blank=True, db_default="")),
        migrations.AlterField(
            "receipt",
            "digest",
            models.CharField(max_length=16, blank=True, help_text="A keyed hash of the text. A report has none."),
        ),
    ]
