"""The counts that verdicts rest on. They have a fixed start, whatever days are in view."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from datetime import date, timedelta

from django.db.models import Max, Min
from django.utils.timezone import localdate

from capabilities.models import Hint, HintEvent, wording_digest
from metrics.counting import recent, rollups
from metrics.counting.counts import LIFT, OF_TEXTS, Counts, Of
from metrics.counting.events import count_events, delivered_showings, room_to_aggregate
from metrics.counting.periods import DAY, Period
from metrics.counting.windows import Windows


def lifetime_counts(
    hints: Iterable[Hint], windows: Windows, reruns: Mapping[str, date], *, max_age: timedelta = recent.MAX_AGE
) -> dict[str, Counts]:
    """For each hint: all its showings by text and by cohort, and its control trial since its present texts began.

    Held-out users see no text, so that trial starts on the day after a text that is now gone was last shown.
    `reruns` has, for a hint whose test repeats an earlier one, the day after which its cohorts count.
    """
    present = {hint.slug: set(hint.texts) for hint in hints}
    parts = recent.reused_if_huge(
        "lifetime", windows.now, lambda: _count_parts(present, reruns, windows), max_age=max_age
    )
    counts: defaultdict[str, Counts] = defaultdict(Counts)
    has_ended: set[str] = set()
    for period in sorted(parts, reverse=True):
        for slug, what, digest in parts[period]:
            if what == Of.TEXT_SHOWN and digest not in present.get(slug, ()):
                has_ended.add(slug)
        for key, amount in parts[period].items():
            slug, what, _ = key
            is_earlier_test = what.startswith("cohort_") and period.last <= reruns.get(slug, date.min)
            if not (is_earlier_test or (what in LIFT and slug in has_ended)):
                counts[slug][key] += amount
    return counts


def _count_parts(present: dict[str, set[str]], reruns: Mapping[str, date], windows: Windows) -> dict[Period, Counts]:
    """All events, in periods so cut that the last day of each hint's former texts, or earlier test, ends one."""
    oldest, newest = HintEvent.objects.aggregate(Min("at"), Max("at")).values()
    if not oldest:
        return {}
    whole, parts = Period(localdate(oldest), localdate(newest)), {}
    with room_to_aggregate():
        if rollups.is_busy(whole):
            parts = rollups.counts_by_day(whole, windows)
        else:
            pieces = _cut_at_edits(whole, present, reruns.values())
            for start in range(0, len(pieces), rollups.DAYS_AT_ONCE):
                parts |= count_events(pieces[start : start + rollups.DAYS_AT_ONCE], windows)
    return {
        period: Counts({key: amount for key, amount in counts.items() if key[1] in LIFT or key[1] in OF_TEXTS})
        for period, counts in parts.items()
    }


def _cut_at_edits(whole: Period, present: dict[str, set[str]], also: Iterable[date]) -> list[Period]:
    texts = delivered_showings().values_list("capability", "wording", "text")
    ends = {
        slug: localdate(last)
        for slug, wording, text, last in texts.annotate(last=Max("at")).order_by("last")
        if (wording or wording_digest(text)) not in present.get(slug, ())
    }
    lasts = sorted({*ends.values(), *(day for day in also if whole.first <= day < whole.last), whole.last})
    return list(map(Period, [whole.first, *(last + DAY for last in lasts)], lasts))
