"""Messages that get a hint, and events that the engine itself would never write."""

from datetime import timedelta

from django.utils import timezone

from capabilities.models import Cooldown, Hint, HintEvent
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


def plant(user_id, *, days_ago=0, **fields):
    user, _ = ChatUser.objects.get_or_create(external_id=user_id)
    showing = {"kind": "shown", "reason": "shown", "capability": "trip_planner", "cooldown_days": 7}
    defaults = showing | {"relevant": True, "counts_message": True, "at": timezone.now() - timedelta(days=days_ago)}
    return HintEvent.objects.create(user=user, **defaults | fields)
