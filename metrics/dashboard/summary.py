"""The top of the page: the four measures at a glance, and a verdict on each hint."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from metrics.measures.lift import Finding
from metrics.measures.rates import MEASURES, Measure, Rate, difference, wilson
from metrics.measures.report import Capability, Report


@dataclass(frozen=True)
class Tile:
    measure: Measure
    rate: Rate
    before: Rate

    @property
    def change(self) -> float | None:
        if self.rate.value is None or self.before.value is None:
            return None
        return self.rate.value - self.before.value

    @property
    def tone(self) -> str:
        """A change is coloured only where chance is unlikely to explain it."""
        if self.change is None or self.measure.higher_is_better is None:
            return "quiet"
        gap = difference(*(wilson(rate.part / rate.whole, rate.whole) for rate in (self.rate, self.before)))
        if gap.low <= 0 <= gap.high:
            return "quiet"
        return "good" if (self.change > 0) == self.measure.higher_is_better else "bad"


def tiles_of(report: Report) -> list[Tile]:
    return [Tile(measure, measure.of(report.total), measure.of(report.previous.total)) for measure in MEASURES]


TOLERABLE_ANNOYANCE = 0.05


class Verdict(NamedTuple):
    tone: Literal["good", "bad", "unsure", "quiet"]
    label: str
    advice: str = ""


_BY_FINDING = {
    Finding.RAISES_ADOPTION: Verdict("good", "Works", "Keep it."),
    Finding.LOWERS_ADOPTION: Verdict("bad", "Backfires", "Turn it off."),
    Finding.NO_CLEAR_EFFECT: Verdict("unsure", "No clear effect", "Reword it, or look at more days."),
    Finding.NOT_ENOUGH_DATA: Verdict("quiet", "Too early", "Wait, or look at more days."),
}


def verdict_on(capability: Capability) -> Verdict:
    hint = capability.hint
    if hint is None or not hint.enabled:
        return Verdict("quiet", "Turned off" if hint else "Deleted")
    if not hint.text:
        return Verdict("quiet", "Has no text")
    if not capability.tally.hints_shown:
        return Verdict("quiet", "Not shown")
    if surely_annoys(capability.tally.annoyance_rate):
        return Verdict("bad", "Annoys", "Reword it or turn it off.")
    if not capability.ever_used:
        return Verdict("unsure", "Unmeasured", "Send “used” events.")
    if capability.lift is None:
        return Verdict("unsure", "Unproven", "Give it a holdout share.")
    return _BY_FINDING[capability.lift.finding]


def surely_annoys(annoyance: Rate) -> bool:
    return annoyance.value is not None and wilson(annoyance.value, annoyance.whole).low > TOLERABLE_ANNOYANCE
