from django.db import migrations


class Migration(migrations.Migration):

    dependencies = [
        ('capabilities', '0001_initial'),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name='hintevent',
            name='one_hint_per_message',
        ),
    ]
