"""The first run's admin and API key, printed once, and the ready-made staff groups."""

import json
import secrets
import shlex

from django.apps import apps
from django.contrib.auth.management import create_permissions
from django.contrib.auth.models import Group, Permission, User
from django.db import transaction

from hintsite.core.install.defaults import first_time
from hintsite.core.models import ApiKey

EXAMPLE_USER = "example-user"
EXAMPLE_MESSAGE = {"user_id": EXAMPLE_USER, "message": "planning a vacation to italy"}


def curl(url: str, key: str, body: dict[str, str]) -> str:
    """A curl command line that posts this body, for people to copy."""
    quote = '"' if key.startswith("$") else "'"  # The shell must fill in a variable.
    headers = f"-H {quote}Authorization: Bearer {key}{quote} -H 'Content-Type: application/json'"
    return f"curl {url} {headers} -d {shlex.quote(json.dumps(body))}"


@transaction.atomic
def welcome(url: str) -> str | None:
    """On a database's first run, create the credentials and return the text that shows them."""
    if not first_time("first run"):
        return None
    key = ApiKey(name="first run").issue()
    return f"""\
This is the first run. Keep these, as they are not shown again.

  Admin:    {url}/admin/
{_create_admin()}
  API key:  {key}

Get your first hint:

{curl(f"{url}/api/v1/hints/check", key, EXAMPLE_MESSAGE)}
"""


def _create_admin() -> str:
    """Create a superuser unless there is one, and return the lines that say how to log in."""
    if User.objects.filter(is_superuser=True).exists() or User.objects.filter(username="admin").exists():
        return "  Log in with the account that you created."
    password = secrets.token_hex(12)
    User.objects.create_superuser("admin", password=password)
    return f"  Username: admin\n  Password: {password}"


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
    "Reply editors": ["preferences.change_voiceline", "preferences.view_voiceline"],
    "Metrics viewers": ["capabilities.view_metrics", "capabilities.view_hint"],
}


def create_groups() -> None:
    """Create each ready-made staff group, once: one that staff delete or edit stays so."""
    for name, permissions in GROUPS.items():
        if first_time(f"group:{name}"):
            Group.objects.get_or_create(name=name)[0].permissions.add(*map(_get_permission, permissions))


def _get_permission(name: str) -> Permission:
    app_label, codename = name.split(".")
    wanted = Permission.objects.filter(content_type__app_label=app_label, codename=codename)
    if not wanted.exists():
        # Django creates permissions app by app after a migration, and may not have reached this one.
        create_permissions(apps.get_app_config(app_label), verbosity=0)
    return wanted.get()
