"""What a hint adds: adoption among hinted users, less adoption in its control group."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import NamedTuple, Self

from django.db.models import Count

from capabilities.models import Kind
from metrics.counting import Events, window_closed
from metrics.intervals import Estimate, difference, weighted
from metrics.periods import Period
from metrics.tallies import Rate

MIN_GROUP = 30
NOBODY = Rate(0, 0)


class Finding(StrEnum):
    NOT_ENOUGH_DATA = "not_enough_data"
    NO_CLEAR_EFFECT = "no_clear_effect"
    RAISES_ADOPTION = "raises_adoption"
    LOWERS_ADOPTION = "lowers_adoption"

    @property
    def label(self) -> str:
        return self.replace("_", " ").capitalize()


class Trial(NamedTuple):
    """The users who first met a hint while one holdout share was in force."""

    hinted: Rate
    held_out: Rate

    @property
    def weight(self) -> float:
        """Mantel and Haenszel's: the more a trial can tell about the difference, the more it counts."""
        return self.hinted.whole * self.held_out.whole / (self.hinted.whole + self.held_out.whole)


@dataclass(frozen=True)
class Lift:
    hinted: Rate
    held_out: Rate
    estimate: Estimate | None = None
    weighted: bool = False

    @classmethod
    def of(cls, trials: Iterable[Trial]) -> Self:
        """Trials are compared one by one. Pooled, a season with a larger share would pass for an effect."""
        everyone = list(trials)
        trials = [trial for trial in everyone if trial.hinted.whole and trial.held_out.whole]
        hinted, held_out = _groups(trials or everyone)
        if not trials or min(_pooled(hinted).whole, _pooled(held_out).whole) < MIN_GROUP:
            return cls(_pooled(hinted), _pooled(held_out))
        weights = [trial.weight for trial in trials]
        estimate = difference(weighted(hinted, weights), weighted(held_out, weights))
        return cls(_pooled(hinted), _pooled(held_out), estimate, weighted=len(trials) > 1)

    @property
    def finding(self) -> Finding:
        if self.estimate is None:
            return Finding.NOT_ENOUGH_DATA
        if self.estimate.low > 0:
            return Finding.RAISES_ADOPTION
        return Finding.LOWERS_ADOPTION if self.estimate.high < 0 else Finding.NO_CLEAR_EFFECT


def _groups(trials: list[Trial]) -> tuple[list[Rate], list[Rate]]:
    return [trial.hinted for trial in trials], [trial.held_out for trial in trials]


def _pooled(rates: list[Rate]) -> Rate:
    return Rate(sum(rate.part for rate in rates), sum(rate.whole for rate in rates))


def measure_lifts(events: Events, period: Period, now: datetime) -> dict[str, Lift]:
    """First exposures only, as adopters stop being hinted. Undelivered ones count, as no hold-out can drop out."""
    exposures = events.filter(period.holds("at"), window_closed(now), kind__in=[Kind.SHOWN, Kind.HELD_OUT])
    exposures = exposures.filter(first_exposure=True, holdout_percent__gt=0)
    rows = exposures.values_list("capability", "holdout_percent", "kind").annotate(
        Count("adopted_at"), users=Count("*")
    )
    groups: defaultdict[str, defaultdict[float | None, dict[str, Rate]]] = defaultdict(lambda: defaultdict(dict))
    for capability, share, kind, adopters, users in rows:
        groups[capability][share][kind] = Rate(adopters, users)
    return {
        capability: Lift.of(Trial(by.get(Kind.SHOWN, NOBODY), by.get(Kind.HELD_OUT, NOBODY)) for by in shares.values())
        for capability, shares in groups.items()
    }
