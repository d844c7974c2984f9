"""Counts, and the four measures that are made of them."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, fields, replace
from typing import NamedTuple


class Rate(NamedTuple):
    part: int
    whole: int

    @property
    def value(self) -> float | None:
        """No data is not 0%."""
        return self.part / self.whole if self.whole else None


@dataclass(frozen=True)
class Tally:
    """What one capability, or several, did in one period."""

    relevant_messages: int = 0
    distinct_messages: int = 0  # A message that is relevant to several hints counts here for the first alone.
    hints_shown: int = 0
    open_windows: int = 0
    closed_pairs: int = 0
    adopted_pairs: int = 0
    repeats: int = 0
    annoyances: int = 0
    held_back: Counter[str] = field(default_factory=Counter)

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(*(getattr(self, each.name) + getattr(other, each.name) for each in fields(self)))

    @classmethod
    def across_capabilities(cls, tallies: Iterable["Tally"]) -> "Tally":
        total = sum(tallies, cls())
        return replace(total, relevant_messages=total.distinct_messages)

    @property
    def shown_rate(self) -> Rate:
        return Rate(self.hints_shown, self.relevant_messages)

    @property
    def adoption_rate(self) -> Rate:
        return Rate(self.adopted_pairs, self.closed_pairs)

    @property
    def repeat_rate(self) -> Rate:
        return Rate(self.repeats, self.hints_shown)

    @property
    def annoyance_rate(self) -> Rate:
        return Rate(self.annoyances, self.hints_shown)


@dataclass(frozen=True)
class Measure:
    name: str
    title: str
    out_of: str
    definition: str
    higher_is_better: bool | None

    def of(self, tally: Tally) -> Rate:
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
