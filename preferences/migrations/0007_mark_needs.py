"""The allergies, intolerances, diets and styles that were saved before preferences had a kind get theirs."""

from typing import Any

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from preferences.document.unmarked import Unmarked


def mark_needs(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    for name in ("Preference", "PreferenceChange", "Proposal"):
        rows = apps.get_model("preferences", name).objects
        for pk, *stored in rows.filter(kind="taste").exclude(value="").values_list("pk", *Unmarked._fields).iterator():
            old = Unmarked(*stored)
            marks: dict[str, Any] = old.marks()
            if name == "Preference" and marks["polarity"] != old.polarity:
                marks |= {"polarity": old.polarity} if _is_also_avoided(rows, pk) else {"outside_avoid": True}
            if marks["kind"] != "taste":
                rows.filter(pk=pk).update(**marks)


def _is_also_avoided(rows: Any, pk: int) -> bool:
    """Then turning it round would make the same row twice."""
    return bool(rows.filter(polarity="avoid", **rows.values("user", "category", "key", "value", "qualifier").get(pk=pk)))


class Migration(migrations.Migration):
    dependencies = [("preferences", "0006_cue_kinds")]

    operations = [migrations.RunPython(mark_needs, migrations.RunPython.noop)]
