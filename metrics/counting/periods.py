"""Ranges of whole days in TIME_ZONE."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from math import ceil
from typing import Self

from django.conf import settings
from django.db.models import Q
from django.utils import timezone

DAY = timedelta(days=1)
MAX_POINTS = 45


@dataclass(frozen=True, order=True)
class Period:
    """A range of days, with both ends included."""

    first: date
    last: date

    @classmethod
    def ending(cls, last: date, *, days: int) -> Self:
        """The period of this many days that ends on `last`."""
        return cls(last - (days - 1) * DAY, last)

    @classmethod
    def until(cls, now: datetime, *, days: int) -> Self:
        """The period of this many days that ends today."""
        return cls.ending(timezone.localdate(now), days=days)

    @classmethod
    def around(cls, periods: Sequence["Period"]) -> Self:
        """The shortest period that covers all of these."""
        return cls(min(each.first for each in periods), max(each.last for each in periods))

    def __str__(self) -> str:
        first, last = (f"{day.day} {day:%b %Y}" for day in (self.first, self.last))
        if self.first.year == self.last.year:
            first = first.rpartition(" ")[0]
        return last if self.days == 1 else f"{first} to {last}"

    @property
    def days(self) -> int:
        return (self.last - self.first).days + 1

    @property
    def start(self) -> datetime:
        return timezone.make_aware(datetime.combine(self.first, time.min))

    @property
    def end(self) -> datetime:
        """The first moment after the period."""
        return timezone.make_aware(datetime.combine(self.last + DAY, time.min))

    @property
    def previous(self) -> "Period":
        """The period of the same length just before this one."""
        return Period.ending(self.first - DAY, days=self.days)

    @property
    def step(self) -> int:
        """The days in one point of a chart: one, or as few whole weeks as keep the chart readable."""
        return 1 if self.days <= MAX_POINTS else 7 * ceil(self.days / 7 / MAX_POINTS)

    def slices(self) -> list["Period"]:
        """Split the period into the points of a chart.

        Oldest first. Only the oldest can be short, so the newest point is as sure as the others.
        """
        lasts = [self.last - back * DAY for back in range(0, self.days, self.step)]
        return [Period(max(self.first, last - (self.step - 1) * DAY), last) for last in reversed(lasts)]

    def each_day(self) -> list["Period"]:
        return [Period.ending(self.first + n * DAY, days=1) for n in range(self.days)]

    def holds(self, field: str) -> Q:
        """A filter for rows whose datetime `field` falls in the period."""
        return Q((f"{field}__gte", self.start), (f"{field}__lt", self.end))

    def outlasts_retention(self, now: datetime) -> bool:
        """Whether the period starts before the oldest events that are kept."""
        return (now - self.start) / DAY > settings.HINTSITE_RETENTION_DAYS
