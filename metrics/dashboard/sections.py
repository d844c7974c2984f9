"""What each part of the dashboard's template needs."""

from typing import Any

from capabilities.models import ADOPTION_WINDOW, Reason
from metrics.counting import recent
from metrics.dashboard import charts
from metrics.dashboard.notes import edits_in
from metrics.dashboard.series import as_rows, series_of
from metrics.dashboard.tiles import tiles_of
from metrics.measures.intervals import MIN_GROUP
from metrics.measures.rates import MEASURES
from metrics.measures.report import Report
from metrics.measures.verdicts import TOLERABLE_ANNOYANCE, surely_annoys
from metrics.measures.wordings import LEAST_LEAD, SUPPOSED_LEAD

MAX_TRIGGERS = 50

Context = dict[str, Any]


def sections_of(report: Report) -> Context:
    """The template context for every section of the dashboard."""
    parts = (_summary_context, _wordings_context, _lift_context, _over_time_context, _funnel_context, _triggers_context)
    return {"report": report} | {name: value for part in parts for name, value in part(report).items()}


def _summary_context(report: Report) -> Context:
    return {
        "tiles": tiles_of(report),
        "chosen": report.capabilities[0] if report.capability else None,
        "tolerable_annoyance": f"{TOLERABLE_ANNOYANCE:.0%}",
        "repeating": [each for each in report.capabilities if each.tally.repeats],
        "never_used": [each for each in report.capabilities if each.awaits_used],
        "all_open": report.period.start > report.now - ADOPTION_WINDOW,
        "minutes_old": recent.is_huge() and recent.MAX_AGE.seconds // 60,
        "past_retention": report.past_retention,
        "previous_past_retention": report.previous.past_retention,
    }


def _wordings_context(report: Report) -> Context:
    finished = [(each, test) for each in report.capabilities for test in each.finished_tests]
    return {
        "testing": [each for each in report.capabilities if each.test],
        "finished_tests": sorted(finished, key=lambda pair: pair[1].ended_at, reverse=True),
        "least_lead": LEAST_LEAD,
        "supposed_lead": SUPPOSED_LEAD,
    }


def _lift_context(report: Report) -> Context:
    tested = [each for each in report.capabilities if each.lift]
    estimated = [each for each in tested if each.lift and each.lift.anytime]
    return {"tested": tested, "lift_chart": estimated and charts.lift(estimated), "min_group": MIN_GROUP}


def _over_time_context(report: Report) -> Context:
    series, edits = series_of(report), edits_in(report.period, report.capability)
    trends = [
        {"measure": each, "chart": charts.over_time(report, each, series, edits), "rows": as_rows(series, each)}
        for each in MEASURES
    ]
    return {"series": series, "edits": edits, "trends": trends}


def _funnel_context(report: Report) -> Context:
    labels = dict(Reason.choices)
    reasons = [(labels.get(reason, reason), count) for reason, count in report.total.held_back.most_common()]
    return {"funnel_chart": charts.funnel(report.total), "reasons": reasons, "reasons_chart": charts.held_back(reasons)}


def _triggers_context(report: Report) -> Context:
    busiest = report.triggers[:MAX_TRIGGERS]
    scorecard = [
        (each, [(score, surely_annoys(score.annoyance)) for score in busiest if score.capability == each.slug])
        for each in report.capabilities
    ]
    return {"scorecard": scorecard, "triggers_left_out": len(report.triggers) - len(busiest)}
