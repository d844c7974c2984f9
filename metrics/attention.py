"""What the figures ask of staff, for their home page."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime
from typing import Literal, NamedTuple

from django.urls import reverse
from django.utils import timezone

from metrics.api.query import DEFAULT_DAYS
from metrics.counting.periods import Period
from metrics.dashboard.notes import whole_test
from metrics.measures.capability import Capability
from metrics.measures.rates import percent
from metrics.measures.report import Report
from metrics.measures.verdicts import ANNOYS


class Finding(NamedTuple):
    slug: str
    name: str
    kind: Literal["annoys", "test_finished", "never_used"]
    sentence: str  # It names the hint.
    url: str


def findings(now: datetime) -> list[Finding]:
    """About the hints that are turned on."""
    report = Report(Period.ending(timezone.localdate(now), days=DEFAULT_DAYS), now, pairs=False)
    live = [each for each in report.capabilities if each.hint.enabled and not each.deleted]
    return [finding for each in live for finding in (*_troubles(each), *_finished_test(each, report))]


def _troubles(each: Capability) -> Iterator[Finding]:
    if each.verdict == ANNOYS:
        rate = percent(each.tally.annoyance_rate)
        sentence = f"{each.name} annoys: {rate} of its showings drew a complaint or an opt-out."
        yield Finding(each.slug, each.name, "annoys", sentence, _url(each))
    if each.awaits_used:
        sentence = f"The chat server has never sent “used” for {each.name}, so its adoption cannot be measured."
        yield Finding(each.slug, each.name, "never_used", sentence, _url(each))


def _finished_test(each: Capability, report: Report) -> Iterator[Finding]:
    if not each.test:
        return
    # A slow test may need more days than the dashboard opens with.
    period = whole_test(each.hint, report.period)
    test = (
        each.test
        if period == report.period
        else replace(report, period=period, capability=each.slug).capabilities[0].test
    )
    if test and test.is_settled and test.leader:
        outcome = "has won" if test.winner else "is adopted most, but annoys more"
        sentence = f"The wording test of {each.name} has finished: “{test.leader.name}” {outcome}."
        yield Finding(each.slug, each.name, "test_finished", sentence, f"{_url(each)}&from={period.first}#wordings")


def _url(each: Capability) -> str:
    return f"{reverse('metrics')}?capability={each.slug}"
