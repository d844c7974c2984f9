"""The first run's admin and API key, printed once."""

import json
import secrets

from django.contrib.auth.models import User
from django.db import transaction

from hintsite.core.install.defaults import first_time
from hintsite.core.models import ApiKey

_FIRST_MESSAGE = {"user_id": "u1", "message": "planning a vacation to italy"}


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

curl {url}/api/v1/hints/check -H 'Authorization: Bearer {key}' -H 'Content-Type: application/json' \
-d '{json.dumps(_FIRST_MESSAGE)}'
"""


def _create_admin() -> str:
    if User.objects.filter(is_superuser=True).exists() or User.objects.filter(username="admin").exists():
        return "  Log in with the account that you created."
    password = secrets.token_hex(12)
    User.objects.create_superuser("admin", password=password)
    return f"  Username: admin\n  Password: {password}"
