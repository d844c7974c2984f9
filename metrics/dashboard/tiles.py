"""The top of the page: the four measures at a glance."""

from dataclasses import dataclass

from metrics.measures.intervals import difference, wilson
from metrics.measures.rates import MEASURES, Measure, Rate
from metrics.measures.report import Report


@dataclass(frozen=True)
class Tile:
    """One measure's rate in this period and in the one before."""

    measure: Measure
    rate: Rate
    before: Rate

    @property
    def change(self) -> float | None:
        """This period's rate less the previous one's, or None if either has no data."""
        if self.rate.value is None or self.before.value is None:
            return None
        return self.rate.value - self.before.value

    @property
    def tone(self) -> str:
        """The change's colour: "good" or "bad", or "quiet" where chance could explain it."""
        if self.change is None or self.measure.higher_is_better is None:
            return "quiet"
        gap = difference(*(wilson(rate.part / rate.whole, rate.whole) for rate in (self.rate, self.before)))
        if gap.low <= 0 <= gap.high:
            return "quiet"
        return "good" if (self.change > 0) == self.measure.higher_is_better else "bad"


def tiles_of(report: Report) -> list[Tile]:
    return [Tile(measure, measure.of(report.total), measure.of(report.previous.total)) for measure in MEASURES]
