"""What the figures ask of staff, for their home page."""

from collections.abc import Iterator
from datetime import datetime
from functools import partial
from typing import Literal, NamedTuple

from django.template.defaultfilters import pluralize
from django.urls import reverse

from metrics.api.query import DEFAULT_DAYS
from metrics.counting.periods import Period
from metrics.measures.capability import Capability
from metrics.measures.rates import percent
from metrics.measures.report import Report
from metrics.measures.verdicts import ANNOYS, BACKFIRES


class Finding(NamedTuple):
    """Something about one hint that staff should look at."""

    slug: str
    name: str
    kind: Literal["repeats", "backfires", "annoys", "lopsided", "test_finished", "never_used"]
    sentence: str  # It names the hint.
    url: str


def findings(now: datetime) -> list[Finding]:
    """What the dashboard says of each enabled hint that calls for a decision. A repeat counts for any hint."""
    report = Report(Period.until(now, days=DEFAULT_DAYS), now, pairs=False)
    return [finding for each in report.capabilities for finding in _findings_of(each)]


def _findings_of(each: Capability) -> Iterator[Finding]:
    url = f"{reverse('metrics')}?capability={each.slug}"
    finding = partial(Finding, each.slug, each.name, url=url)
    if repeats := each.tally.repeats:
        yield finding("repeats", f"{each.name} was shown {repeats:,} time{pluralize(repeats)} within its cooldown.")
    if each.deleted or not each.hint.enabled:
        return
    if each.verdict == BACKFIRES:
        yield finding("backfires", f"{each.name} backfires: users who see it use the feature less than the others.")
    if each.verdict == ANNOYS and not each.hint.is_stopped:
        rate = percent(each.annoyance)
        yield finding("annoys", f"{each.name} annoys: {rate} of its showings drew a complaint or an opt-out.")
    if each.lopsided:
        what = "lift" if each.lopsided_control_groups else "wording test"
        yield finding("lopsided", f"The users of {each.name} are split unevenly, so its {what} cannot be trusted.")
    if (test := each.test) and test.is_settled and test.leader and not test.is_lopsided:
        outcome = "has won" if test.winner else "is adopted most, but annoys more"
        sentence = f"The wording test of {each.name} has finished: “{test.leader.name}” {outcome}."
        yield finding("test_finished", sentence, url=f"{url}#wordings")
    if each.awaits_used:
        yield finding("never_used", f"The chat server has never sent “used” for {each.name}.")
