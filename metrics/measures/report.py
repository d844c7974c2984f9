"""The figures for one period. The API, the dashboard, the CSV and `replay` all read them from here."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime

from django.utils.functional import cached_property

from metrics.counting.counts import Counts, Of
from metrics.counting.periods import Period
from metrics.counting.proposals import Outcomes, count_proposals
from metrics.counting.rollups import counts_of
from metrics.counting.windows import Windows
from metrics.measures.capability import Capability, deleted_hints, hints_without_examples
from metrics.measures.rates import Rate, Tally


@dataclass(frozen=True)
class TriggerScore:
    """Counts showings, not users, since one user can set off several triggers."""

    capability: str
    trigger: str
    adoption: Rate
    annoyance: Rate

    @property
    def hints_shown(self) -> int:
        return self.annoyance.whole


def score_triggers(counts: Counts) -> list[TriggerScore]:
    """The most shown first."""
    scores = [
        TriggerScore(
            capability,
            trigger,
            adoption=Rate(counts[capability, Of.ADOPTED, trigger], counts[capability, Of.CLOSED, trigger]),
            annoyance=Rate(counts[capability, Of.ANNOYED, trigger], shown),
        )
        for (capability, what, trigger), shown in sorted(counts.items())
        if what == Of.SHOWN
    ]
    return sorted(scores, key=lambda score: -score.hints_shown)


ALL = ""


@dataclass(frozen=True)
class Report:
    """Each part is counted when it is first read.

    `sliced` also counts each point of a chart. Without `pairs` it is quicker, and a tally's adoption is not counted.
    """

    period: Period
    now: datetime
    capability: str = ALL
    sliced: bool = False
    pairs: bool = True

    @property
    def past_retention(self) -> bool:
        return self.period.outlasts_retention(self.now)

    @cached_property
    def total(self) -> Tally:
        return self._tally(self.period, self.capability)

    @cached_property
    def capabilities(self) -> list[Capability]:
        hints, counts = {hint.slug: hint for hint in hints_without_examples()}, self._counts[self.period]
        slugs = [self.capability] if self.capability else [*hints, *sorted(counts.keys() - hints.keys() - {ALL})]
        hints |= deleted_hints([slug for slug in slugs if slug not in hints])
        return [Capability(hints[slug], counts[slug], self._windows.first_uses.get(slug)) for slug in slugs]

    @cached_property
    def previous(self) -> "Report":
        return Report(self.period.previous, self.now, self.capability)

    @cached_property
    def totals_over_time(self) -> dict[Period, Tally]:
        return self.over_time(self.capability)

    def over_time(self, capability: str) -> dict[Period, Tally]:
        return {piece: self._tally(piece, capability) for piece in self._slices}

    @cached_property
    def triggers(self) -> list[TriggerScore]:
        return score_triggers(self._counts[self.period][self.capability])

    @cached_property
    def preferences(self) -> dict[str, list[Outcomes]]:
        return count_proposals(self.period, self.now)

    @cached_property
    def _slices(self) -> list[Period]:
        return self.period.slices() if self.sliced else [self.period]

    @cached_property
    def _windows(self) -> Windows:
        return Windows.at(self.now)

    @cached_property
    def _counts(self) -> dict[Period, dict[str, Counts]]:
        counts = counts_of(self.period, self._slices, self._windows, pairs=self.pairs)
        return {piece: _by_capability(counts[piece]) for piece in (self.period, *self._slices)}

    def _tally(self, period: Period, capability: str) -> Tally:
        return Tally.of(self._counts[period][capability], messages=Of.DISTINCT if capability == ALL else Of.RELEVANT)


def _by_capability(counts: Counts) -> dict[str, Counts]:
    grouped: defaultdict[str, Counts] = defaultdict(Counts)
    for key, amount in counts.items():
        grouped[key[0]][key] = amount
    return grouped | {ALL: counts}
