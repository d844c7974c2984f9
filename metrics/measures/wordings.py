"""A wording test: how each text does, and whether one has won."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from datetime import datetime
from itertools import combinations
from math import ceil, comb, log10
from typing import Self

from django.utils.functional import cached_property

from capabilities.models import wording_digest
from metrics.counting.counts import Cohort, Counts, Of
from metrics.measures.intervals import RISK, Pair, anytime_rate, gap, is_lopsided, size_to_show
from metrics.measures.rates import Estimate, Rate

ADOPTION, ANNOYANCE = (Of.COHORT_ADOPTERS, Of.COHORT_CLOSED), (Of.COHORT_ANNOYED, Of.COHORT_SHOWN)
NEGLIGIBLE_ANNOYANCE = 0.005
# To forecast the users needed: the rates supposed before there are any, and the least lead worth waiting for.
SUPPOSED_RATE, SUPPOSED_LEAD, LEAST_LEAD = 0.2, 0.1, 0.02
# The size at which a lead is just significant settles about six tests in ten. In simulations, this makes it eight.
FORECAST_MARGIN = 1.5


@dataclass(frozen=True)
class Wording:
    """A variant's present text, and the users who saw that first."""

    name: str
    text: str
    by_lineup: dict[str, Counter[str]]
    stopped_at: datetime | None = None

    def count(self, what: Of) -> int:
        """One count, added up over every lineup that this wording ran in."""
        return sum(counts[what] for counts in self.by_lineup.values())

    @property
    def digest(self) -> str:
        return wording_digest(self.text)

    @property
    def users(self) -> int:
        return self.count(Of.COHORT_USERS)

    @property
    def open_windows(self) -> int:
        """How many of its users are still in their first 7 days."""
        return self.count(Of.COHORT_OPEN)

    @property
    def adoption(self) -> Rate:
        return Rate(*map(self.count, ADOPTION))

    @property
    def annoyance(self) -> Rate:
        return Rate(*map(self.count, ANNOYANCE))

    @property
    def adoption_interval(self) -> Estimate | None:
        return anytime_rate(self.adoption)

    @property
    def annoyance_interval(self) -> Estimate | None:
        return anytime_rate(self.annoyance)

    def beside(self, other: "Wording", measure: tuple[Of, Of]) -> list[Pair]:
        """Pair this wording's rate with the other's, for each lineup that had both.

        Only users who came while both texts ran, so that neither has a season to itself.
        """
        part, whole = measure
        return [
            (Rate(ours[part], ours[whole]), Rate(theirs[part], theirs[whole]))
            for lineup, ours in self.by_lineup.items()
            if (theirs := other.by_lineup.get(lineup))
        ]


