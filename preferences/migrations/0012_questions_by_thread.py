"""Each thread has a question of its own. The one that a user had goes to the thread with no id."""

from uuid import uuid4

import django.db.models.deletion
from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

MOVED = ("stage", "digest", "message_id", "proposal_ids", "preference_ids", "first_asked_at", "asked_at")


def move_questions(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    Question, batch = apps.get_model("preferences", "Question"), []
    for old in apps.get_model("preferences", "Conversation").objects.exclude(asked_at=None).iterator():
        question = Question(user_id=old.user_id, **{name: getattr(old, name) for name in MOVED})
        question.question_id = old.question_id or str(uuid4())
        question.first_asked_at, question.delivered_at = old.first_asked_at or old.asked_at, old.asked_at
        question.follows_another, question.dropped = old.predecessor != "none", old.visibility == "dropped"
        question.interrupted_at = old.asked_at if old.visibility == "buried" else None
        batch.append(question)
        if len(batch) == 1000:
            Question.objects.bulk_create(batch)
            batch = []
    Question.objects.bulk_create(batch)


class Migration(migrations.Migration):

    dependencies = [
        ('core', '0012_distress_and_why_not'),
        ('preferences', '0011_invisible_characters_and_declined_needs'),
    ]

    operations = [
        migrations.AddField(
            model_name='conversation',
            name='waiting_need_ids',
            field=models.JSONField(help_text='Proposed needs that the user has yet to be asked about.', null=True),
        ),
        migrations.CreateModel(
            name='Question',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('conversation_id', models.CharField(blank=True, help_text='The thread.', max_length=255)),
                ('stage', models.CharField(choices=[('idle', 'Idle'), ('confirming', 'Confirming'), ('editing', 'Editing'), ('forgetting', 'Forgetting'), ("clearing", "Clearing"), ("undoing", "Undoing")], default='idle', max_length=10)),
                ('question_id', models.CharField(blank=True, help_text='It stays when the question is shown again.', max_length=36)),
                ('digest', models.CharField(blank=True, help_text='A keyed hash of what the question showed.', max_length=16)),
                ('message_id', models.CharField(blank=True, help_text='The turn that last showed it.', max_length=255)),
                ('proposal_ids', models.JSONField(default=list, help_text='The one asked about, then those that wait their turn.')),
                ('preference_ids', models.JSONField(default=list, help_text='Those shown as conflicting, or to be forgotten.')),
                ('first_asked_at', models.DateTimeField(null=True)),
                ('asked_at', models.DateTimeField(db_index=True, help_text='When the turn that last showed it ended.', null=True)),
                ("cause_digest", models.CharField(max_length=16, blank=True, help_text="A keyed hash of the words that led to it.")),
                ("cause_sent_at", models.DateTimeField(null=True, help_text="When that message was sent, if the chat server said.")),
                ("follows_another", models.BooleanField(default=False, help_text='It came right after another question.')),
                ('reports_delivery', models.BooleanField(default=False, help_text='The chat server says when it has gone out.')),
                ('delivered_at', models.DateTimeField(help_text='When it went out. Empty until it has.', null=True)),
                ('interrupted_at', models.DateTimeField(help_text='When something else was last said in the thread.', null=True)),
                ('dropped', models.BooleanField(default=False, help_text='The chat server did not send it.')),
                ('user', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='questions', to='core.chatuser')),
            ],
            options={
                'default_permissions': (),
                'constraints': [models.UniqueConstraint(fields=('user', 'conversation_id'), name='one_question_per_thread')],
            },
        ),
        migrations.RunPython(move_questions),
        *(migrations.RemoveField("conversation", name) for name in (*MOVED, "question_id", "visibility", "predecessor")),
    ]
