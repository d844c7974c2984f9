"""The dashboard's tables as CSV."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from io import StringIO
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


def _capabilities(report: Report) -> Rows:
    days, no_lift = (report.period.first, report.period.last), [None] * len(_LIFT.fields)
    yield (
        *("from", "to", "capability", "name", *_TALLY.fields, "ever_used"),
        *(f"lift_{name}" for name in _LIFT.fields),
        *("unmeasured_windows", "verdict"),
    )
    for each in report.capabilities:
        tally = _TALLY.to_representation(each.tally).values()
        lift = _LIFT.to_representation(each.lift).values() if each.lift else no_lift
        yield (
            *days,
            each.slug,
            each.name,
            *tally,
            each.ever_used,
            *lift,
            each.tally.unmeasured_windows,
            each.verdict.code,
        )
    if not report.capability:
        total = _TALLY.to_representation(report.total).values()
        yield *days, TOTAL, "All hints", *total, None, *no_lift, report.total.unmeasured_windows, None


def _wordings(report: Report) -> Rows:
    yield "from", "to", "capability", "variant", *_VARIANT.fields, "winner"
    for each in report.capabilities:
        for wording in each.wordings:
            figures, won = _VARIANT.to_representation(wording).values(), each.test and each.test.winner is wording
            yield report.period.first, report.period.last, each.slug, wording.name, *figures, won


def _over_time(report: Report) -> Rows:
    yield "from", "to", "capability", *_TALLY.fields, "unmeasured_windows"
    series = {each.slug: report.over_time(each.slug) for each in report.capabilities}
    for name, tallies in (series if report.capability else series | {TOTAL: report.totals_over_time}).items():
        for period, tally in tallies.items():
            yield period.first, period.last, name, *_TALLY.to_representation(tally).values(), tally.unmeasured_windows


def _held_back(report: Report) -> Rows:
    yield "capability", "reason", "count"
    for each in report.capabilities:
        for reason, count in each.tally.held_back.most_common():
            yield each.slug, reason, count


def _triggers(report: Report) -> Rows:
    yield "capability", "trigger", "hints_shown", "closed_showings", "adopted_showings", "annoyances"
    for score in report.triggers:
        adopted, closed = score.adoption
        yield score.capability, score.trigger, score.hints_shown, closed, adopted, score.annoyance.part


def _preferences(report: Report) -> Rows:
    yield "by", "name", *_OUTCOMES.fields
    if report.capability:
        return  # They belong to no hint.
    for grouping, rows in report.preferences.items():
        for row in rows:
            yield grouping, row.name, *_OUTCOMES.to_representation(row).values()


class Download(NamedTuple):
    title: str
    rows: Callable[[Report], Rows]


DOWNLOADS = {
    "capabilities": Download("By capability, with lift", _capabilities),
    "wordings": Download("Wording tests", _wordings),
    "over-time": Download("Over time", _over_time),
    "held-back": Download("Why hints were held back", _held_back),
    "triggers": Download("By trigger", _triggers),
    "preferences": Download("Preferences", _preferences),
}


def file_name(table: str, report: Report) -> str:
    parts = ["hintsite", table, report.capability, report.period.first, report.period.last]
    return f"{'-'.join(str(part) for part in parts if part)}.csv"


def as_csv(rows: Iterable[Sequence[object]]) -> bytes:
    """With a byte-order mark, without which Excel misreads accents."""
    text = StringIO()
    csv.writer(text).writerows([_cell(value) for value in row] for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _cell(value: object) -> object:
    if not isinstance(value, str):
        return value
    # Where a semicolon or a tab separates cells, what follows one starts a cell too.
    guarded = re.sub(r"(?<=[;\t\n])(?=[\s\"]*[-+=@])", "'", value)
    return f"'{guarded}" if _NOT_TEXT.match(value) else guarded
