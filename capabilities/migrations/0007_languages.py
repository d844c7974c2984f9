import capabilities.models.hint
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('capabilities', '0006_lists_on_one_line'),
    ]

    operations = [
        migrations.AddField(
            model_name='hint',
            name='translations',
            field=models.JSONField(blank=True, db_default={}, default=dict, help_text='The text in other languages, by their codes.'),
        ),
        migrations.AddField(
            model_name='historicalhint',
            name='translations',
            field=models.JSONField(blank=True, db_default={}, default=dict, help_text='The text in other languages, by their codes.'),
        ),
        migrations.AlterField(
            model_name='hint',
            name='languages',
            field=models.CharField(blank=True, db_default='', default='', help_text='Those that the text itself is for, such as “en, de”. Empty means the one that it is written in.', max_length=200, validators=[capabilities.models.hint.validate_languages]),
        ),
        migrations.AlterField(
            model_name='historicalhint',
            name='languages',
            field=models.CharField(blank=True, db_default='', default='', help_text='Those that the text itself is for, such as “en, de”. Empty means the one that it is written in.', max_length=200, validators=[capabilities.models.hint.validate_languages]),
        ),
    ]
