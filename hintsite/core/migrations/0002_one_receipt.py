from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('core', '0001_initial'),
        ('preferences', '0002_one_receipt'),
    ]

    # The table exists: the model moves here from preferences.
    state_operations = [
        migrations.CreateModel(
            name='Receipt',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('external_id', models.CharField(max_length=255)),
                ('playground', models.BooleanField()),
                ('message_id', models.CharField(max_length=255)),
                ('route', models.CharField(choices=[('turn', 'Turn'), ('check', 'Check'), ('detect', 'Detect'), ('stray', 'Stray'), ('undelivered', 'Undelivered')], max_length=11)),
                ('proposal_ids', models.JSONField(default=list)),
                ('bubbles', models.JSONField(default=list)),
                ('quotes', models.JSONField(default=list, help_text='The proposals and preferences whose words the bubbles hold.')),
                ('handled', models.BooleanField(default=False)),
                ('asks', models.BooleanField(default=False)),
                ('created_at', models.DateTimeField()),
            ],
            options={
                'db_table': 'preferences_receipt',
                'default_permissions': (),
                'indexes': [models.Index(condition=models.Q(('route', 'stray')), fields=['created_at'], name='stray_by_time')],
                'constraints': [models.UniqueConstraint(fields=('external_id', 'playground', 'message_id', 'route'), name='one_receipt_per_route')],
            },
        ),
    ]
    operations = [migrations.SeparateDatabaseAndState(state_operations=state_operations)]
