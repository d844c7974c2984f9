"""Where events are very many, even a day takes long to count. So the server counts ahead, and pages reuse that."""

from collections.abc import Callable
from datetime import date, datetime, timedelta

from django.db.models import Max, Min

from capabilities.models import HintEvent
from metrics.counting.counts import Counts
from metrics.counting.periods import Period
from metrics.models import RecentCount

HUGE = 500_000  # Events
MAX_AGE = timedelta(minutes=10)

Parts = dict[Period, Counts]


def is_huge() -> bool:
    """Whether more than about `HUGE` events are kept. It is judged by their ids, which takes no time."""
    first, last = HintEvent.objects.aggregate(Min("pk"), Max("pk")).values()
    return bool(first) and last - first > HUGE


def reused_if_huge(name: str, now: datetime, count: Callable[[], Parts], *, max_age: timedelta = MAX_AGE) -> Parts:
    """What `count` gives. With very many events, that is stored under the name and reused up to `max_age`."""
    if not is_huge():
        return count()
    if stored := RecentCount.objects.filter(name=name, counted_at__range=(now - max_age, now)).first():
        return {
            Period(date.fromisoformat(first), date.fromisoformat(last)): Counts({(*key,): n for *key, n in counts})
            for first, last, counts in stored.parts
        }
    parts = count()
    rows = [[str(one.first), str(one.last), [[*key, n] for key, n in parts[one].items()]] for one in parts]
    RecentCount.objects.filter(counted_at__lt=now - MAX_AGE).delete()
    RecentCount.objects.update_or_create(name=name, defaults={"counted_at": now, "parts": rows})
    return parts
