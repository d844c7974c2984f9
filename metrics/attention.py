"""What the figures ask of staff, for their home page."""

from collections.abc import Iterator
from datetime import datetime
from typing import Literal, NamedTuple

from django.urls import reverse
from django.utils import timezone

from metrics.api.query import DEFAULT_DAYS
from metrics.counting.periods import Period
from metrics.dashboard.summary import surely_annoys
from metrics.measures.rates import percent
from metrics.measures.report import Capability, Report


class Finding(NamedTuple):
    slug: str
    name: str
    kind: Literal["annoys", "test_finished", "never_used"]
    sentence: str  # It names the hint.
    url: str


def findings(now: datetime) -> list[Finding]:
    """About the hints that are turned on."""
    report = Report(Period.ending(timezone.localdate(now), days=DEFAULT_DAYS), now)
    return [finding for each in report.capabilities if each.hint and each.hint.enabled for finding in _about(each)]


def _about(each: Capability) -> Iterator[Finding]:
    url = f"{reverse('metrics')}?capability={each.slug}"
    if surely_annoys(rate := each.tally.annoyance_rate):
        sentence = f"{each.name} annoys: {percent(rate)} of its showings drew a complaint or an opt-out."
        yield Finding(each.slug, each.name, "annoys", sentence, url)
    if each.tally.hints_shown and not each.ever_used:
        sentence = f"The chat server has never sent “used” for {each.name}, so its adoption cannot be measured."
        yield Finding(each.slug, each.name, "never_used", sentence, url)
