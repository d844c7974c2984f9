"""What to do about a hint. Staff look every day, so each verdict rests on an always-valid interval."""

from typing import Literal, NamedTuple

from capabilities.models import Hint
from metrics.measures.intervals import MIN_GROUP, anytime_rate
from metrics.measures.lift import Finding, Lift
from metrics.measures.rates import Rate

TOLERABLE_ANNOYANCE = 0.05


class Verdict(NamedTuple):
    tone: Literal["good", "bad", "unsure", "quiet"]
    label: str
    advice: str = ""

    @property
    def code(self) -> str:
        """The label as the API spells it, such as `too_early`."""
        return self.label.lower().replace(" ", "_")


DELETED = Verdict("quiet", "Deleted")
ANNOYS = Verdict("bad", "Annoys", "Reword it or turn it off.")
BACKFIRES = Verdict("bad", "Backfires", "Turn it off.")
STOPPED = Verdict("bad", "Stopped", "Reword it.")
LOPSIDED = Verdict("unsure", "Unproven", "Find out why its control group is lopsided.")
TOO_EARLY = Verdict("quiet", "Too early", "Wait for more users.")
_BY_FINDING = {
    Finding.RAISES_ADOPTION: Verdict("good", "Works", "Keep it."),
    Finding.LOWERS_ADOPTION: BACKFIRES,
    Finding.NO_CLEAR_EFFECT: Verdict("unsure", "No clear effect", "Test another wording, or wait."),
    Finding.NOT_ENOUGH_DATA: TOO_EARLY,
}


def verdict_on(hint: Hint, annoyance: Rate, lift: Lift | None, *, ever_used: bool, lopsided: bool) -> Verdict:
    """Sum up how a hint is doing, such as "Works" or "Annoys", with advice."""
    if not hint.enabled:
        return Verdict("quiet", "Turned off")
    if not hint.text:
        return Verdict("quiet", "Has no text")
    if not annoyance.whole:
        return Verdict("quiet", "Not shown")
    if surely_annoys(annoyance):
        return ANNOYS
    if hint.is_stopped:
        return STOPPED
    if annoyance.part and annoyance.whole < MIN_GROUP:
        return TOO_EARLY
    if not ever_used:
        return Verdict("unsure", "Unmeasured", "Send “used” events.")
    if lift is None:
        return Verdict("unsure", "Unproven", "Give it a holdout share.")
    return LOPSIDED if lopsided else _BY_FINDING[lift.anytime_finding]


def surely_annoys(annoyance: Rate) -> bool:
    """Whether even the lower limit of the annoyance rate is above what is tolerable."""
    interval = anytime_rate(annoyance)
    return interval is not None and interval.low > TOLERABLE_ANNOYANCE
