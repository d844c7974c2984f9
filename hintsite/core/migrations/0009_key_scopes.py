import django.core.validators
import hintsite.core.models.keys
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("core", "0008_receipt_digests"),
    ]

    operations = [
        migrations.AddField(
            model_name="apikey",
            name="last_used_at",
            field=models.DateTimeField(
                editable=False, help_text="It can be a minute behind.", null=True, verbose_name="last used"
            ),
        ),
        migrations.AddField(
            model_name="apikey",
            name="rate",
            field=models.PositiveIntegerField(
                blank=True,
                help_text="Requests a second on each worker. Leave it empty for no limit.",
                null=True,
                validators=[
                    django.core.validators.MinValueValidator(1),
                    django.core.validators.MaxValueValidator(1000000),
                ],
            ),
        ),
        migrations.AddField(
            model_name="apikey",
            name="scopes",
            field=models.JSONField(default=["chat", "data", "metrics"]),
        ),
        migrations.AlterField(
            model_name="apikey",
            name="scopes",
            field=models.JSONField(default=hintsite.core.models.keys.every_scope),
        ),
    ]
