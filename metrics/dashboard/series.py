"""The lines of the time charts, which the tables beneath them repeat."""

from typing import NamedTuple

from metrics.counting.periods import Period
from metrics.measures.rates import Measure, Rate, Tally
from metrics.measures.report import Report

COLOURS = 6
STEADY_SHOWINGS = 20


class Series(NamedTuple):
    name: str
    colour: int  # 0 for the main line.
    tallies: dict[Period, Tally]

    @property
    def starts_visible(self) -> bool:
        """Whether the line is drawn when the page opens.

        With only a few showings to a point, a hint's own line is mostly noise.
        """
        showings = sum(tally.hints_shown for tally in self.tallies.values())
        return not self.colour or showings >= STEADY_SHOWINGS * len(self.tallies)


def series_of(report: Report) -> list[Series]:
    """The total, and a line for each of the hints that were shown most."""
    if report.capability:
        return [Series(report.capabilities[0].name, 0, report.totals_over_time)]
    busiest = sorted(report.capabilities, key=lambda each: -each.tally.hints_shown)[:COLOURS]
    drawn = [each for each in report.capabilities if each in busiest and each.tally.hints_shown]
    lines = [Series(each.name, colour, report.over_time(each.slug)) for colour, each in enumerate(drawn, 1)]
    return [Series("All hints", 0, report.totals_over_time), *lines]


def as_rows(series: list[Series], measure: Measure) -> list[tuple[Period, list[Rate]]]:
    """The lines as a table: a row for each period, with each line's rate."""
    return [(period, [measure.of(each.tallies[period]) for each in series]) for period in series[0].tallies]
