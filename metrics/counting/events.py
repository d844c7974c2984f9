"""The queries that turn hint events into counts."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta
from typing import Any

from django.db import connection, transaction
from django.db.models import Case, Count, Max, Q, QuerySet, TextField, Value, When

from capabilities.models import HintEvent, Kind, wording_digest
from metrics.counting.counts import Cohort, Counts, Of
from metrics.counting.periods import Period
from metrics.counting.repeats import find_repeats
from metrics.counting.windows import Window, Windows

Row = dict[str, Any]
Amounts = Iterator[tuple[Of, str, int]]

_ARMS = {
    Kind.SHOWN: (Of.ALL_HINTED, Of.HINTED, Of.HINTED_ADOPTERS),
    Kind.HELD_OUT: (Of.ALL_HELD_OUT, Of.HELD_OUT, Of.HELD_OUT_ADOPTERS),
}


def real_events() -> QuerySet[HintEvent]:
    """Hint events, without the playground's."""
    return HintEvent.objects.filter(playground=False)


@contextmanager
def room_to_aggregate() -> Iterator[None]:
    """Give PostgreSQL more memory and turn off its JIT, for the length of the block.

    By default PostgreSQL would sort on disk, and spend longer compiling these queries than it saves.
    """
    if connection.vendor != "postgresql":
        yield  # On SQLite a transaction would take the one write lock.
        return
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SELECT set_config('work_mem', '64MB', true), set_config('jit', 'off', true)")
        yield


def rows_by_period(periods: Sequence[Period], rows: QuerySet[Any, Any]) -> list[tuple[Period, Row]]:
    """Run a query for each period, as one UNION, and return each row with its period.

    Grouping by date instead makes the planner expect a group for every event.
    """
    if not periods:
        return []
    first, *others = (rows.filter(each.holds("at")).annotate(index=Value(i)) for i, each in enumerate(periods))
    return [(periods[row.pop("index")], row) for row in (first.union(*others, all=True) if others else first)]


def count_events(periods: Sequence[Period], windows: Windows) -> dict[Period, Counts]:
    """Count everything that the metrics need, for each period. The periods must follow one another with no gap."""
    span, counts = Period.around(periods), count_users(periods, windows)
    decisions = rows_by_period(periods, _decision_groups(windows.state(span)))
    texts = rows_by_period(periods, _text_groups(windows.state(span)))
    for rows, amounts_in in ((decisions, _decision_amounts), (texts, _text_amounts)):
        for period, row in rows:
            for what, detail, amount in amounts_in(row):
                if amount:
                    counts[period][row["capability"], what, detail] += amount
    longest_cooldown = timedelta(days=max((row["cooldown"] or 0 for _, row in decisions), default=0))
    for capability, at in find_repeats(real_events(), span, longest_cooldown):
        counts[next(period for period in periods if at < period.end)][capability, Of.REPEATS, ""] += 1
    return counts


def count_users(periods: Sequence[Period], windows: Windows) -> dict[Period, Counts]:
    """For each period and hint, count the distinct users whose adoption window has closed, and the adopters."""
    if not periods:
        return {}
    showings = delivered_showings().filter(windows.closed, windows.measurable(Period.around(periods)))
    users = showings.values("capability").annotate(
        users=Count("user", distinct=True), adopters=Count("user", distinct=True, filter=Q(adopted_at__isnull=False))
    )
    counts = {period: Counts() for period in periods}
    for period, row in rows_by_period(periods, users):
        counts[period][row["capability"], Of.CLOSED_PAIRS, ""] = row["users"]
        counts[period][row["capability"], Of.ADOPTED_PAIRS, ""] = row["adopters"]
    return counts


