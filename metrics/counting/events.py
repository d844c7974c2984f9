"""The queries that turn hint events into counts, and the one form in which those are added up and stored."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime, timedelta
from enum import StrEnum, auto
from typing import Any

from django.db import connection, transaction
from django.db.models import Case, Count, Max, Q, QuerySet, TextField, Value, When

from capabilities.models import ADOPTION_WINDOW, HintEvent, Kind
from metrics.counting.periods import Period
from metrics.counting.repeats import find_repeats


class Of(StrEnum):
    RELEVANT = auto()
    DISTINCT = auto()  # A message that is relevant to several hints counts here for the first alone.
    REPEATS = auto()
    # By reason
    HELD_BACK = auto()
    # Delivered showings, by trigger. An adoption counts once its window has closed.
    SHOWN = auto()
    CLOSED = auto()
    ADOPTED = auto()
    ANNOYED = auto()
    # First exposures whose windows have closed, by holdout share
    HINTED = auto()
    HINTED_ADOPTERS = auto()
    HELD_OUT = auto()
    HELD_OUT_ADOPTERS = auto()
    # Users. One user can be in several periods, so these two cannot be added up.
    CLOSED_PAIRS = auto()
    ADOPTED_PAIRS = auto()


PAIRS = (Of.CLOSED_PAIRS, Of.ADOPTED_PAIRS)

# By capability, what was counted, and the reason, trigger or share where it has one.
Counts = Counter[tuple[str, str, str]]


Row = dict[str, Any]

_ARMS = {Kind.SHOWN: (Of.HINTED, Of.HINTED_ADOPTERS), Kind.HELD_OUT: (Of.HELD_OUT, Of.HELD_OUT_ADOPTERS)}


def real_events() -> QuerySet[HintEvent]:
    return HintEvent.objects.filter(playground=False)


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


def in_each(periods: Sequence[Period], rows: QuerySet[Any, Any]) -> list[tuple[Period, Row]]:
    """One branch for each period. Grouping by date instead makes the planner expect a group for every event."""
    if not periods:
        return []
    first, *others = (rows.filter(each.holds("at")).annotate(index=Value(i)) for i, each in enumerate(periods))
    return [(periods[row.pop("index")], row) for row in (first.union(*others, all=True) if others else first)]


def count_events(periods: Sequence[Period], now: datetime) -> dict[Period, Counts]:
    """The periods follow one another with no gap."""
    counts = count_users(periods, now)
    decisions = in_each(periods, _decisions(now))
    for period, row in decisions:
        for what, detail, amount in _counted(row):
            if amount:
                counts[period][row["capability"], what, detail] += amount
    longest_cooldown = timedelta(days=max((row["cooldown"] or 0 for _, row in decisions), default=0))
    for capability, at in find_repeats(real_events(), Period(periods[0].first, periods[-1].last), longest_cooldown):
        counts[next(period for period in periods if at < period.end)][capability, Of.REPEATS, ""] += 1
    return counts


def count_users(periods: Sequence[Period], now: datetime) -> dict[Period, Counts]:
    showings = real_events().filter(window_closed(now), kind=Kind.SHOWN, undelivered=False)
    users = showings.values("capability").annotate(
        users=Count("user", distinct=True), adopters=Count("user", distinct=True, filter=Q(adopted_at__isnull=False))
    )
    counts = {period: Counts() for period in periods}
    for period, row in in_each(periods, users):
        counts[period][row["capability"], Of.CLOSED_PAIRS, ""] = row["users"]
        counts[period][row["capability"], Of.ADOPTED_PAIRS, ""] = row["adopters"]
    return counts


def _decisions(now: datetime) -> QuerySet[Any, Any]:
    groups = (
        real_events()
        .filter(kind__in=[*_ARMS, Kind.HELD_BACK])
        .values(
            *("capability", "kind", "relevant", "counts_message", "undelivered"),
            detail=Case(When(kind=Kind.SHOWN, then="trigger"), default="reason", output_field=TextField()),
            share=Case(When(first_exposure=True, then="holdout_percent")),
        )
    )
    counted: QuerySet[Any, Any] = groups.annotate(
        events=Count("*"),
        closed=Count("at", filter=window_closed(now)),
        adopted=Count("adopted_at", filter=window_closed(now)),
        annoyed=Count("annoyed_at"),
        cooldown=Max("cooldown_days"),
    )
    return counted


def _counted(row: Row) -> Iterator[tuple[Of, str, int]]:
    events, detail = row["events"], row["detail"]
    yield Of.RELEVANT, "", events * row["relevant"]
    yield Of.DISTINCT, "", events * row["counts_message"]
    if row["kind"] != Kind.SHOWN:
        yield Of.HELD_BACK, detail, events
    elif not row["undelivered"]:
        yield Of.SHOWN, detail, events
        yield Of.CLOSED, detail, row["closed"]
        yield Of.ADOPTED, detail, row["adopted"]
        yield Of.ANNOYED, detail, row["annoyed"]
    # Lift takes first exposures only, as adopters stop being hinted, and undelivered ones, as no hold-out drops out.
    if row["share"] and row["kind"] in _ARMS:
        users, adopters = _ARMS[row["kind"]]
        yield users, str(row["share"]), row["closed"]
        yield adopters, str(row["share"]), row["adopted"]
