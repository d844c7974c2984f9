"""Which adoption windows can be judged: those that are over, and were still open once `used` events had begun."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum, auto
from typing import Self

from django.db.models import Case, Min, Q, Value, When

from capabilities.models import ADOPTION_WINDOW, HintEvent, Kind
from metrics.counting.periods import Period


class Window(StrEnum):
    OPEN = auto()
    MEASURED = auto()
    UNMEASURED = auto()


@dataclass(frozen=True)
class Windows:
    now: datetime
    first_uses: dict[str, datetime]  # By capability

    @classmethod
    def at(cls, now: datetime) -> Self:
        uses = HintEvent.objects.filter(playground=False, kind=Kind.USED)
        return cls(now, dict(uses.values_list("capability").annotate(Min("at")).order_by("capability")))

    @property
    def closed(self) -> Q:
        return Q(at__lte=self.now - ADOPTION_WINDOW)

    def measurable(self, period: Period) -> Q:
        """For the events of this period only, which keeps it short."""
        start, end = period.start, period.end
        since = {slug: first_use - ADOPTION_WINDOW for slug, first_use in self.first_uses.items()}
        throughout = Q(capability__in=[slug for slug, at in since.items() if at <= start])
        partly = [Q(capability=slug, at__gte=at) for slug, at in since.items() if start < at < end]
        return Q(throughout, *partly, _connector=Q.OR)

    def state(self, period: Period) -> Case:
        return Case(
            When(~self.closed, then=Value(Window.OPEN.value)),
            When(self.measurable(period), then=Value(Window.MEASURED.value)),
            default=Value(Window.UNMEASURED.value),
        )