@dataclass(frozen=True)
class WordingTest:
    """Compares the wordings of one hint."""

    wordings: list[Wording]
    lineup: str

    @classmethod
    def among(cls, texts: Mapping[str, str], lineup: str, counts: Counts, stopped: Mapping[str, datetime]) -> Self:
        """Build the test of these texts, by their names, from the cohorts' counts."""
        found: defaultdict[tuple[str, str], dict[str, Counter[str]]] = defaultdict(dict)
        for (_, what, detail), amount in counts.items():
            cohort = Cohort.named(detail)
            found[cohort.variant, cohort.wording].setdefault(cohort.lineup, Counter())[what] = amount
        digests = {name: wording_digest(text) for name, text in texts.items()}
        return cls(
            [Wording(name, texts[name], found[name, one], stopped.get(one)) for name, one in digests.items()], lineup
        )

    @property
    def running(self) -> list[Wording]:
        """The wordings that the guard has not stopped. Only they are compared."""
        return [each for each in self.wordings if not each.stopped_at]

    @property
    def risk(self) -> float:
        """The chance of error allowed to each comparison of two wordings, so that all of them hold together."""
        return RISK / comb(len(self.wordings), 2)

    @cached_property
    def gaps(self) -> dict[str, dict[str, Estimate]]:
        """Each wording's lead in adoption over each other, where both have enough users."""
        gaps: dict[str, dict[str, Estimate]] = {each.name: {} for each in self.running}
        for one, other in combinations(self.running, 2):
            if found := gap(one.beside(other, ADOPTION), risk=self.risk):
                gaps[one.name][other.name] = found
                gaps[other.name][one.name] = Estimate(-found.value, -found.high, -found.low)
        return gaps

    @cached_property
    def leader(self) -> Wording | None:
        """The wording that is adopted most so far, or None until every two can be compared."""
        if len(self.running) < 2:
            return next(iter(self.running), None)
        if any(len(gaps) < len(self.running) - 1 for gaps in self.gaps.values()):
            return None
        return max(self.running, key=lambda each: min(gap.value for gap in self.gaps[each.name].values()))

    @property
    def is_settled(self) -> bool:
        """Whether the leader is surely adopted more than every other wording."""
        return self.leader is not None and all(gap.low > 0 for gap in self.gaps[self.leader.name].values())

    @cached_property
    def gentler(self) -> list[Wording]:
        """The wordings that clearly annoy less than the leader. One look is enough: this can only withhold a win."""
        if not (leader := self.leader):
            return []
        excess = [(each, gap(leader.beside(each, ANNOYANCE))) for each in self.running if each is not leader]
        return [each for each, more in excess if more and more.low > NEGLIGIBLE_ANNOYANCE]

    @property
    def winner(self) -> Wording | None:
        """The leader, once it is surely adopted most, no other annoys less, and the split can be trusted."""
        return self.leader if self.is_settled and not (self.gentler or self.is_lopsided) else None

    @property
    def behind(self) -> list[str]:
        """The names of the wordings that are surely adopted less than another."""
        if self.is_lopsided:
            return []
        return [name for name, gaps in self.gaps.items() if any(gap.high < 0 for gap in gaps.values())]

    @property
    def closest_rival(self) -> Wording | None:
        if not (leader := self.leader):
            return None
        rivals = [each for each in self.running if each is not leader]
        return min(rivals, key=lambda each: self.gaps[leader.name][each.name].low, default=None)

    @property
    def lead(self) -> Estimate | None:
        """The leader's lead in adoption over its closest rival."""
        return self.gaps[self.leader.name][self.closest_rival.name] if self.leader and self.closest_rival else None

    @cached_property
    def users_needed(self) -> int | None:
        """Roughly how many more users would settle the test, if the lead stays as it is. None once settled.

        Users who are still in their 7 days are taken off.
        """
        if self.is_settled or not self.running:
            return None
        if self.leader and (rival := self.closest_rival) and self.lead:
            rate, lead = rival.adoption.value or 0, max(self.lead.value, LEAST_LEAD)
            compared = sum(min(one.whole, other.whole) for one, other in self.leader.beside(rival, ADOPTION))
        else:
            rate, lead = SUPPOSED_RATE, SUPPOSED_LEAD
            compared = min(each.adoption.whole for each in self.running)
        more = max(FORECAST_MARGIN * size_to_show(rate, lead, self.risk) - compared, compared / 10)
        return _round_up((more - min(each.open_windows for each in self.running)) * len(self.running))

    @cached_property
    def lopsided_split(self) -> dict[str, int]:
        """The users of each wording in a lineup that shared them far from evenly. Empty if none did."""
        for lineup in sorted({lineup for each in self.running for lineup in each.by_lineup}):
            ran = (each for each in self.running if lineup == self.lineup or lineup in each.by_lineup)
            split = {each.name: each.by_lineup.get(lineup, Counter())[Of.COHORT_USERS] for each in ran}
            if is_lopsided(list(split.values()), [1 / len(split)] * len(split)):
                return split
        return {}

    @property
    def is_lopsided(self) -> bool:
        return bool(self.lopsided_split)

    @property
    def has_changed(self) -> bool:
        """Whether some of the counted users came before the wordings were last changed."""
        return any(lineup != self.lineup for each in self.running for lineup in each.by_lineup)


def cohorts_in(counts: Counts, lineups: Collection[str]) -> Counts:
    """The counts of the cohorts that came under one of these lineups."""
    keys = (key for key in counts if key[1].startswith("cohort_") and Cohort.named(key[2]).lineup in lineups)
    return Counts({key: counts[key] for key in keys})


def _round_up(users: float) -> int:
    """Round up to two significant figures, and to tens at least."""
    if users <= 0:
        return 0
    unit: int = 10 ** max(int(log10(users)) - 1, 1)
    return ceil(users / unit) * unit
