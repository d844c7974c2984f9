"""Hint events as flat records for a warehouse. docs/metrics.md describes each field."""

from collections.abc import Iterator
from datetime import UTC, date, datetime
from typing import Any

from django.db.models import Max, Q

from capabilities.models import HintEvent
from metrics.counting.periods import Period

BATCH = 2000
FIELDS = (
    *("id", "at", "kind", "user_id", "capability", "message_id", "event_id"),
    *("reason", "trigger", "relevant", "counts_message"),
    *("text", "variant", "wording", "lineup", "cooldown_days", "holdout_percent", "first_exposure"),
    *("undelivered", "adopted_at", "annoyed_at"),
)
_COLUMNS = ["user__external_id" if field == "user_id" else field for field in FIELDS]


def event_records(first: date, last: date) -> Iterator[dict[str, Any]]:
    """Yield the hint events from the first day to the last, as flat records.

    Oldest first, and only those already there, so it ends however busy the service is.

    Each batch is a query of its own. One long query would need a server-side cursor, which PgBouncer loses, and would
    stay open for as long as the reader dawdles.
    """
    period, newest = Period(first, last), HintEvent.objects.aggregate(id=Max("id"))["id"] or 0
    events = HintEvent.objects.filter(playground=False, id__lte=newest, at__lt=period.end).order_by("at", "id")
    rest = Q(at__gte=period.start)
    while batch := list(events.filter(rest).values_list(*_COLUMNS)[:BATCH]):
        for row in batch:
            yield dict(zip(FIELDS, map(_json_value, row), strict=True))
        pk, at, *_ = batch[-1]
        rest = Q(at__gte=at) & (Q(at__gt=at) | Q(id__gt=pk))  # The first part lets the index skip ahead.


def _json_value(value: object) -> object:
    if isinstance(value, datetime):
        return value.astimezone(UTC).isoformat(timespec="microseconds").replace("+00:00", "Z")
    return None if value == "" else value
