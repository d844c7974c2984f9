"""What `metrics` answers. A rate runs from 0 to 1, and is None where its denominator is 0."""

from dataclasses import dataclass, field
from datetime import date, datetime


@dataclass(frozen=True, kw_only=True)
class Rates:
    relevant_messages: int
    hints_shown: int
    shown_rate: float | None
    adoption_rate: float | None
    repeat_rate: float | None
    annoyance_rate: float | None
    closed_pairs: int = 0
    adopted_pairs: int = 0
    open_windows: int = 0
    unmeasured_windows: int = 0
    repeats: int = 0
    annoyances: int = 0
    held_back: dict[str, int] = field(default_factory=dict, hash=False)  # By reason.


@dataclass(frozen=True, kw_only=True)
class Lift:
    """Adoption among hinted users, less that in the control group."""

    finding: str
    difference: float | None
    low: float | None
    high: float | None
    anytime_low: float | None  # This interval stays valid however often one looks.
    anytime_high: float | None
    hinted_users: int
    hinted_adopters: int
    held_out_users: int
    held_out_adopters: int


@dataclass(frozen=True, kw_only=True)
class VariantRates:
    text: str
    users: int
    hints_shown: int
    open_windows: int
    closed_users: int
    adopters: int
    annoyances: int
    adoption_rate: float | None
    adoption_low: float | None
    adoption_high: float | None
    annoyance_rate: float | None
    annoyance_low: float | None
    annoyance_high: float | None
    stopped_at: datetime | None = None  # By the guard, for annoying.


@dataclass(frozen=True, kw_only=True)
class FinishedTest:
    started_at: datetime
    ended_at: datetime
    winner: str | None
    adopted: str | None  # The wording that stayed as the hint's text.
    variants: dict[str, VariantRates] = field(hash=False)


@dataclass(frozen=True, kw_only=True)
class CapabilityRates(Rates):
    ever_used: bool = False
    verdict: str = ""
    lift: Lift | None = None
    variants: dict[str, VariantRates] = field(default_factory=dict, hash=False)
    winner: str | None = None
    users_needed: int | None = None
    lopsided: bool = False
    finished_tests: list[FinishedTest] = field(default_factory=list, hash=False)


@dataclass(frozen=True, kw_only=True)
class ProposalOutcomes:
    proposed: int
    accepted: int
    edited: int
    declined: int
    ignored: int
    waiting: int


@dataclass(frozen=True, kw_only=True)
class PreferenceOutcomes:
    by_cue: dict[str, ProposalOutcomes] = field(default_factory=dict)
    by_category: dict[str, ProposalOutcomes] = field(default_factory=dict)
    by_source: dict[str, ProposalOutcomes] = field(default_factory=dict)
    by_language: dict[str, ProposalOutcomes] = field(default_factory=dict)
    needs: ProposalOutcomes | None = None


@dataclass(frozen=True, kw_only=True)
class Metrics:
    total: Rates
    capabilities: dict[str, CapabilityRates]
    preferences: PreferenceOutcomes = field(default_factory=PreferenceOutcomes)
    first_day: date | None = field(default=None, metadata={"sent_as": "from"})
    last_day: date | None = field(default=None, metadata={"sent_as": "to"})
    time_zone: str | None = None
    past_retention: bool = False  # The range starts before the oldest events that are kept.
