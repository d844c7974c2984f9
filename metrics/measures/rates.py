"""The four measures: what they are made of, and how they are written."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

from metrics.counting.counts import Counts, Of


class Rate(NamedTuple):
    part: int
    whole: int

    @classmethod
    def pooled(cls, rates: Sequence["Rate"]) -> Self:
        """Add up the parts and the wholes of several rates."""
        return cls(sum(rate.part for rate in rates), sum(rate.whole for rate in rates))

    @property
    def value(self) -> float | None:
        """The share from 0 to 1, or None with no data."""
        return self.part / self.whole if self.whole else None


@dataclass(frozen=True)
class Tally:
    """What one capability, or several, did in one period."""

    relevant_messages: int
    hints_shown: int
    open_windows: int
    unmeasured_windows: int
    closed_pairs: int
    adopted_pairs: int
    repeats: int
    annoyances: int
    held_back: Counter[str]

    @classmethod
    def of(cls, counts: Counts, *, messages: Of = Of.RELEVANT) -> Self:
        """Add up the counts. `messages` says which count is the number of relevant messages."""
        sums: Counter[str] = Counter()
        held_back: Counter[str] = Counter()
        for (_, what, detail), amount in counts.items():
            sums[what] += amount
            if what == Of.HELD_BACK:
                held_back[detail] += amount
        return cls(
            relevant_messages=sums[messages],
            hints_shown=sums[Of.SHOWN],
            open_windows=sums[Of.SHOWN] - sums[Of.CLOSED] - sums[Of.UNMEASURED],
            unmeasured_windows=sums[Of.UNMEASURED],
            closed_pairs=sums[Of.CLOSED_PAIRS],
            adopted_pairs=sums[Of.ADOPTED_PAIRS],
            repeats=sums[Of.REPEATS],
            annoyances=sums[Of.ANNOYED],
            held_back=Counter(dict(sorted(held_back.items()))),
        )

    @property
    def shown_rate(self) -> Rate:
        """Hints shown, out of the messages that were relevant to a hint (`is_relevant` in the engine's decide.py)."""
        return Rate(self.hints_shown, self.relevant_messages)

    @property
    def adoption_rate(self) -> Rate:
        """Users who then used the feature, out of the hinted users whose 7 days are over."""
        return Rate(self.adopted_pairs, self.closed_pairs)

    @property
    def repeat_rate(self) -> Rate:
        """Hints shown within their cooldown, out of all hints shown."""
        return Rate(self.repeats, self.hints_shown)

    @property
    def annoyance_rate(self) -> Rate:
        """Hints that drew a complaint or an opt-out, out of all hints shown."""
        return Rate(self.annoyances, self.hints_shown)


@dataclass(frozen=True)
class Measure:
    """One of the dashboard's four rates: its name on `Tally`, and how it is described."""

    name: str
    title: str
    out_of: str
    definition: str
    higher_is_better: bool | None

    def of(self, tally: Tally) -> Rate:
        """This measure's rate in the tally."""
        rate: Rate = getattr(tally, self.name)
        return rate


SHOWN_RATE = Measure(
    "shown_rate",
    "Shown rate",
    "relevant messages",
    "Of the one-to-one messages on a hint's topic, those that got a hint. Control groups are left out.",
    higher_is_better=None,
)
ADOPTION = Measure(
    "adoption_rate",
    "Adoption",
    "hinted users",
    "Users who used the feature within 7 days of its hint. Each counts once per hint.",
    higher_is_better=True,
)
REPEAT_RATE = Measure(
    "repeat_rate",
    "Repeat rate",
    "hints shown",
    "Hints that came within their cooldown. Anything above 0 is a fault.",
    higher_is_better=False,
)
ANNOYANCE = Measure(
    "annoyance_rate",
    "Annoyance",
    "hints shown",
    "Hints that drew a complaint, or an opt-out within an hour.",
    higher_is_better=False,
)
MEASURES = (SHOWN_RATE, ADOPTION, REPEAT_RATE, ANNOYANCE)


class Estimate(NamedTuple):
    """A value and its confidence interval."""

    value: float
    low: float
    high: float


NO_DATA = "no data"


def percent(rate: Rate) -> str:
    """Format a rate, such as "12.5%"."""
    if rate.value is None:
        return NO_DATA
    # One repeat in a million must not read as none.
    return "<0.1%" if 0 < rate.value < 0.0005 else f"{rate.value:.1%}"


def points(difference: float) -> str:
    """A difference between two rates, in percentage points."""
    rounded = round(difference * 100, 1)
    return f"{rounded:+.1f}".replace("-", "\N{MINUS SIGN}") if rounded else "0.0"


def interval(estimate: Estimate) -> str:
    """Format an estimate's interval in percentage points."""
    return f"{points(estimate.low)} to {points(estimate.high)}"
