from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('core', '0012_distress_and_why_not'),
    ]

    operations = [
        migrations.AddField(
            model_name='chatuser',
            name='former_ids',
            field=models.JSONField(editable=False, help_text='The row ids of guests merged into this one, which key their declines.', null=True),
        ),
    ]
