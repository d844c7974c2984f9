import capabilities.models.hint
import hintsite.core.line_lists
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('capabilities', '0002_one_receipt'),
    ]

    operations = [
        migrations.AddField(
            model_name='hint',
            name='keywords',
            field=models.TextField(blank=True, db_default='', default='', help_text='Words or phrases, one a line or with commas. “cook” also matches “cooks” and “cooking”.', validators=[capabilities.models.hint.validate_keywords]),
        ),
        migrations.AddField(
            model_name='hint',
            name='languages',
            field=models.CharField(blank=True, db_default='', default='', help_text='Codes such as “en, de”. A message that is surely in another language gets no hint. Empty means any.', max_length=200, validators=[capabilities.models.hint.validate_languages]),
        ),
        migrations.AddField(
            model_name='historicalhint',
            name='keywords',
            field=models.TextField(blank=True, db_default='', default='', help_text='Words or phrases, one a line or with commas. “cook” also matches “cooks” and “cooking”.', validators=[capabilities.models.hint.validate_keywords]),
        ),
        migrations.AddField(
            model_name='historicalhint',
            name='languages',
            field=models.CharField(blank=True, db_default='', default='', help_text='Codes such as “en, de”. A message that is surely in another language gets no hint. Empty means any.', max_length=200, validators=[capabilities.models.hint.validate_languages]),
        ),
        migrations.AlterField(
            model_name='hint',
            name='catch_paraphrases',
            field=models.BooleanField(default=False, help_text='Also hint when no keyword or trigger matches but the message is like the examples. A hint with examples alone always does.'),
        ),
        migrations.AlterField(
            model_name='hint',
            name='counter_examples',
            field=models.TextField(blank=True, help_text='One message a line. Those that use a keyword in another sense teach the most.', validators=[capabilities.models.hint.validate_examples], verbose_name='should not get it'),
        ),
        migrations.AlterField(
            model_name='hint',
            name='examples',
            field=models.TextField(blank=True, help_text='One message a line. Six are a good start.', validators=[capabilities.models.hint.validate_examples], verbose_name='should get the hint'),
        ),
        migrations.AlterField(
            model_name='hint',
            name='triggers',
            field=models.TextField(blank=True, help_text='One regular expression a line, such as \\bflights?\\b. Case and accents are ignored.', validators=[hintsite.core.line_lists.validate_patterns]),
        ),
        migrations.AlterField(
            model_name='historicalhint',
            name='catch_paraphrases',
            field=models.BooleanField(default=False, help_text='Also hint when no keyword or trigger matches but the message is like the examples. A hint with examples alone always does.'),
        ),
        migrations.AlterField(
            model_name='historicalhint',
            name='counter_examples',
            field=models.TextField(blank=True, help_text='One message a line. Those that use a keyword in another sense teach the most.', validators=[capabilities.models.hint.validate_examples], verbose_name='should not get it'),
        ),
        migrations.AlterField(
            model_name='historicalhint',
            name='examples',
            field=models.TextField(blank=True, help_text='One message a line. Six are a good start.', validators=[capabilities.models.hint.validate_examples], verbose_name='should get the hint'),
        ),
        migrations.AlterField(
            model_name='historicalhint',
            name='triggers',
            field=models.TextField(blank=True, help_text='One regular expression a line, such as \\bflights?\\b. Case and accents are ignored.', validators=[hintsite.core.line_lists.validate_patterns]),
        ),
    ]
