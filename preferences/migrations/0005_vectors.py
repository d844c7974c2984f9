"""A preference gains its vector, its place in a file, and an index for the sweeper."""

from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('preferences', '0004_moves'),
    ]

    operations = [
        migrations.AddField(
            model_name='preference',
            name='outside_avoid',
            field=models.BooleanField(default=False, help_text='Avoided, yet a file had it under a name like allergies.'),
        ),
        migrations.AddField(
            model_name='preference',
            name='vector',
            field=models.BinaryField(help_text='What it means to the sentence model. Recall fills it in.', null=True),
        ),
        migrations.AddIndex(
            model_name='preference',
            index=models.Index(condition=models.Q(('ends_at__isnull', False)), fields=['ends_at'], name='preference_by_end'),
        ),
    ]
