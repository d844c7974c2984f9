"""0.1.0 kept no record of what it shipped, but a milestone names each row, whose history begins with the defaults."""

from datetime import timedelta
from typing import Any

from django.db import migrations


def record_shipped_rows(apps: Any, schema_editor: Any) -> None:
    def additions(model: str, **conditions: Any) -> Any:
        history = apps.get_model(model.replace(".", ".historical")).objects
        return history.filter(history_type="+", history_user=None, **conditions).order_by("history_id")

    def record(model: str, name: str, addition: Any) -> None:
        fields = apps.get_model(model)._meta.fields if addition else []
        defaults = {field.attname: field.value_from_object(addition) for field in fields}
        apps.get_model("core.shippedrow").objects.get_or_create(
            model=model, name=name, defaults={"row_id": defaults.get("id"), "version": "0.1.0", "defaults": defaults}
        )

    def record_all(model: str, name_field: str) -> Any:
        prefix = f"{model.partition('.')[2]}:"
        milestones = apps.get_model("core.milestone").objects.filter(name__startswith=prefix)
        names = [milestone.name.removeprefix(prefix) for milestone in milestones]
        # Shipped rows came before any other, so a later row of the same name is the team's own.
        firsts = {name: additions(model, **{name_field: name}).first() for name in names}
        for name, addition in firsts.items():
            record(model, name, addition)
        return filter(None, firsts.values())

    if rules := additions("core.rules").first():
        record("core.rules", "1", rules)
    record_all("capabilities.hint", "slug")
    record_all("preferences.cue", "name")
    for category in record_all("preferences.category", "slug"):
        # Keys had no milestones: the shipped ones were added together with their category.
        soon_after = category.history_date + timedelta(minutes=1)
        for key in additions("preferences.categorykey", category_id=category.id, history_date__lt=soon_after):
            record("preferences.categorykey", f"{category.id}/{key.name}", key)


class Migration(migrations.Migration):
    dependencies = [("core", "0003_shipped_rows"), ("capabilities", "0001_initial"), ("preferences", "0001_initial")]

    operations = [migrations.RunPython(record_shipped_rows, migrations.RunPython.noop)]
