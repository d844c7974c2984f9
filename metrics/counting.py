"""The queries behind the four measures. Every figure is added up in the database."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import Any

from django.db import connection, transaction
from django.db.models import Count, Max, OuterRef, Q, QuerySet, Subquery, Value

from capabilities.models import ADOPTION_WINDOW, Hint, HintEvent, Kind
from capabilities.reasons import Reason
from metrics.periods import Period
from metrics.repeats import find_repeats
from metrics.tallies import Rate, Tally

Events = QuerySet[HintEvent]
Tallies = defaultdict[Period, defaultdict[str, Tally]]

DELIVERED = Q(kind=Kind.SHOWN, undelivered=False)


def real_events(capability: str = "") -> Events:
    events = HintEvent.objects.filter(playground=False)
    return events.filter(capability=capability) if capability else events


def window_closed(now: datetime) -> Q:
    return Q(at__lte=now - ADOPTION_WINDOW)


@contextmanager
def room_to_aggregate() -> Iterator[None]:
    """By default PostgreSQL would sort on disk, and spend longer compiling these queries than it saves."""
    if connection.vendor != "postgresql":
        yield  # On SQLite a transaction would take the one write lock.
        return
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SELECT set_config('work_mem', '64MB', true), set_config('jit', 'off', true)")
        yield


def count_hints(events: Events, period: Period, slices: list[Period], now: datetime) -> Tallies:
    """A tally for each capability, in the period and in each of the slices that make it up."""
    tallies: Tallies = defaultdict(lambda: defaultdict(Tally))

    def add(piece: Period, capability: str, tally: Tally) -> None:
        for each in {piece, period}:
            tallies[each][capability] += tally

    decisions = _in_each(slices, events, lambda some: _decisions(some, now))
    for piece, row in decisions:
        add(piece, row["capability"], _tally(row))
    longest_cooldown = timedelta(days=max((row["cooldown"] or 0 for _, row in decisions), default=0))
    for capability, at in find_repeats(events, period, longest_cooldown):
        add(next(piece for piece in slices if at < piece.end), capability, Tally(repeats=1))
    # A user can be in several slices, so the period's users are not the sum of theirs.
    for piece, row in _in_each(list({period, *slices}), events.filter(DELIVERED, window_closed(now)), _users):
        tally = tallies[piece][row["capability"]]
        tallies[piece][row["capability"]] = replace(tally, closed_pairs=row["users"], adopted_pairs=row["adopters"])
    return tallies


def _in_each(
    periods: list[Period], events: Events, aggregate: Callable[[Events], QuerySet[Any, Any]]
) -> list[tuple[Period, dict[str, Any]]]:
    """One branch for each period. Grouping by date instead makes the planner expect a group for every row."""
    rows = aggregate(events)
    first, *others = (rows.filter(each.holds("at")).annotate(index=Value(i)) for i, each in enumerate(periods))
    return [(periods[row["index"]], row) for row in (first.union(*others, all=True) if others else first)]


def _decisions(events: Events, now: datetime) -> QuerySet[Any, Any]:
    decisions = events.filter(kind__in=[Kind.SHOWN, Kind.HELD_OUT, Kind.HELD_BACK])
    return decisions.values("capability", "reason", "relevant", "counts_message", "undelivered").annotate(
        events=Count("*"),
        closed=Count("at", filter=window_closed(now)),
        annoyed=Count("annoyed_at"),
        cooldown=Max("cooldown_days"),
    )


def _tally(row: dict[str, Any]) -> Tally:
    events = row["events"]
    tally = Tally(relevant_messages=events * row["relevant"], distinct_messages=events * row["counts_message"])
    if row["reason"] != Reason.SHOWN:
        return replace(tally, held_back=Counter({row["reason"]: events}))
    if row["undelivered"]:
        return tally
    return replace(tally, hints_shown=events, open_windows=events - row["closed"], annoyances=row["annoyed"])


def _users(showings: Events) -> QuerySet[Any, Any]:
    return showings.values("capability").annotate(
        users=Count("user", distinct=True), adopters=Count("user", distinct=True, filter=Q(adopted_at__isnull=False))
    )


@dataclass(frozen=True)
class TriggerScore:
    """Counts showings, not users, since one user can set off several triggers."""

    capability: str
    trigger: str
    adoption: Rate
    annoyance: Rate

    @property
    def hints_shown(self) -> int:
        return self.annoyance.whole


def score_triggers(events: Events, period: Period, now: datetime) -> list[TriggerScore]:
    rows = events.filter(DELIVERED, period.holds("at")).values_list("capability", "trigger")
    counted = rows.annotate(
        shown=Count("*"),
        closed=Count("at", filter=window_closed(now)),
        adopted=Count("adopted_at", filter=window_closed(now)),
        annoyed=Count("annoyed_at"),
    )
    return [
        TriggerScore(capability, trigger, Rate(adopted, closed), Rate(annoyed, shown))
        for capability, trigger, shown, closed, adopted, annoyed in counted.order_by("-shown", "capability", "trigger")
    ]


def ever_used() -> set[str]:
    """The capabilities with a `used` event. For any other, an adoption of 0 says nothing about the hint."""
    use = real_events().filter(kind=Kind.USED, capability=OuterRef("slug"))
    # Asking for the first in time makes the planner use the index, where it would gamble on a scan.
    hints = Hint.objects.annotate(use=Subquery(use.order_by("at").values("capability")[:1]))
    return {slug for slug in hints.values_list("use", flat=True) if slug}
