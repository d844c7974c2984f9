from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('capabilities', '0007_languages'),
    ]

    operations = [
        migrations.AlterField(
            model_name='hintevent',
            name='reason',
            field=models.CharField(blank=True, choices=[('private', 'Private chat'), ('paused', 'All hints paused'), ('group_chat', 'Group chat'), ('sensitive', 'Sensitive message'), ('no_match', 'Nothing matched'), ('no_hint_text', 'Hint has no text'), ('off_topic', 'Off topic'), ('not_in_audience', "Not in the hint's audience"), ('not_rolled_out', 'Not yet rolled out to this user'), ('service_connected', 'Service already connected'), ('miniapp_active', 'Miniapp already active'), ('opted_out', 'User opted out'), ('muted', 'User muted this hint'), ('already_used', 'Feature already used'), ('quiet_period', 'Quiet period'), ('cooldown', 'On cooldown'), ('lifetime_cap', 'Lifetime cap'), ('daily_cap', 'Daily cap'), ('too_soon', 'Too soon after another hint'), ('preference_asked', 'Preference question instead'), ('outranked', 'Another hint was shown'), ('holdout', 'Control group'), ('shown', 'Shown')], max_length=20),
        ),
    ]
