"""What keeps hints and questions from one user now, and how staff lift it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta

from capabilities.admin.reasons import EXPLANATIONS
from capabilities.engine.decide import HintState
from capabilities.engine.react import ReportedEvent, clear_cooldown, record_report
from capabilities.models import Cooldown, Hint, Kind, Reason
from hintsite.core.models import ChatUser, Rules
from preferences.models import Conversation

QUESTIONS_OFF = "questions_off"
_BEFORE_THE_AUDIENCE = Reason.values[: Reason.values.index(Reason.NOT_IN_AUDIENCE)]


@dataclass(frozen=True)
class Lift:
    """A button with which staff end a silence. `apply` takes the locked user, a capability and the time."""

    button: str
    outcome: str
    apply: Callable[[ChatUser, str, datetime], object]
    permission: str = "capabilities.clear_cooldown"


def _updating_cooldown(**changes: object) -> Callable[[ChatUser, str, datetime], object]:
    """A `Lift.apply` that makes these changes to the user's cooldown row."""
    return lambda user, capability, _: user.cooldowns.filter(capability=capability).update(**changes)


LIFTS: dict[str, Lift] = {
    Reason.COOLDOWN: Lift("Clear", "Cleared the cooldown", clear_cooldown),
    Reason.LIFETIME_CAP: Lift(
        "Reset the count", "Reset the count", _updating_cooldown(times_shown=0, times_held_out=0)
    ),
    Reason.MUTED: Lift("Unmute", "Lifted the mute", _updating_cooldown(dismissed_at=None, complained_at=None)),
    Reason.QUIET_PERIOD: Lift(
        "End it",
        "Ended the quiet period",
        lambda user, *_: ChatUser.objects.filter(pk=user.pk).update(sensitive_at=None),
    ),
    # These two undo what the user asked for in so many words, so they take a permission of their own.
    Reason.OPTED_OUT: Lift(
        "Turn hints on",
        "Turned hints on",
        lambda user, _, now: record_report(user, ReportedEvent(kind=Kind.OPTED_IN, at=now)),
        "core.change_chatuser",
    ),
    QUESTIONS_OFF: Lift(
        "Turn questions on",
        "Turned questions on",
        lambda user, *_: Conversation.objects.filter(user=user).update(questions_off=False),
        "core.change_chatuser",
    ),
}


@dataclass(frozen=True)
class Silence:
    """One reason why a user gets no hint, or no question, at present."""

    reason: str
    capability: str = ""  # Empty if it holds for all.
    until: datetime | None = None
    detail: str = ""

    @property
    def label(self) -> str:
        return "Questions turned off" if self.reason == QUESTIONS_OFF else str(Reason(self.reason).label)

    @property
    def explanation(self) -> str:
        if self.reason == QUESTIONS_OFF:
            return "They told the assistant to stop asking about preferences."
        return self.detail or EXPLANATIONS[self.reason]

    @property
    def lift(self) -> Lift | None:
        """How staff can end this silence, if they can."""
        return LIFTS.get(self.reason)


def silences_of(user: ChatUser, rules: Rules, now: datetime) -> Iterator[Silence]:
    """Everything that keeps hints or questions from the user now. A decision names only the first."""
    hint_state = HintState.load(user)
    if rules.paused:
        yield Silence(Reason.PAUSED, detail="All hints are paused in the global rules.")
    if user.opted_out and rules.honour_opt_outs:
        yield Silence(Reason.OPTED_OUT)
    if Conversation.objects.filter(user=user, questions_off=True).exists():
        yield Silence(QUESTIONS_OFF)
    if user.sensitive_at and user.was_sensitive_within(rules.quiet_period, now):
        yield Silence(Reason.QUIET_PERIOD, until=user.sensitive_at + rules.quiet_period)
    if 0 < rules.daily_cap <= hint_state.hints_in_last_day(now):
        yield Silence(Reason.DAILY_CAP)
    if hint_state.had_hint_within(timedelta(minutes=rules.minutes_between_hints), now):
        yield Silence(Reason.TOO_SOON)
    for hint in Hint.objects.filter(enabled=True).exclude(text=""):
        yield from _silences_of_hint(hint, hint_state.cooldown(hint.slug), user, rules, now)


def _silences_of_hint(hint: Hint, cooldown: Cooldown, user: ChatUser, rules: Rules, now: datetime) -> Iterator[Silence]:
    if hint.audience and _was_left_out(user, hint):
        detail = f"It goes to {hint.reach}. Their last message on its topic came with other attributes, or none."
        yield Silence(Reason.NOT_IN_AUDIENCE, hint.slug, detail=detail)
    if not hint.is_rolled_out_to(user.external_id):
        yield Silence(Reason.NOT_ROLLED_OUT, hint.slug)
    is_held_out = hint.holds_out(user.external_id)
    if cooldown.is_muted(rules, now):
        yield Silence(Reason.MUTED, hint.slug, _end_of_mute(cooldown, rules))
    if cooldown.used_at and rules.skip_already_used:
        yield Silence(Reason.ALREADY_USED, hint.slug)
    if cooldown.last_shown_at and cooldown.is_running(hint.cooldown_days, now):
        yield Silence(Reason.COOLDOWN, hint.slug, cooldown.last_shown_at + hint.cooldown)
    if 0 < rules.lifetime_cap <= cooldown.times_shown + (cooldown.times_held_out if is_held_out else 0):
        yield Silence(Reason.LIFETIME_CAP, hint.slug)
    if is_held_out:
        yield Silence(Reason.HOLDOUT, hint.slug)


def _was_left_out(user: ChatUser, hint: Hint) -> bool:
    """Whether the user was outside the audience when that was last judged. Attributes are never stored."""
    judged = user.hint_events.filter(capability=hint.slug).exclude(reason__in=["", *_BEFORE_THE_AUDIENCE])
    return judged.order_by("at", "pk").values_list("reason", flat=True).last() == Reason.NOT_IN_AUDIENCE


def _end_of_mute(cooldown: Cooldown, rules: Rules) -> datetime | None:
    """When the hint's mute ends, or None if it never does."""
    if cooldown.complained_at and rules.complaint_mute_days is None:
        return None
    mutes = [(cooldown.dismissed_at, rules.dismissal_mute_days), (cooldown.complained_at, rules.complaint_mute_days)]
    return max(start + timedelta(days=days) for start, days in mutes if start and days)
