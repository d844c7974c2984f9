"""What to do about a hint. Staff look every day, so each verdict rests on an always-valid interval."""

from typing import Literal, NamedTuple

from capabilities.models import Hint
from metrics.measures.intervals import MIN_GROUP, anytime_rate
from metrics.measures.lift import Finding, Lift
from metrics.measures.rates import Rate, Tally

TOLERABLE_ANNOYANCE = 0.05


class Verdict(NamedTuple):
    tone: Literal["good", "bad", "unsure", "quiet"]
    label: str
    advice: str = ""

    @property
    def code(self) -> str:
        return self.label.lower().replace(" ", "_")


DELETED = Verdict("quiet", "Deleted")
ANNOYS = Verdict("bad", "Annoys", "Reword it or turn it off.")
TOO_EARLY = Verdict("quiet", "Too early", "Wait, or look at more days.")
_BY_FINDING = {
    Finding.RAISES_ADOPTION: Verdict("good", "Works", "Keep it."),
    Finding.LOWERS_ADOPTION: Verdict("bad", "Backfires", "Turn it off."),
    Finding.NO_CLEAR_EFFECT: Verdict("unsure", "No clear effect", "Test another wording, or look at more days."),
    Finding.NOT_ENOUGH_DATA: TOO_EARLY,
}


def verdict_on(hint: Hint, tally: Tally, lift: Lift | None, *, ever_used: bool) -> Verdict:
    if not hint.enabled:
        return Verdict("quiet", "Turned off")
    if not hint.text:
        return Verdict("quiet", "Has no text")
    if not tally.hints_shown:
        return Verdict("quiet", "Not shown")
    if surely_annoys(tally.annoyance_rate):
        return ANNOYS
    if tally.annoyances and tally.hints_shown < MIN_GROUP:
        return TOO_EARLY
    if not ever_used:
        return Verdict("unsure", "Unmeasured", "Send “used” events.")
    if lift is None:
        return Verdict("unsure", "Unproven", "Give it a holdout share.")
    return _BY_FINDING[lift.anytime_finding]


def surely_annoys(annoyance: Rate) -> bool:
    interval = anytime_rate(annoyance)
    return interval is not None and interval.low > TOLERABLE_ANNOYANCE
