"""What a hint adds: adoption among hinted users, less adoption in its control group."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple, Self

from metrics.counting.counts import Counts, Of
from metrics.measures.intervals import RISK, comparable, gap, is_lopsided
from metrics.measures.rates import Estimate, Rate


class Finding(StrEnum):
    """What a lift's interval says: above zero, below it, or neither."""

    NOT_ENOUGH_DATA = "not_enough_data"
    NO_CLEAR_EFFECT = "no_clear_effect"
    RAISES_ADOPTION = "raises_adoption"
    LOWERS_ADOPTION = "lowers_adoption"

    @classmethod
    def of(cls, estimate: Estimate | None) -> "Finding":
        if estimate is None:
            return cls.NOT_ENOUGH_DATA
        if estimate.low > 0:
            return cls.RAISES_ADOPTION
        return cls.LOWERS_ADOPTION if estimate.high < 0 else cls.NO_CLEAR_EFFECT

    @property
    def label(self) -> str:
        return self.replace("_", " ").capitalize()


class Trial(NamedTuple):
    """The users who first met a hint while one holdout share was in force."""

    hinted: Rate
    held_out: Rate


@dataclass(frozen=True)
class Lift:
    """Adoption among hinted and held-out users, and the difference with its intervals."""

    hinted: Rate
    held_out: Rate
    estimate: Estimate | None  # For one look
    anytime: Estimate | None
    weighted: bool

    @classmethod
    def of(cls, trials: Sequence[Trial]) -> Self:
        """Combine the trials into one lift."""
        counted = comparable(trials) or trials
        hinted, held_out = (Rate.pooled([trial[side] for trial in counted]) for side in (0, 1))
        estimate = gap(trials)
        return cls(hinted, held_out, estimate, gap(trials, risk=RISK), weighted=bool(estimate) and len(counted) > 1)

    @property
    def finding(self) -> Finding:
        return Finding.of(self.estimate)

    @property
    def anytime_finding(self) -> Finding:
        return Finding.of(self.anytime)


def measure_lift(capability: str, counts: Counts) -> Lift | None:
    """A hint's lift, compared within each holdout share. None if it had no control group."""

    def rate(adopters: Of, users: Of, share: str) -> Rate:
        return Rate(counts[capability, adopters, share], counts[capability, users, share])

    trials = [
        Trial(rate(Of.HINTED_ADOPTERS, Of.HINTED, share), rate(Of.HELD_OUT_ADOPTERS, Of.HELD_OUT, share))
        for share in _holdout_shares(counts)
    ]
    return Lift.of(trials) if trials else None


class ControlSplit(NamedTuple):
    """A control group's intended share of users, and its real one."""

    intended_percent: float
    held_out: Rate


def lopsided_control_groups(capability: str, counts: Counts) -> list[ControlSplit]:
    """The control groups that are far from their intended share.

    Each user is held against the share in force when they came, so a change of share is no alarm.
    """
    splits = []
    for share in _holdout_shares(counts):
        held_out, hinted = counts[capability, Of.ALL_HELD_OUT, share], counts[capability, Of.ALL_HINTED, share]
        intended = float(share) / 100
        if 0 < intended < 1 and is_lopsided([held_out, hinted], [intended, 1 - intended]):
            splits.append(ControlSplit(float(share), Rate(held_out, held_out + hinted)))
    return splits


def _holdout_shares(counts: Counts) -> list[str]:
    return sorted({share for _, what, share in counts if what in (Of.ALL_HINTED, Of.ALL_HELD_OUT)})
