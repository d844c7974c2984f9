"""Every retry is recognised by a receipt. Stray answers and recent hint decisions get one, and the model moves to core."""

from datetime import timedelta

from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.utils import timezone

_NAME_USERS = """
    UPDATE preferences_receipt SET
        external_id = (SELECT external_id FROM core_chatuser WHERE id = user_id),
        playground = (SELECT playground FROM core_chatuser WHERE id = user_id)
"""
_ADD = """
    INSERT INTO preferences_receipt
        (proposal_ids, bubbles, quotes, handled, asks, route, external_id, playground, message_id, created_at)
    SELECT '[]', '[]', '[]', false, false,
"""
_OF_STRAY_ANSWERS = f"{_ADD} 'stray', external_id, playground, message_id, created_at FROM preferences_strayanswer"
_OF_HINT_EVENTS = f"""{_ADD} 'turn', u.external_id, u.playground, e.message_id, MIN(e.at)
    FROM capabilities_hintevent AS e JOIN core_chatuser AS u ON u.id = e.user_id
    WHERE e.at >= %s AND e.message_id <> '' AND e.kind <> 'undelivered' AND NOT EXISTS (
        SELECT 1 FROM preferences_receipt AS r
        WHERE r.external_id = u.external_id AND r.playground = u.playground AND r.message_id = e.message_id
        AND r.route = 'turn'
    )
    GROUP BY u.external_id, u.playground, e.message_id
"""


def add_receipts(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    since = schema_editor.connection.ops.adapt_datetimefield_value(timezone.now() - timedelta(days=30))
    schema_editor.execute(_OF_STRAY_ANSWERS)
    schema_editor.execute(_OF_HINT_EVENTS, [since])


class Migration(migrations.Migration):
    dependencies = [("capabilities", "0001_initial"), ("preferences", "0001_initial")]

    operations = [
        migrations.AddField("receipt", "external_id", models.CharField(default="", max_length=255), preserve_default=False),
        migrations.AddField("receipt", "playground", models.BooleanField(default=False), preserve_default=False),
        migrations.RunSQL(_NAME_USERS),
        migrations.RemoveConstraint("receipt", "one_receipt_per_message"),
        migrations.RemoveField("receipt", "user"),
        migrations.AddConstraint(
            "receipt",
            models.UniqueConstraint(
                fields=("external_id", "playground", "message_id", "route"), name="one_receipt_per_route"
            ),
        ),
        migrations.AddIndex(
            "receipt", models.Index(condition=models.Q(route="stray"), fields=["created_at"], name="stray_by_time")
        ),
        migrations.RunPython(add_receipts),
        migrations.DeleteModel("StrayAnswer"),
        migrations.SeparateDatabaseAndState(state_operations=[migrations.DeleteModel("Receipt")]),
    ]
