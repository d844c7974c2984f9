"""Random events, counted by the database and again by hand from the definitions."""

from datetime import date, timedelta
from random import Random

import pytest
from django.utils import timezone

from metrics.counting.periods import Period
from metrics.measures.report import Report
from tests.support.planting import plant, start_sending_used

CAPABILITIES = ["trip_planner", "bill_split"]
DAYS_SINCE_FIRST_USE = {"trip_planner": 200, "bill_split": 15.5}


def random_event(random):
    kind = random.choices(["shown", "held_back", "cooldown_cleared"], [6, 3, 1])[0]
    fields = {"kind": kind, "capability": random.choice(CAPABILITIES), "days_ago": random.randrange(400) / 4}
    if kind == "shown":
        marks = {name: timezone.now() for name in ("adopted_at", "annoyed_at") if random.random() < 0.3}
        fields |= marks | {"undelivered": random.random() < 0.1, "cooldown_days": random.choice([0, 0.5, 3, 20])}
    else:
        relevant = kind == "held_back" and random.random() < 0.5
        reason = "cooldown" if kind == "held_back" else ""
        fields |= {"reason": reason, "relevant": relevant, "counts_message": relevant, "cooldown_days": None}
    return plant(f"user-{random.randrange(6)}", **fields)


def is_repeat(showing, events):
    pair = [e for e in events if (e.user_id, e.capability) == (showing.user_id, showing.capability)]
    for earlier in reversed(pair[: pair.index(showing)]):
        if earlier.kind == "cooldown_cleared":
            return False
        if earlier.kind == "shown" and not earlier.undelivered:
            return showing.at - earlier.at < timedelta(days=showing.cooldown_days)
    return False


def by_hand(events, period):
    inside = [e for e in events if period.first <= timezone.localdate(e.at) <= period.last]
    shown = [e for e in inside if e.kind == "shown" and not e.undelivered]
    ages = {e: (timezone.now() - e.at) / timedelta(days=1) for e in shown}
    closed = [e for e in shown if 0 <= ages[e] - 7 <= DAYS_SINCE_FIRST_USE[e.capability]]
    return [
        (len(shown), sum(e.relevant for e in inside)),
        (
            len({(e.user_id, e.capability) for e in closed if e.adopted_at}),
            len({(e.user_id, e.capability) for e in closed}),
        ),
        (sum(is_repeat(e, events) for e in shown), len(shown)),
        (sum(bool(e.annoyed_at) for e in shown), len(shown)),
    ]


@pytest.mark.usefixtures("either_way")
@pytest.mark.parametrize(("days", "zone"), [(1, "UTC"), (30, "Pacific/Auckland"), (80, "America/New_York")])
def test_the_totals_and_every_point_of_the_charts_follow_the_definitions(db, clock, settings, days, zone):
    settings.TIME_ZONE, random = zone, Random(days)
    for slug, days_ago in DAYS_SINCE_FIRST_USE.items():
        start_sending_used(slug, days_ago=days_ago)
    events = sorted((random_event(random) for _ in range(400)), key=lambda event: (event.at, event.pk))
    report = Report(Period.ending(date(2026, 1, 5), days=days), timezone.now(), sliced=True)
    assert sum(period.days for period in report.totals_over_time) == days
    for period, tally in [(report.period, report.total), *report.totals_over_time.items()]:
        assert [tally.shown_rate, tally.adoption_rate, tally.repeat_rate, tally.annoyance_rate] == by_hand(
            events, period
        )
