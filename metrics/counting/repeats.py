"""Showings that broke their cooldown, found from the times of events alone so that they expose a fault."""

from datetime import UTC, datetime, timedelta

from django.db.models import Case, DurationField, ExpressionWrapper, F, QuerySet, When, Window
from django.db.models.functions import Lag

from capabilities.models import HintEvent, Kind
from metrics.counting.periods import DAY, Period

# A cooldown is a fraction of days, which databases round in their own ways.
ROUNDING = timedelta(milliseconds=1)


def find_repeats(
    events: QuerySet[HintEvent], period: Period, longest_cooldown: timedelta
) -> list[tuple[str, datetime]]:
    """The capability and time of each repeat. The showing that it repeats may lie before the period."""
    if not longest_cooldown:
        return []
    history = events.filter(
        kind__in=[Kind.SHOWN, Kind.COOLDOWN_CLEARED],
        undelivered=False,
        at__gte=period.start.astimezone(UTC) - longest_cooldown,
        at__lt=period.end,
    )
    # Null where the event before is a clearing, after which a showing is no repeat.
    history = history.alias(shown_at=Case(When(kind=Kind.SHOWN, then="at")))
    last_shown = Window(Lag("shown_at"), partition_by=[F("user"), F("capability")], order_by=[F("at"), F("pk")])
    cooldown = ExpressionWrapper(F("cooldown_days") * DAY, DurationField())
    repeats = history.annotate(gap=F("at") - last_shown).filter(gap__lt=cooldown - ROUNDING)
    return [(capability, at) for capability, at in repeats.values_list("capability", "at") if at >= period.start]