def count_annoyed_users(capability: str, text: str) -> tuple[int, int]:
    """How many users a text has annoyed, and how many have seen it. This reads all its showings."""
    of_text = Q(wording=wording_digest(text)) | Q(text=text)
    annoyed, seen = Count("user", distinct=True, filter=Q(annoyed_at__isnull=False)), Count("user", distinct=True)
    found = delivered_showings().filter(of_text, capability=capability).aggregate(annoyed=annoyed, seen=seen)
    return found["annoyed"], found["seen"]


def delivered_showings() -> QuerySet[HintEvent]:
    """The hints that reached a real user."""
    return real_events().filter(kind=Kind.SHOWN, undelivered=False)


_OUTCOMES = {"events": Count("*"), "adopted": Count("adopted_at"), "annoyed": Count("annoyed_at")}


def _decision_groups(window: Case) -> QuerySet[Any, Any]:
    """Decisions about hints, grouped by all that the counts tell apart, with each group's totals."""
    groups = (
        real_events()
        .filter(kind__in=[*_ARMS, Kind.HELD_BACK])
        .values(
            *("capability", "kind", "relevant", "counts_message", "undelivered"),
            detail=Case(When(kind=Kind.SHOWN, then="trigger"), default="reason", output_field=TextField()),
            share=Case(When(first_exposure=True, then="holdout_percent")),
            window=window,
        )
    )
    counted: QuerySet[Any, Any] = groups.annotate(**_OUTCOMES, cooldown=Max("cooldown_days"))
    return counted


def _decision_amounts(row: Row) -> Amounts:
    """What one row of `_decision_groups` adds to the counts."""
    events, detail, measured = row["events"], row["detail"], row["window"] == Window.MEASURED
    yield Of.RELEVANT, "", events * row["relevant"]
    yield Of.DISTINCT, "", events * row["counts_message"]
    if row["kind"] != Kind.SHOWN:
        yield Of.HELD_BACK, detail, events
    elif not row["undelivered"]:
        yield Of.SHOWN, detail, events
        yield Of.CLOSED, detail, events * measured
        yield Of.UNMEASURED, detail, events * (row["window"] == Window.UNMEASURED)
        yield Of.ADOPTED, detail, row["adopted"] * measured
        yield Of.ANNOYED, detail, row["annoyed"]
    # Lift takes first exposures only, as adopters stop being hinted, and undelivered ones, as no hold-out drops out.
    if row["share"] and row["kind"] in _ARMS:
        everyone, users, adopters = _ARMS[row["kind"]]
        yield everyone, str(row["share"]), events
        yield users, str(row["share"]), events * measured
        yield adopters, str(row["share"]), row["adopted"] * measured


def _text_groups(window: Case) -> QuerySet[Any, Any]:
    """Showings, grouped by their text and cohort, with each group's totals."""
    groups = delivered_showings().values("capability", "text", *Cohort._fields, "first_exposure", window=window)
    counted: QuerySet[Any, Any] = groups.annotate(**_OUTCOMES)
    return counted


def _text_amounts(row: Row) -> Amounts:
    """What one row of `_text_groups` adds to the counts."""
    digest = row["wording"] or wording_digest(row["text"])
    yield Of.TEXT_SHOWN, digest, row["events"]
    yield Of.TEXT_ANNOYED, digest, row["annoyed"]
    yield Of.TEXT_USERS, digest, row["events"] * row["first_exposure"]
    if row["lineup"]:
        yield from _cohort_amounts(row)


def _cohort_amounts(row: Row) -> Amounts:
    cohort, events = str(Cohort(row["lineup"], row["wording"], row["variant"])), row["events"]
    yield Of.COHORT_SHOWN, cohort, events
    yield Of.COHORT_ANNOYED, cohort, row["annoyed"]
    if row["first_exposure"]:
        measured = row["window"] == Window.MEASURED
        yield Of.COHORT_USERS, cohort, events
        yield Of.COHORT_OPEN, cohort, events * (row["window"] == Window.OPEN)
        yield Of.COHORT_CLOSED, cohort, events * measured
        yield Of.COHORT_ADOPTERS, cohort, row["adopted"] * measured
