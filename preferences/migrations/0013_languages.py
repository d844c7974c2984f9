from typing import Any

from django.db import migrations, models


def drop_vectors(apps: Any, schema_editor: Any) -> None:
    """A taste now has a vector from each of two models. Recall works them out again."""
    apps.get_model("preferences", "Preference").objects.exclude(vector=None).update(vector=None)


class Migration(migrations.Migration):

    dependencies = [
        ('preferences', '0012_questions_by_thread'),
    ]

    operations = [
        migrations.AddField(
            model_name='conversation',
            name='language',
            field=models.CharField(blank=True, db_default='', default='', help_text='That of our last reply, for a short answer.', max_length=2),
        ),
        migrations.AddField(
            model_name='preference',
            name='language',
            field=models.CharField(blank=True, db_default='', default='', help_text='Of its words, if known.', max_length=2),
        ),
        migrations.AddField(
            model_name='preferencechange',
            name='language',
            field=models.CharField(blank=True, db_default='', default='', help_text='Of its words, if known.', max_length=2),
        ),
        migrations.AddField(
            model_name='proposal',
            name='language',
            field=models.CharField(blank=True, db_default='', default='', help_text='Of its words, if known.', max_length=2),
        ),
        migrations.RunPython(drop_vectors, drop_vectors),
    ]
