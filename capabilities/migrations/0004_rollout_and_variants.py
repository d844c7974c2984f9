import django.core.validators
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('capabilities', '0003_keywords_and_languages'),
    ]

    operations = [
        migrations.AddField(
            model_name='cooldown',
            name='variant',
            field=models.CharField(blank=True, db_default='', default='', help_text='Theirs in a wording test.', max_length=20),
        ),
        migrations.AddField(
            model_name='hint',
            name='audience',
            field=models.JSONField(blank=True, db_default={}, default=dict, help_text='Attributes, each with the values that get the hint.'),
        ),
        migrations.AddField(
            model_name='hint',
            name='rollout_percent',
            field=models.PositiveSmallIntegerField(db_default=100, default=100, help_text='The share of that audience who get it, from 0 to 100. Raising it keeps everyone who already does.', validators=[django.core.validators.MaxValueValidator(100)]),
        ),
        migrations.AddField(
            model_name='hint',
            name='variants',
            field=models.JSONField(blank=True, db_default={}, default=dict, help_text='Other wordings to test against the text, by name.'),
        ),
        migrations.AddField(
            model_name='hintevent',
            name='variant',
            field=models.CharField(blank=True, db_default='', default='', help_text='While wordings were being tested: the one shown, or that a control user would have seen.', max_length=20),
        ),
        migrations.AddField(
            model_name='hintevent',
            name='wording',
            field=models.CharField(blank=True, db_default='', default='', help_text="A digest of that variant's text.", max_length=8),
        ),
        migrations.AddField(
            model_name='historicalhint',
            name='audience',
            field=models.JSONField(blank=True, db_default={}, default=dict, help_text='Attributes, each with the values that get the hint.'),
        ),
        migrations.AddField(
            model_name='historicalhint',
            name='rollout_percent',
            field=models.PositiveSmallIntegerField(db_default=100, default=100, help_text='The share of that audience who get it, from 0 to 100. Raising it keeps everyone who already does.', validators=[django.core.validators.MaxValueValidator(100)]),
        ),
        migrations.AddField(
            model_name='historicalhint',
            name='variants',
            field=models.JSONField(blank=True, db_default={}, default=dict, help_text='Other wordings to test against the text, by name.'),
        ),
        migrations.AlterField(
            model_name='hintevent',
            name='reason',
            field=models.CharField(blank=True, choices=[('paused', 'All hints paused'), ('group_chat', 'Group chat'), ('sensitive', 'Sensitive message'), ('no_match', 'Nothing matched'), ('no_hint_text', 'Hint has no text'), ('off_topic', 'Off topic'), ('not_in_audience', "Not in the hint's audience"), ('not_rolled_out', 'Not yet rolled out to this user'), ('service_connected', 'Service already connected'), ('miniapp_active', 'Miniapp already active'), ('opted_out', 'User opted out'), ('muted', 'User muted this hint'), ('already_used', 'Feature already used'), ('quiet_period', 'Quiet period'), ('cooldown', 'On cooldown'), ('lifetime_cap', 'Lifetime cap'), ('daily_cap', 'Daily cap'), ('too_soon', 'Too soon after another hint'), ('preference_asked', 'Preference question instead'), ('outranked', 'Another hint was shown'), ('holdout', 'Control group'), ('shown', 'Shown')], max_length=20),
        ),
        migrations.AlterField(
            model_name='hintevent',
            name='relevant',
            field=models.BooleanField(default=False, help_text='One-to-one, on topic, with text, in the audience and rollout, not in the control group.'),
        ),
    ]
