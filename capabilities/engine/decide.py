"""Which candidate to show, and why not the others: cooldown, caps, mutes and the rest."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from django.utils.functional import cached_property

from capabilities.engine.match import Candidate
from capabilities.models import Cooldown, Hint, Reason
from hintsite.core.db import fast_rows
from hintsite.core.message import Message
from hintsite.core.models import ChatUser
from hintsite.language.feedback import Feedback

_COOLDOWNS = "SELECT {columns} FROM capability_hint_cooldowns WHERE user_id = %s"


@dataclass(frozen=True)
class HintState:
    """A locked user's cooldown rows, one for each capability."""

    user: ChatUser
    rows: Iterable[Cooldown] = ()

    @classmethod
    def load(cls, user: ChatUser) -> "HintState":
        return cls(user, fast_rows.select(Cooldown, _COOLDOWNS, [user.pk]))

    @cached_property
    def cooldowns(self) -> dict[str, Cooldown]:
        return {row.capability: row for row in self.rows}

    def cooldown(self, capability: str) -> Cooldown:
        """The user's row for this capability, unsaved if it is new."""
        if capability not in self.cooldowns:
            self.cooldowns[capability] = Cooldown(user_id=self.user.pk, capability=capability)
        return self.cooldowns[capability]

    def hints_in_last_day(self, now: datetime) -> int:
        return sum(len(cooldown.showings_in_last_day(now)) for cooldown in self.cooldowns.values())

    def had_hint_within(self, period: timedelta, now: datetime) -> bool:
        return bool(period) and any(cooldown.was_delivered_within(period, now) for cooldown in self.cooldowns.values())


ABOUT_HINTS = (Feedback.COMPLAINT, Feedback.OPT_OUT)


def with_candidates(message: Message, candidates: list[Candidate]) -> Message:
    """The message, marked `before_a_hint` if any candidate is on topic, so that distress is judged warily."""
    may_get_hint = any(is_on_topic(candidate, message) for candidate in candidates)
    return replace(message, before_a_hint=True) if may_get_hint else message


def decide(message: Message, candidates: list[Candidate], hint_state: HintState, *, asks: bool) -> list[Reason]:
    """For each candidate, `SHOWN` or the reason why not. At most one is shown.

    `asks` says that this turn asks or answers a preference question.
    """
    reasons: list[Reason] = []
    for candidate in candidates:
        reasons.append(
            reason_to_stay_silent(message)
            or reason_in_message(candidate, message)
            or reason_in_history(candidate.hint, message, hint_state)
            or _reason_in_turn(candidate.hint, message, asks=asks, outranked=Reason.SHOWN in reasons)
        )
    return reasons


def overall_reason(message: Message, reasons: list[Reason]) -> Reason:
    """The one reason reported for the message: `SHOWN` if a hint is, or else the top candidate's."""
    if not reasons:
        return reason_to_stay_silent(message) or Reason.NO_MATCH
    return Reason.SHOWN if Reason.SHOWN in reasons else reasons[0]


def reason_to_stay_silent(message: Message) -> Reason | None:
    """Why this message may get no hint at all: a private or group chat, a pause or distress. None if it may."""
    if message.private:
        return Reason.PRIVATE
    if message.rules.paused:
        return Reason.PAUSED
    if message.is_group:
        return Reason.GROUP_CHAT
    if message.sensitive:
        return Reason.SENSITIVE
    return None


def reason_in_message(candidate: Candidate, message: Message) -> Reason | None:
    """Why this hint does not suit this message, whatever the user's history. None if it does."""
    hint = candidate.hint
    if not hint.text or candidate.is_stopped:
        return Reason.NO_HINT_TEXT
    if not is_on_topic(candidate, message):
        return Reason.OFF_TOPIC
    if left_out := reason_to_leave_out(candidate, message):
        return left_out
    if any(service.casefold() in message.connected_services for service in hint.services):
        return Reason.SERVICE_CONNECTED
    if hint.exclude_if_active and message.active_miniapp == hint.slug:
        return Reason.MINIAPP_ACTIVE
    return None


def reason_to_leave_out(candidate: Candidate, message: Message) -> Reason | None:
    """Whether the user is outside the hint's audience or rollout, as a reason. None if inside both."""
    hint, user = candidate.hint, message.user
    if candidate.audience.unmet_by(message.attributes):
        return Reason.NOT_IN_AUDIENCE
    # Staff who try a hint are among the first to get it.
    if not (hint.rollout_percent > 0 if user.playground else hint.is_rolled_out_to(user.external_id)):
        return Reason.NOT_ROLLED_OUT
    return None


def reason_in_history(hint: Hint, message: Message, hint_state: HintState) -> Reason | None:
    """Why the user's past rules this hint out: an opt-out, a mute, its cooldown or a cap. None if nothing does."""
    rules, now, user, cooldown = message.rules, message.now, hint_state.user, hint_state.cooldown(hint.slug)
    if user.opted_out and rules.honour_opt_outs:
        return Reason.OPTED_OUT
    if cooldown.is_muted(rules, now):
        return Reason.MUTED
    if cooldown.used_at and rules.skip_already_used:
        return Reason.ALREADY_USED
    if user.was_sensitive_within(rules.quiet_period, now):
        return Reason.QUIET_PERIOD
    if cooldown.is_running(hint.cooldown_days, now):
        return Reason.COOLDOWN
    times_held_out = cooldown.times_held_out if is_in_control_group(hint, message) else 0
    if 0 < rules.lifetime_cap <= cooldown.times_shown + times_held_out:
        return Reason.LIFETIME_CAP
    if 0 < rules.daily_cap <= hint_state.hints_in_last_day(now):
        return Reason.DAILY_CAP
    if hint_state.had_hint_within(timedelta(minutes=rules.minutes_between_hints), now):
        return Reason.TOO_SOON
    return None


def _reason_in_turn(hint: Hint, message: Message, *, asks: bool, outranked: bool) -> Reason:
    """`SHOWN`, unless a preference question or another hint comes first, or the user is in the control group."""
    if asks and message.rules.yield_to_questions:
        return Reason.PREFERENCE_ASKED
    if outranked:
        return Reason.OUTRANKED
    if is_in_control_group(hint, message):
        return Reason.HOLDOUT
    return Reason.SHOWN


def is_on_topic(candidate: Candidate, message: Message) -> bool:
    # "stop suggesting trip stuff" is about our hints, not about a trip.
    if message.feedback in ABOUT_HINTS:
        return False
    return candidate.match.on_topic or not (message.rules.skip_off_topic or candidate.match.other_language)


def is_in_control_group(hint: Hint, message: Message) -> bool:
    return not message.user.playground and hint.holds_out(message.user.external_id)


def is_relevant(candidate: Candidate, message: Message) -> bool:
    """Whether the message counts in the denominator of this hint's shown rate."""
    return (
        not message.is_group
        and bool(candidate.hint.text)
        and not candidate.is_stopped
        and is_on_topic(candidate, message)
        and not reason_to_leave_out(candidate, message)
        and not is_in_control_group(candidate.hint, message)
    )
