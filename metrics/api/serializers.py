"""A report as JSON. The CSV files use the same names."""

from typing import Any

from django.conf import settings

from metrics.counting.proposals import Outcomes
from metrics.measures.lift import Lift
from metrics.measures.rates import MEASURES, Tally
from metrics.measures.report import Capability, Report

COUNTS = ("relevant_messages", "hints_shown", "closed_pairs", "adopted_pairs", "open_windows", "repeats", "annoyances")
OUTCOMES = ("proposed", "accepted", "edited", "declined", "ignored", "waiting")


def report_json(report: Report) -> dict[str, Any]:
    return {
        "from": report.period.first.isoformat(),
        "to": report.period.last.isoformat(),
        "time_zone": settings.TIME_ZONE,
        "past_retention": report.period.outlasts_retention(report.now),
        "total": _block(report.total),
        "capabilities": {each.slug: _capability(each) for each in report.capabilities},
        "preferences": {
            f"by_{grouping}": {row.name: outcomes_json(row) for row in rows}
            for grouping, rows in report.preferences.items()
        },
    }


def tally_json(tally: Tally) -> dict[str, int | float | None]:
    counts = {name: getattr(tally, name) for name in COUNTS}
    return counts | {measure.name: measure.of(tally).value for measure in MEASURES}


def lift_json(lift: Lift) -> dict[str, Any]:
    difference, low, high = lift.estimate or (None, None, None)
    return {
        "finding": lift.finding.value,
        "difference": difference,
        "low": low,
        "high": high,
        "hinted_users": lift.hinted.whole,
        "hinted_adopters": lift.hinted.part,
        "held_out_users": lift.held_out.whole,
        "held_out_adopters": lift.held_out.part,
    }


def outcomes_json(outcomes: Outcomes) -> dict[str, int]:
    return {name: getattr(outcomes, name) for name in OUTCOMES}


def _block(tally: Tally) -> dict[str, Any]:
    return {**tally_json(tally), "held_back": dict(tally.held_back.most_common())}


def _capability(capability: Capability) -> dict[str, Any]:
    lift = lift_json(capability.lift) if capability.lift else None
    return _block(capability.tally) | {"ever_used": capability.ever_used, "lift": lift}
