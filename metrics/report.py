"""The figures for one period. The API, the dashboard, the CSV and `replay` all read them from here."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from django.db.models import QuerySet

from capabilities.models import Hint
from metrics import counting
from metrics.counting import TriggerScore
from metrics.lift import Lift, measure_lifts
from metrics.periods import Period
from metrics.proposals import Outcomes, count_proposals
from metrics.tallies import Tally


@dataclass(frozen=True)
class Capability:
    slug: str
    hint: Hint | None  # Events outlive a hint that was deleted.
    tally: Tally
    lift: Lift | None
    ever_used: bool

    @property
    def name(self) -> str:
        return str(self.hint or self.slug)


def hints_without_examples() -> QuerySet[Hint]:
    return Hint.objects.only("slug", "name", "enabled", "text", "holdout_percent")


@dataclass(frozen=True)
class Report:
    """Each part is counted when it is first read. `sliced` also counts each point of a chart."""

    period: Period
    now: datetime
    capability: str = ""
    sliced: bool = False

    @cached_property
    def total(self) -> Tally:
        return self._total(self._tallies[self.period])

    @cached_property
    def capabilities(self) -> list[Capability]:
        hints = {hint.slug: hint for hint in hints_without_examples()}
        tallies = self._tallies[self.period]
        with counting.room_to_aggregate():
            lifts = measure_lifts(self._events, self.period, self.now)
        used = counting.ever_used()
        return [
            Capability(slug, hints.get(slug), tallies[slug], self._lift(lifts.get(slug), hints.get(slug)), slug in used)
            for slug in ([self.capability] if self.capability else [*hints, *sorted(tallies.keys() - hints.keys())])
        ]

    @cached_property
    def previous(self) -> "Report":
        return Report(self.period.previous, self.now, self.capability)

    @cached_property
    def totals_over_time(self) -> dict[Period, Tally]:
        return {piece: self._total(self._tallies[piece]) for piece in self._slices}

    def over_time(self, capability: str) -> dict[Period, Tally]:
        return {piece: self._tallies[piece].get(capability, Tally()) for piece in self._slices}

    @cached_property
    def triggers(self) -> list[TriggerScore]:
        with counting.room_to_aggregate():
            return counting.score_triggers(self._events, self.period, self.now)

    @cached_property
    def preferences(self) -> dict[str, list[Outcomes]]:
        return count_proposals(self.period, self.now)

    @property
    def _events(self) -> counting.Events:
        return counting.real_events(self.capability)

    @cached_property
    def _slices(self) -> list[Period]:
        return self.period.slices() if self.sliced else [self.period]

    @cached_property
    def _tallies(self) -> counting.Tallies:
        with counting.room_to_aggregate():
            return counting.count_hints(self._events, self.period, self._slices, self.now)

    def _total(self, tallies: Mapping[str, Tally]) -> Tally:
        if self.capability:
            return tallies.get(self.capability, Tally())
        return Tally.across_capabilities(tallies.values())

    @staticmethod
    def _lift(measured: Lift | None, hint: Hint | None) -> Lift | None:
        """A control group that has no results yet is not the same as none."""
        return measured or (Lift.of([]) if hint and hint.holdout_percent else None)
