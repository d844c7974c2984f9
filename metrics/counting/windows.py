"""Which adoption windows can be judged: those that are over, and were still open once `used` events had begun."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum, auto
from typing import Self

from django.db.models import Case, OuterRef, Q, Subquery, Value, When

from capabilities.models import ADOPTION_WINDOW, Hint, HintEvent, Kind
from metrics.counting.periods import Period


class Window(StrEnum):
    """The state of the 7 days after a showing: not yet over, over, or over before any `used` event was sent."""

    OPEN = auto()
    MEASURED = auto()
    UNMEASURED = auto()


@dataclass(frozen=True)
class Windows:
    """Builds the filters that sort showings by the state of their adoption window."""

    now: datetime
    first_uses: dict[str, datetime]  # By capability

    @classmethod
    def at(cls, now: datetime) -> Self:
        """Load when each capability was first reported as used."""
        uses = HintEvent.objects.filter(playground=False, kind=Kind.USED, capability=OuterRef("slug"))
        first = Subquery(uses.order_by("at").values("at")[:1])  # One step in an index, however many uses there are.
        present, deleted = (
            hints.order_by().annotate(first=first).values_list("slug", "first")
            for hints in (Hint.objects, Hint.history.filter(history_type="-"))
        )
        return cls(now, {slug: at for slug, at in present.union(deleted).order_by("slug") if at})

    @property
    def closed(self) -> Q:
        """A filter for showings whose adoption window is over."""
        return Q(at__lte=self.now - ADOPTION_WINDOW)

    def measurable(self, period: Period) -> Q:
        """A filter for showings whose window reached their capability's first `used` event.

        It is valid only for the events of this period, which keeps it short.
        """
        start, end = period.start, period.end
        since = {slug: first_use - ADOPTION_WINDOW for slug, first_use in self.first_uses.items()}
        throughout = Q(capability__in=[slug for slug, at in since.items() if at <= start])
        partly = [Q(capability=slug, at__gte=at) for slug, at in since.items() if start < at < end]
        return Q(throughout, *partly, _connector=Q.OR)

    def state(self, period: Period) -> Case:
        """An expression that gives each event's `Window`."""
        return Case(
            When(~self.closed, then=Value(Window.OPEN.value)),
            When(self.measurable(period), then=Value(Window.MEASURED.value)),
            default=Value(Window.UNMEASURED.value),
        )
