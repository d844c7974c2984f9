"""What each part of the dashboard's template needs."""

from typing import Any

from capabilities.models import Reason
from metrics.dashboard import charts
from metrics.dashboard.notes import edits_in
from metrics.dashboard.series import as_rows, series_of
from metrics.dashboard.summary import TOLERABLE_ANNOYANCE, surely_annoys, tiles_of, verdict_on
from metrics.measures.lift import MIN_GROUP
from metrics.measures.rates import MEASURES
from metrics.measures.report import Report

MAX_TRIGGERS = 50

Context = dict[str, Any]


def sections_of(report: Report) -> Context:
    return (
        {"report": report} | _summary(report) | _lift(report) | _over_time(report) | _flow(report) | _triggers(report)
    )


def _summary(report: Report) -> Context:
    return {
        "tiles": tiles_of(report),
        "verdicts": [(each, verdict_on(each)) for each in report.capabilities],
        "tolerable_annoyance": f"{TOLERABLE_ANNOYANCE:.0%}",
        "repeating": [each for each in report.capabilities if each.tally.repeats],
        "never_used": [each for each in report.capabilities if each.tally.hints_shown and not each.ever_used],
        "past_retention": report.past_retention,
        "previous_past_retention": report.previous.past_retention,
    }


def _lift(report: Report) -> Context:
    tested = [each for each in report.capabilities if each.lift]
    estimated = [each for each in tested if each.ever_used and each.lift and each.lift.estimate]
    return {"tested": tested, "lift_chart": estimated and charts.lift(estimated), "min_group": MIN_GROUP}


def _over_time(report: Report) -> Context:
    series, edits = series_of(report), edits_in(report.period, report.capability)
    trends = [
        {"measure": each, "chart": charts.over_time(report, each, series, edits), "rows": as_rows(series, each)}
        for each in MEASURES
    ]
    return {"series": series, "edits": edits, "trends": trends}


def _flow(report: Report) -> Context:
    labels = dict(Reason.choices)
    reasons = [(labels.get(reason, reason), count) for reason, count in report.total.held_back.most_common()]
    return {"funnel_chart": charts.funnel(report.total), "reasons": reasons, "reasons_chart": charts.held_back(reasons)}


def _triggers(report: Report) -> Context:
    busiest = report.triggers[:MAX_TRIGGERS]
    scorecard = [
        (each, [(score, surely_annoys(score.annoyance)) for score in busiest if score.capability == each.slug])
        for each in report.capabilities
    ]
    return {"scorecard": scorecard, "triggers_left_out": len(report.triggers) - len(busiest)}
