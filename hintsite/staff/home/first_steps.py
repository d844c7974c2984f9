"""The way from a new install to the first hint that a real user gets."""

from dataclasses import dataclass

from django.db.models import Q

from capabilities.engine.react import ever_used
from capabilities.models import Hint, HintEvent, Kind
from hintsite.core.install.accounts import EXAMPLE_MESSAGE, EXAMPLE_USER, curl
from hintsite.core.models import ApiKey, ChatUser, ShippedRow

_KEY = "$HINTSITE_KEY"
_SHIPPED_EXAMPLE = "trip_planner"


@dataclass(frozen=True)
class FirstSteps:
    has_key: bool
    tried_playground: bool
    chose_hint: bool
    called_api: bool
    reported_use: bool
    example_call: str
    example_report: str


def first_steps(url: str) -> FirstSteps | None:
    """Which steps of setting up are done, or None once a real user, not the examples' own, has had a hint."""
    showings = HintEvent.objects.filter(kind=Kind.SHOWN, playground=False)
    if showings.exclude(user__external_id__startswith=EXAMPLE_USER).exists():
        return None
    own = _own_hints()
    slug, message = _example(own)
    user_id = f"{EXAMPLE_USER}-{showings.count() + 2}"  # One who has had the hint would be on its cooldown.
    return FirstSteps(
        has_key=ApiKey.objects.filter(revoked_at=None).exists(),
        tried_playground=ChatUser.objects.filter(playground=True).exists(),
        chose_hint=bool(own),
        called_api=HintEvent.objects.filter(playground=False).exists(),
        reported_use=bool(ever_used()),
        example_call=curl(f"{url}/api/v1/hints/check", _KEY, {"user_id": user_id, "message": message}),
        example_report=curl(
            f"{url}/api/v1/hints/events", _KEY, {"user_id": f"{EXAMPLE_USER}-1", "type": "used", "capability": slug}
        ),
    )


def _own_hints() -> list[Hint]:
    """The hints that staff added, imported or edited, the newest first."""
    shipped = ShippedRow.objects.filter(model=Hint._meta.label_lower, row_id__isnull=False).values("row_id")
    edited = Hint.history.exclude(history_user=None).values("id")
    return list(Hint.objects.filter(~Q(pk__in=shipped) | Q(pk__in=edited)).order_by("-pk"))


def _example(own: list[Hint]) -> tuple[str, str]:
    """The slug of a hint that can be shown, and a message that gets it."""
    for hint in [*own, *Hint.objects.filter(slug=_SHIPPED_EXAMPLE), *Hint.objects.all()]:
        topic = hint.as_topic()
        messages = [EXAMPLE_MESSAGE["message"]] if hint.slug == _SHIPPED_EXAMPLE else [*topic.examples, *topic.keywords]
        if hint.enabled and hint.text and messages:
            return hint.slug, messages[0]
    return _SHIPPED_EXAMPLE, EXAMPLE_MESSAGE["message"]
