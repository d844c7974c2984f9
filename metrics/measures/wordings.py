"""A wording test: how each text does, and whether one has won."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import combinations
from math import ceil, comb, log10
from typing import Self

from django.utils.functional import cached_property

from capabilities.models import Hint, wording_digest
from metrics.counting.counts import Cohort, Counts, Of
from metrics.measures.intervals import RISK, Pair, anytime_rate, gap, is_lopsided, size_to_show
from metrics.measures.rates import Estimate, Rate

ADOPTION, ANNOYANCE = (Of.COHORT_ADOPTERS, Of.COHORT_CLOSED), (Of.COHORT_ANNOYED, Of.COHORT_SHOWN)
NEGLIGIBLE_ANNOYANCE = 0.005
# To forecast the users needed: the rates supposed before there are any, and the least lead worth waiting for.
SUPPOSED_RATE, SUPPOSED_LEAD, LEAST_LEAD = 0.2, 0.1, 0.02


@dataclass(frozen=True)
class Wording:
    """A variant's present text, and the users who saw that first."""

    name: str
    text: str
    by_lineup: dict[str, Counter[str]]

    def count(self, what: Of) -> int:
        return sum(counts[what] for counts in self.by_lineup.values())

    @property
    def digest(self) -> str:
        return wording_digest(self.text)

    @property
    def users(self) -> int:
        return self.count(Of.COHORT_USERS)

    @property
    def open_windows(self) -> int:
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
        """Only users who came while both texts ran, so that neither has a season to itself."""
        part, whole = measure
        return [
            (Rate(ours[part], ours[whole]), Rate(theirs[part], theirs[whole]))
            for lineup, ours in self.by_lineup.items()
            if (theirs := other.by_lineup.get(lineup))
        ]


@dataclass(frozen=True)
class WordingTest:
    wordings: list[Wording]
    lineup: str

    @classmethod
    def of(cls, hint: Hint, counts: Counts) -> Self:
        found: defaultdict[tuple[str, str], dict[str, Counter[str]]] = defaultdict(dict)
        for (_, what, detail), amount in counts.items():
            if what.startswith("cohort_"):
                cohort = Cohort.named(detail)
                found[cohort.variant, cohort.wording].setdefault(cohort.lineup, Counter())[what] = amount
        wordings = [Wording(name, text, found[name, wording_digest(text)]) for name, text in hint.wordings.items()]
        return cls(wordings, hint.lineup)

    @property
    def risk(self) -> float:
        """Shared among every two wordings, so that all the gaps hold together."""
        return RISK / comb(len(self.wordings), 2)

    @cached_property
    def gaps(self) -> dict[str, dict[str, Estimate]]:
        """In adoption, of each wording over each other that it has enough users to be compared with."""
        gaps: dict[str, dict[str, Estimate]] = {each.name: {} for each in self.wordings}
        for one, other in combinations(self.wordings, 2):
            if found := gap(one.beside(other, ADOPTION), risk=self.risk):
                gaps[one.name][other.name] = found
                gaps[other.name][one.name] = Estimate(-found.value, -found.high, -found.low)
        return gaps

    @cached_property
    def leader(self) -> Wording | None:
        if any(len(gaps) < len(self.wordings) - 1 for gaps in self.gaps.values()):
            return None
        return max(self.wordings, key=lambda each: min(gap.value for gap in self.gaps[each.name].values()))

    @property
    def is_settled(self) -> bool:
        """The leader is surely adopted more than every other."""
        return self.leader is not None and all(gap.low > 0 for gap in self.gaps[self.leader.name].values())

    @cached_property
    def gentler(self) -> list[Wording]:
        """Those that clearly annoy less than the leader. One look is enough, as this can only withhold a win."""
        if not (leader := self.leader):
            return []
        excess = [(each, gap(leader.beside(each, ANNOYANCE))) for each in self.wordings if each is not leader]
        return [each for each, more in excess if more and more.low > NEGLIGIBLE_ANNOYANCE]

    @property
    def winner(self) -> Wording | None:
        return self.leader if self.is_settled and not self.gentler else None

    @property
    def behind(self) -> list[str]:
        return [name for name, gaps in self.gaps.items() if any(gap.high < 0 for gap in gaps.values())]

    @property
    def closest_rival(self) -> Wording | None:
        if not (leader := self.leader):
            return None
        rivals = [each for each in self.wordings if each is not leader]
        return min(rivals, key=lambda each: self.gaps[leader.name][each.name].low)

    @property
    def lead(self) -> Estimate | None:
        return self.gaps[self.leader.name][self.closest_rival.name] if self.leader and self.closest_rival else None

    @cached_property
    def users_needed(self) -> int | None:
        """Roughly, if the lead stays as it is, beyond the users who are still in their 7 days. None once settled."""
        if self.is_settled:
            return None
        if self.leader and (rival := self.closest_rival) and self.lead:
            rate, lead = rival.adoption.value or 0, max(self.lead.value, LEAST_LEAD)
            compared = sum(min(one.whole, other.whole) for one, other in self.leader.beside(rival, ADOPTION))
        else:
            rate, lead = SUPPOSED_RATE, SUPPOSED_LEAD
            compared = min(each.adoption.whole for each in self.wordings)
        more = max(size_to_show(rate, lead, self.risk) - compared, compared / 10)
        return _roughly((more - min(each.open_windows for each in self.wordings)) * len(self.wordings))

    @property
    def split(self) -> dict[str, int]:
        """The users of each wording since the last change to any of them, which should be even."""
        return {each.name: each.by_lineup.get(self.lineup, Counter())[Of.COHORT_USERS] for each in self.wordings}

    @property
    def is_lopsided(self) -> bool:
        return is_lopsided(list(self.split.values()), [1 / len(self.wordings)] * len(self.wordings))

    @property
    def has_changed(self) -> bool:
        return any(lineup != self.lineup for each in self.wordings for lineup in each.by_lineup)


def _roughly(users: float) -> int:
    """Up to two figures, in tens at least."""
    if users <= 0:
        return 0
    unit: int = 10 ** max(int(log10(users)) - 1, 1)
    return ceil(users / unit) * unit
