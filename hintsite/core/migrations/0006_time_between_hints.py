import django.core.validators
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('core', '0005_quiet_period_help'),
    ]

    operations = [
        migrations.AddField(
            model_name='historicalrules',
            name='minutes_between_hints',
            field=models.PositiveIntegerField(db_default=0, default=0, help_text='The least time between any two hints to one user. A day is 1440. 0 turns it off.', validators=[django.core.validators.MaxValueValidator(525600)]),
        ),
        migrations.AddField(
            model_name='rules',
            name='minutes_between_hints',
            field=models.PositiveIntegerField(db_default=0, default=0, help_text='The least time between any two hints to one user. A day is 1440. 0 turns it off.', validators=[django.core.validators.MaxValueValidator(525600)]),
        ),
    ]
