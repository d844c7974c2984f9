from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('preferences', '0009_history_size'),
    ]

    operations = [
        migrations.AddField(
            model_name='move',
            name='has_started',
            field=models.BooleanField(db_default=False, default=False, help_text='What users already had under the new name has been marked.'),
        ),
        migrations.AddField(
            model_name='preference',
            name='own_name',
            field=models.CharField(blank=True, choices=[('category', 'Category'), ('key', 'Key')], db_default='', default='', help_text="Which name was the user's own before staff took it. It then follows no rename of that name.", max_length=8),
        ),
    ]
