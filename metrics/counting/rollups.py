"""Where events are many, a finished day is counted once, and again only when its showings have changed."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime, timedelta
from itertools import groupby

from django.conf import settings
from django.db.models import Count, Max, Min, Q, Value
from django.utils.timezone import localdate

from capabilities.models import HintEvent, Kind
from metrics.counting.counts import PAIRS, Counts, Of
from metrics.counting.events import count_events, count_users, real_events, room_to_aggregate, rows_by_period
from metrics.counting.periods import Period
from metrics.counting.windows import Windows
from metrics.models import RollUp

MANY_EVENTS = 20_000
DAYS_AT_ONCE = 60  # SQLite allows a query only so many branches and values.
IN_FLIGHT = timedelta(minutes=1)  # A message from just before midnight can be recorded just after it.
VERSION = 3  # Raise it when what is counted changes.


def counts_of(period: Period, slices: Sequence[Period], windows: Windows, *, pairs: bool) -> dict[Period, Counts]:
    """The counts for the period and for each of its slices, from stored roll-ups where events are many.

    `pairs` also counts distinct users. That is the slow part, as it cannot be added up from days.
    """
    with room_to_aggregate():
        parts = counts_by_day(period, windows) if is_busy(period) else count_events(slices, windows)
        missing = sorted({period, *slices} - parts.keys())
        wholes = count_users(missing, windows) if pairs else {whole: Counts() for whole in missing}
    for whole, counts in wholes.items():
        for part in parts:
            if whole.first <= part.first <= whole.last:
                counts.update({key: amount for key, amount in parts[part].items() if key[1] not in PAIRS})
    return parts | wholes


def count_ahead(period: Period, now: datetime) -> None:
    """Store the period's daily roll-ups now, so that the dashboard need not wait for them."""
    with room_to_aggregate():
        counts_by_day(period, Windows.at(now))


def is_busy(period: Period) -> bool:
    """Whether the period has more than `MANY_EVENTS` events."""
    return bool(HintEvent.objects.filter(period.holds("at")).order_by("at").values("at")[MANY_EVENTS : MANY_EVENTS + 1])


def counts_by_day(period: Period, windows: Windows) -> dict[Period, Counts]:
    """Each day's counts: from its roll-up if that is still valid, or else counted afresh and stored."""
    oldest, newest = map(localdate, HintEvent.objects.aggregate(Min("at"), Max("at")).values())
    days = Period(max(period.first, oldest), min(period.last, newest)).each_day()
    # The oldest day is left out, as pruning may have taken a part of it.
    finished = [day for day in days if oldest < day.first and day.end + IN_FLIGHT < windows.now]
    fingerprints = _fingerprints(finished, windows)
    counts = _load_roll_ups(period, fingerprints)
    fresh: dict[Period, Counts] = {}
    for run in _consecutive_runs(day for day in days if day not in counts):
        fresh |= count_events(run, windows)
    _store_roll_ups(
        {day: fresh[day] for day in fresh if day in fingerprints and not _has_repeats(fresh[day])}, fingerprints
    )
    RollUp.objects.filter(day__lte=oldest).delete()
    return counts | fresh


def _has_repeats(counts: Counts) -> bool:
    """Whether a day counts any repeat, and so must not be stored.

    A repeat also depends on an earlier day, whose showing may yet turn out to be undelivered.
    """
    return any(what == Of.REPEATS for _, what, _ in counts)


def _fingerprints(days: list[Period], windows: Windows) -> dict[Period, str]:
    """For each finished day, a text that changes whenever its counts would. It is read from an index alone."""
    exposures = real_events().filter(kind__in=[Kind.SHOWN, Kind.HELD_OUT, Kind.COOLDOWN_CLEARED])
    state = exposures.values(version=Value(VERSION)).annotate(
        events=Count("*"),
        closed=Count("at", filter=windows.closed),
        adopted=Count("adopted_at", filter=windows.closed),
        annoyed=Count("annoyed_at"),
        lost=Count("at", filter=Q(undelivered=True)),
    )
    rows = [each for run in _consecutive_runs(days) for each in rows_by_period(run, state)]
    return {day: f"{settings.TIME_ZONE} {row} {windows.measurable(day)}" for day, row in rows}


def _load_roll_ups(period: Period, fingerprints: dict[Period, str]) -> dict[Period, Counts]:
    """The stored counts of the days whose fingerprints still match."""
    kept = {Period(row.day, row.day): row for row in RollUp.objects.filter(day__range=(period.first, period.last))}
    return {
        day: Counts({(capability, what, detail): amount for capability, what, detail, amount in row.counts})
        for day, row in kept.items()
        if row.fingerprint == fingerprints.get(day)
    }


def _store_roll_ups(counts: dict[Period, Counts], fingerprints: dict[Period, str]) -> None:
    """Save each day's counts with its fingerprint.

    Each fingerprint was taken before its count, so a change in between is caught next time.
    """
    rows = [
        RollUp(day=day.first, fingerprint=fingerprints[day], counts=[[*key, amount] for key, amount in each.items()])
        for day, each in counts.items()
    ]
    RollUp.objects.bulk_create(
        rows, update_conflicts=True, update_fields=["fingerprint", "counts"], unique_fields=["day"]
    )


def _consecutive_runs(days: Iterable[Period]) -> Iterator[list[Period]]:
    """Group the days into runs with no gap, of at most `DAYS_AT_ONCE`."""
    for _, run in groupby(enumerate(days), lambda pair: (pair[1].first.toordinal() - pair[0], pair[0] // DAYS_AT_ONCE)):
        yield [day for _, day in run]
