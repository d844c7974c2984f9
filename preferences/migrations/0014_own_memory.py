import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('core', '0013_own_memory'),
        ('preferences', '0013_languages'),
    ]

    operations = [
        migrations.CreateModel(
            name='MemoryLink',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('digest', models.CharField(max_length=64, unique=True)),
                ('expires_at', models.DateTimeField(db_index=True)),
                ('language', models.CharField(blank=True, max_length=2)),
                ('time_zone', models.CharField(blank=True, max_length=64)),
                ('user', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='memory_links', to='core.chatuser')),
            ],
            options={
                'default_permissions': (),
            },
        ),
    ]
