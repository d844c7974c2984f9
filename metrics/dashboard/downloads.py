"""The dashboard's tables as CSV."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from io import StringIO
from operator import itemgetter
from typing import NamedTuple

from metrics.api.serializers import (
    LiftSerializer,
    ProposalOutcomesSerializer,
    TallySerializer,
    VariantMeasuresSerializer,
)
from metrics.measures.report import Report

Rows = Iterator[Sequence[object]]

TOTAL = "(all)"
_TALLY, _LIFT, _OUTCOMES = TallySerializer(), LiftSerializer(), ProposalOutcomesSerializer()
_VARIANT = VariantMeasuresSerializer()

# What a spreadsheet would turn into a formula, a number, a date or a truth value.
_NOT_TEXT = re.compile(
    r"\s*[-+=@.#$'\d\uff0b\uff0d\uff1d\uff20]|\s|\(\d|(true|false)$"
    r"|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\W?\d+$",
    re.IGNORECASE,
)


def _capability_rows(report: Report) -> Rows:
    days, no_lift = (report.period.first, report.period.last), [None] * len(_LIFT.fields)
    lift_names = (f"lift_{name}" for name in _LIFT.fields)
    yield "from", "to", "capability", "name", *_TALLY.fields, "ever_used", "verdict", *lift_names, "unmeasured_windows"
    for each in report.capabilities:
        tally, unmeasured = _TALLY.to_representation(each.tally).values(), each.tally.unmeasured_windows
        lift = _LIFT.to_representation(each.lift).values() if each.lift else no_lift
        yield *days, each.slug, each.name, *tally, each.ever_used, each.verdict.code, *lift, unmeasured
    if not report.capability:
        total = _TALLY.to_representation(report.total).values()
        yield *days, TOTAL, "All hints", *total, None, None, *no_lift, report.total.unmeasured_windows


def _wording_rows(report: Report) -> Rows:
    """The wordings of each running test, then of each finished one."""
    days, (*names, _) = (report.period.first, report.period.last), map(str, _VARIANT.fields)  # Without stopped_at.
    yield "from", "to", "capability", "variant", *names, "winner", "stopped_at", "started_at", "ended_at"
    for each in report.capabilities:
        winner = each.test.winner.name if each.test and each.test.winner else None
        finished = ((one.wordings, one.winner, one.started_at, one.ended_at) for one in each.finished_tests)
        for wordings, won, *times in ((each.wordings, winner, each.test_started_at, None), *finished):
            for wording in wordings:
                figures = itemgetter(*names)(_VARIANT.to_representation(wording))
                yield *days, each.slug, wording.name, *figures, wording.name == won, wording.stopped_at, *times


def _over_time_rows(report: Report) -> Rows:
    yield "from", "to", "capability", *_TALLY.fields, "unmeasured_windows"
    series = {each.slug: report.over_time(each.slug) for each in report.capabilities}
    for name, tallies in (series if report.capability else series | {TOTAL: report.totals_over_time}).items():
        for period, tally in tallies.items():
            yield period.first, period.last, name, *_TALLY.to_representation(tally).values(), tally.unmeasured_windows


def _held_back_rows(report: Report) -> Rows:
    yield "capability", "reason", "count"
    for each in report.capabilities:
        for reason, count in each.tally.held_back.most_common():
            yield each.slug, reason, count


def _trigger_rows(report: Report) -> Rows:
    yield "capability", "trigger", "hints_shown", "closed_showings", "adopted_showings", "annoyances"
    for score in report.triggers:
        adopted, closed = score.adoption
        yield score.capability, score.trigger, score.hints_shown, closed, adopted, score.annoyance.part


def _preference_rows(report: Report) -> Rows:
    yield "by", "name", *_OUTCOMES.fields
    if report.capability:
        return  # They belong to no hint.
    for grouping, rows in report.preferences.items():
        for row in rows:
            yield grouping, row.name, *_OUTCOMES.to_representation(row).values()
    if report.needs.proposed:
        yield "kind", "need", *_OUTCOMES.to_representation(report.needs).values()


class Download(NamedTuple):
    title: str
    rows: Callable[[Report], Rows]


DOWNLOADS = {
    "capabilities": Download(
        "By capability (lift_finding, lift_low and lift_high hold for one look only)", _capability_rows
    ),
    "wordings": Download("Wording tests", _wording_rows),
    "over-time": Download("Over time", _over_time_rows),
    "held-back": Download("Why hints were held back", _held_back_rows),
    "triggers": Download("By trigger", _trigger_rows),
    "preferences": Download("Preferences", _preference_rows),
}


def file_name(table: str, report: Report) -> str:
    parts = ["hintsite", table, report.capability, report.period.first, report.period.last]
    return f"{'-'.join(str(part) for part in parts if part)}.csv"


def as_csv(rows: Iterable[Sequence[object]]) -> bytes:
    """The rows as a CSV file, with a byte-order mark, without which Excel misreads accents."""
    text = StringIO()
    csv.writer(text).writerows([_guarded_cell(value) for value in row] for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _guarded_cell(value: object) -> object:
    """Put an apostrophe before text that a spreadsheet would read as a formula, a number or a date."""
    if not isinstance(value, str):
        return value
    # Where a semicolon or a tab separates cells, what follows one starts a cell too.
    guarded = re.sub(r"(?<=[;\t\n])(?=[\s\"]*[-+=@])", "'", value)
    return f"'{guarded}" if _NOT_TEXT.match(value) else guarded
