"""Editing hints, in the database and through the admin."""

from capabilities.models import Hint
from tests.support.forms import submit

USERS = [f"user-{number}" for number in range(10_000)]


def set_trip(**fields):
    Hint.objects.filter(slug="trip_planner").update(**fields)


HINTS = "/admin/capabilities/hint/"


def edit(client, hint, **changes):
    return submit(client, f"{HINTS}{hint.pk}/change/", hint, **changes)
