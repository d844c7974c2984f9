"""What a hint adds: adoption among hinted users, less adoption in its control group."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple, Self

from metrics.counting.events import Counts, Of
from metrics.measures.rates import Estimate, Rate, difference, weighted

MIN_GROUP = 30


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


def measure_lift(capability: str, counts: Counts) -> Lift | None:
    def rate(adopters: Of, users: Of, share: str) -> Rate:
        return Rate(counts[capability, adopters, share], counts[capability, users, share])

    shares = sorted({share for _, what, share in counts if what in (Of.HINTED, Of.HELD_OUT)})
    trials = [
        Trial(rate(Of.HINTED_ADOPTERS, Of.HINTED, share), rate(Of.HELD_OUT_ADOPTERS, Of.HELD_OUT, share))
        for share in shares
    ]
    return Lift.of(trials) if trials else None
