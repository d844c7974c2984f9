import django.core.validators
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('core', '0004_rows_of_the_first_release'),
    ]

    operations = [
        migrations.AlterField(
            model_name='historicalrules',
            name='quiet_minutes',
            field=models.PositiveSmallIntegerField(default=30, help_text='Silence after a strong sign of distress, a crisis phrase or such an intent. 0 turns it off.', validators=[django.core.validators.MaxValueValidator(10000)]),
        ),
        migrations.AlterField(
            model_name='rules',
            name='quiet_minutes',
            field=models.PositiveSmallIntegerField(default=30, help_text='Silence after a strong sign of distress, a crisis phrase or such an intent. 0 turns it off.', validators=[django.core.validators.MaxValueValidator(10000)]),
        ),
    ]
