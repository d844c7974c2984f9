"""The figures for one period. The API, the dashboard, the CSV and `replay` all read them from here."""

from collections import defaultdict
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import partial

from django.utils.functional import cached_property

from capabilities.models import Hint
from metrics.counting import recent
from metrics.counting.counts import Counts, Of
from metrics.counting.lifetime import lifetime_counts
from metrics.counting.periods import Period
from metrics.counting.proposals import Outcomes, count_needs, count_proposals
from metrics.counting.rollups import counts_of
from metrics.counting.windows import Windows
from metrics.measures.capability import Capability, deleted_hints, hints_without_examples
from metrics.measures.rates import Rate, Tally
from metrics.models import WordingTestRecord
from metrics.records import FinishedTest, note_tests, reruns_among


@dataclass(frozen=True)
class TriggerScore:
    """Adoption and annoyance for the showings that one trigger pattern set off.

    Counts showings, not users, since one user can set off several triggers.
    """

    capability: str
    trigger: str
    adoption: Rate
    annoyance: Rate

    @property
    def hints_shown(self) -> int:
        return self.annoyance.whole


def score_triggers(counts: Counts) -> list[TriggerScore]:
    """A score for each trigger, the most shown first."""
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
    """The metrics of one period, for one hint or all. Each part is counted when it is first read.

    `sliced` also counts each point of a chart. Without `pairs` it is quicker, and a tally's adoption is not counted.
    With very many events, counts up to `max_age` old are reused.
    """

    period: Period
    now: datetime
    capability: str = ALL
    sliced: bool = False
    pairs: bool = True
    max_age: timedelta = recent.MAX_AGE

    @property
    def past_retention(self) -> bool:
        """Whether the period starts before the oldest events that are kept."""
        return self.period.outlasts_retention(self.now)

    @cached_property
    def total(self) -> Tally:
        return self._tally(self.period, self.capability)

    @cached_property
    def capabilities(self) -> list[Capability]:
        """The chosen hint, or else all, with any deleted one that has figures in the period or a finished test."""
        hints, counts = dict(self._hints), self._counts[self.period]
        deleted = sorted({*counts, *self._finished_tests} - hints.keys() - {ALL})
        slugs = [self.capability] if self.capability else [*hints, *deleted]
        hints |= deleted_hints([slug for slug in slugs if slug not in hints])
        return [replace(each, counts=counts[each.slug]) for each in self._judge([hints[slug] for slug in slugs])]

    @property
    def judged(self) -> list[Capability]:
        """Every hint with its verdict and tests, but without the period's figures."""
        return self._judge(list(self._hints.values()))

    def _judge(self, hints: list[Hint]) -> list[Capability]:
        running = self._running_tests
        lifetime = lifetime_counts(hints, self._windows, reruns_among(running.values()), max_age=self.max_age)
        return [
            Capability(
                hint,
                Counts(),
                lifetime[hint.slug],
                self._windows.first_uses.get(hint.slug),
                lineups=running[hint.slug].lineups if hint.slug in running else (),
                test_started_at=running[hint.slug].started_at if hint.slug in running else None,
                finished_tests=self._finished_tests.get(hint.slug, []),
            )
            for hint in hints
        ]

    @cached_property
    def _hints(self) -> dict[str, Hint]:
        return {hint.slug: hint for hint in hints_without_examples()}

    @cached_property
    def _running_tests(self) -> dict[str, WordingTestRecord]:
        return note_tests(self._hints.values())

    @cached_property
    def _finished_tests(self) -> dict[str, list[FinishedTest]]:
        """By slug, oldest first."""
        running = [record.pk for record in self._running_tests.values()]  # Reading these ends any that is over.
        finished: dict[str, list[FinishedTest]] = {}
        for record in WordingTestRecord.objects.exclude(pk__in=running).exclude(ended_at=None):
            finished.setdefault(record.capability, []).append(FinishedTest.of(record))
        return finished

    @cached_property
    def previous(self) -> "Report":
        """The report for the period of the same length just before."""
        return Report(self.period.previous, self.now, self.capability, max_age=self.max_age)

    @cached_property
    def totals_over_time(self) -> dict[Period, Tally]:
        return self.over_time(self.capability)

    def over_time(self, capability: str) -> dict[Period, Tally]:
        """A tally for each point of a chart."""
        return {piece: self._tally(piece, capability) for piece in self._slices}

    @cached_property
    def triggers(self) -> list[TriggerScore]:
        return score_triggers(self._counts[self.period][self.capability])

    @cached_property
    def preferences(self) -> dict[str, list[Outcomes]]:
        """The outcomes of proposals, by source, language, cue and category."""
        return count_proposals(self.period, self.now)

    @cached_property
    def needs(self) -> Outcomes:
        return count_needs(self.period, self.now)

    @cached_property
    def _slices(self) -> list[Period]:
        """The periods of a chart's points, or the whole period if the report is not sliced."""
        return self.period.slices() if self.sliced else [self.period]

    @cached_property
    def _windows(self) -> Windows:
        return Windows.at(self.now)

    @cached_property
    def _counts(self) -> dict[Period, dict[str, Counts]]:
        """The counts by capability, for the period and for each slice."""
        period = self.period
        # What is stored for reuse must serve every view of the period.
        slices, pairs = (period.slices(), True) if recent.is_huge() else (self._slices, self.pairs)
        count = partial(counts_of, period, slices, self._windows, pairs=pairs)
        counts = recent.reused_if_huge(f"{period.first} {period.last}", self.now, count, max_age=self.max_age)
        return {piece: _by_capability(counts[piece]) for piece in (self.period, *self._slices)}

    def _tally(self, period: Period, capability: str) -> Tally:
        return Tally.of(self._counts[period][capability], messages=Of.DISTINCT if capability == ALL else Of.RELEVANT)


def _by_capability(counts: Counts) -> dict[str, Counts]:
    """Split the counts by capability, with all of them under `ALL`."""
    grouped: defaultdict[str, Counts] = defaultdict(Counts)
    for key, amount in counts.items():
        grouped[key[0]][key] = amount
    return grouped | {ALL: counts}
