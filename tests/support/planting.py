"""Messages that get a hint, events written straight to the database, and what a page or a CSV says of them."""

import csv
from datetime import timedelta
from io import StringIO
from uuid import uuid4

from django.utils import timezone
from django.utils.html import strip_tags

from capabilities.models import Cooldown, Hint, HintEvent, wording_digest
from hintsite.core.models import ChatUser

TRIP = "planning a vacation to italy"
CALENDAR = "am i free on friday"


def edit_hint(slug="trip_planner", **changes):
    hint = Hint.objects.get(slug=slug)
    for name, value in changes.items():
        setattr(hint, name, value)
    hint.save()


def lose_cooldowns():
    """The kind of fault that the repeat rate is there to expose."""
    Cooldown.objects.all().delete()


def start_sending_used(*slugs, days_ago=200):
    for slug in slugs or ["trip_planner"]:
        quiet = {"reason": "", "relevant": False, "counts_message": False, "cooldown_days": None}
        plant("early adopter", kind="used", capability=slug, days_ago=days_ago, **quiet)


def plant_wording(variant, users, *, adopters=0, annoyed=0, days_ago=8, **fields):
    """New users' first showings of one of the Trip Planner's wordings, as they now stand."""
    hint, now = Hint.objects.get(slug="trip_planner"), timezone.now()
    seen = {"variant": variant, "wording": wording_digest(hint.wordings[variant]), "lineup": hint.lineup}
    showing = {"kind": "shown", "reason": "shown", "capability": hint.slug, "first_exposure": True, "relevant": True}
    HintEvent.objects.bulk_create(
        HintEvent(
            user=user,
            at=now - timedelta(days=days_ago),
            adopted_at=now if n < adopters else None,
            annoyed_at=now if n < annoyed else None,
            **showing | seen | fields,
        )
        for n, user in enumerate(ChatUser.objects.bulk_create(ChatUser(external_id=uuid4()) for _ in range(users)))
    )


def words(page):
    assert page.status_code == 200
    return " ".join(strip_tags(page.text).split())


def rows_of(response):
    return list(csv.DictReader(StringIO(response.content.decode("utf-8-sig")), strict=True))


def plant(user_id, *, days_ago=0, **fields):
    user, _ = ChatUser.objects.get_or_create(external_id=user_id)
    showing = {"kind": "shown", "reason": "shown", "capability": "trip_planner", "cooldown_days": 7}
    hint = Hint.objects.filter(slug=fields.get("capability", "trip_planner")).first()
    showing["text"] = hint.text if hint and fields.get("kind", "shown") == "shown" else ""
    defaults = showing | {"relevant": True, "counts_message": True, "at": timezone.now() - timedelta(days=days_ago)}
    return HintEvent.objects.create(user=user, **defaults | fields)
