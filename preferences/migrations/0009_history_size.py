"""A preference counts the size of its history. What it already has counts as nothing."""

from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('preferences', '0008_questions_and_voice'),
    ]

    operations = [
        migrations.AddField(
            model_name='preference',
            name='history_size',
            field=models.PositiveIntegerField(db_default=0, default=0, help_text='In bytes, kept here so that checking the limit takes no query.'),
        ),
    ]
