"""What the figures say about a hint, in a few words."""

from typing import Literal, NamedTuple

from metrics.intervals import wilson
from metrics.lift import Finding
from metrics.report import Capability
from metrics.tallies import Rate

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
