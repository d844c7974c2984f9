"""The ready-made staff groups."""

from django.apps import apps
from django.contrib.auth.management import create_permissions
from django.contrib.auth.models import Group, Permission

from hintsite.core.install.defaults import first_time

GROUPS = {
    "Hint editors": [
        "capabilities.add_hint",
        "capabilities.change_hint",
        "capabilities.view_hint",
        "capabilities.view_cooldown",
        "capabilities.clear_cooldown",
        "capabilities.view_hintevent",
        "core.view_chatuser",
        "core.change_rules",
        "core.view_rules",
    ],
    "Vocabulary editors": [
        f"preferences.{action}_{model}"
        for model in ("cue", "category", "categorykey")
        for action in ("add", "change", "delete", "view")
    ],
    "Metrics viewers": ["capabilities.view_metrics", "capabilities.view_hint"],
}


def create_groups() -> None:
    for name, permissions in GROUPS.items():
        if first_time(f"group:{name}"):
            Group.objects.get_or_create(name=name)[0].permissions.add(*map(_permission, permissions))


def _permission(name: str) -> Permission:
    app_label, codename = name.split(".")
    wanted = Permission.objects.filter(content_type__app_label=app_label, codename=codename)
    if not wanted.exists():
        # Django creates permissions app by app after a migration, and may not have reached this one.
        create_permissions(apps.get_app_config(app_label), verbosity=0)
    return wanted.get()
