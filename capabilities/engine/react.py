"""What follows a hint: use, dismissal, complaint, non-delivery, opting out. Callers hold the user's lock."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import OuterRef, QuerySet, Subquery

from capabilities.engine.decide import HintState
from capabilities.models import ADOPTION_WINDOW, OPT_OUT_WINDOW, Cooldown, Hint, HintEvent, Kind
from hintsite.core.message import Message
from hintsite.core.models import ChatUser
from hintsite.core.refusals import Refusal, Unknown

REPORTABLE = [Kind.USED, Kind.DISMISSED, Kind.COMPLAINED, Kind.UNDELIVERED, Kind.OPTED_OUT, Kind.OPTED_IN]
_MAX_ID_DIGITS = 18


@dataclass(frozen=True, kw_only=True)
class ReportedEvent:
    """An event as the chat server reports it."""

    kind: Kind
    at: datetime
    capability: str = ""
    hint_id: str = ""
    message_id: str = ""
    question_id: str = ""
    conversation_id: str = ""
    event_id: str = ""


def record_report(user: ChatUser, report: ReportedEvent) -> HintEvent | None:
    """Save a reported event and apply its effects. Returns the new event, or None for a retry."""
    if report.event_id and user.hint_events.filter(event_id=report.event_id).exists():
        return None
    showing = _reported_showing(user, report)
    event = HintEvent(kind=report.kind, at=report.at, event_id=report.event_id)
    if report.kind == Kind.UNDELIVERED:
        event.message_id = showing.message_id if showing else report.message_id
        if _already_undelivered(user, showing, event.message_id):
            return None
    event.capability = showing.capability if showing else _reported_capability(report)
    return _save_and_apply(user, event, showing)


def record_opting(user: ChatUser, message: Message, kind: Kind) -> None:
    """Record that the message opted the user out of hints, or back in."""
    _save_and_apply(user, HintEvent(kind=kind, at=message.now, message_id=message.message_id), None)


def record_complaint(user: ChatUser, message: Message, *, about: list[str]) -> None:
    """Record a complaint against the hint that the user was recently shown, if there is one.

    `about` names the capabilities that the message mentions, to tell which recent hint it means.
    """
    recent = _delivered_showings(user).filter(at__gt=message.now - timedelta(minutes=message.rules.complaint_minutes))
    if showing := recent.filter(capability__in=about).first() or recent.first():
        event = HintEvent(kind=Kind.COMPLAINED, at=message.now, message_id=message.message_id)
        event.capability = showing.capability
        _save_and_apply(user, event, showing)


def give_back(showing: HintEvent) -> None:
    """Mark a showing as undelivered, and undo the cooldown that it started."""
    cooldown = HintState.load(showing.user).cooldown(showing.capability)
    cooldown.give_back(showing.at, showing.previously_shown_at)
    cooldown.save()
    # A later showing must not restore this one's cooldown if it, too, goes undelivered.
    later = _delivered_showings(showing.user).filter(capability=showing.capability, previously_shown_at=showing.at)
    later.update(previously_shown_at=showing.previously_shown_at)
    showing.undelivered = True
    showing.save(update_fields=["undelivered"])


def clear_cooldown(user: ChatUser, capability: str, now: datetime) -> None:
    """End a user's cooldown for one hint, and record that as an event."""
    Cooldown.objects.filter(user=user, capability=capability).update(last_shown_at=None)
    user.hint_events.create(playground=user.playground, kind=Kind.COOLDOWN_CLEARED, capability=capability, at=now)


def _save_and_apply(user: ChatUser, event: HintEvent, showing: HintEvent | None) -> HintEvent:
    """Save the event, and update the cooldown, user and earlier showings that it affects."""
    event.user, event.playground = user, user.playground
    event.save()
    match event.kind:
        case Kind.USED:
            _set_cooldown_time(event, "used_at")
            _credit_adoption(event)
        case Kind.DISMISSED:
            _set_cooldown_time(event, "dismissed_at")
        case Kind.COMPLAINED:
            _set_cooldown_time(event, "complained_at")
            if blamed := showing or _delivered_showings(user).filter(capability=event.capability).first():
                _mark_annoyed(user.hint_events.filter(pk=blamed.pk), event.at)
        case Kind.UNDELIVERED if showing:
            give_back(showing)
        case Kind.OPTED_OUT | Kind.OPTED_IN:
            user.opted_out = event.kind == Kind.OPTED_OUT
            user.save(update_fields=["opted_out"])
            if user.opted_out:
                _mark_annoyed(_delivered_showings(user).filter(at__gte=event.at - OPT_OUT_WINDOW), event.at)
    return event


def _set_cooldown_time(event: HintEvent, field: str) -> None:
    """Set a time field on the user's cooldown row to the event's time, creating the row if needed."""
    Cooldown.objects.update_or_create(user=event.user, capability=event.capability, defaults={field: event.at})


def _credit_adoption(use: HintEvent) -> None:
    """Mark as adopted the showings and hold-outs of this capability within the adoption window."""
    exposures = use.user.hint_events.filter(kind__in=[Kind.SHOWN, Kind.HELD_OUT], capability=use.capability)
    exposures.filter(at__gte=use.at - ADOPTION_WINDOW, adopted_at=None).update(adopted_at=use.at)


def _mark_annoyed(showings: QuerySet[HintEvent], at: datetime) -> None:
    showings.filter(annoyed_at=None).update(annoyed_at=at)


def _delivered_showings(user: ChatUser) -> QuerySet[HintEvent]:
    """The hints that reached the user, newest first."""
    return user.hint_events.filter(kind=Kind.SHOWN, undelivered=False).order_by("-at", "-pk")


def _already_undelivered(user: ChatUser, showing: HintEvent | None, message_id: str) -> bool:
    if showing:
        return showing.undelivered
    return user.hint_events.filter(kind=Kind.UNDELIVERED, message_id=message_id).exists()


def _reported_showing(user: ChatUser, report: ReportedEvent) -> HintEvent | None:
    """The showing that the report names by hint id or message id, if any. A wrong hint id is refused."""
    showings = user.hint_events.filter(kind=Kind.SHOWN)
    if report.hint_id:
        is_id = report.hint_id.isdecimal() and len(report.hint_id) <= _MAX_ID_DIGITS
        if not is_id or not (showing := showings.filter(pk=int(report.hint_id)).first()):
            raise Unknown("hint_id", "This user was shown no hint with this id.")
        if report.capability not in ("", showing.capability):
            raise Refusal("capability", f"That hint_id belongs to {showing.capability}.")
        return showing
    if report.kind == Kind.UNDELIVERED:
        return showings.filter(message_id=report.message_id).last()
    return None


def _reported_capability(report: ReportedEvent) -> str:
    """The report's capability, or "" for events that need none. An unknown slug is refused."""
    if report.kind in (Kind.UNDELIVERED, Kind.OPTED_OUT, Kind.OPTED_IN):
        return ""
    if not Hint.objects.filter(slug=report.capability).exists():
        raise Unknown("capability", f"No hint has the slug {report.capability!r}.")
    return report.capability


def ever_used() -> set[str]:
    """The capabilities with a `used` event. For any other, an adoption of 0 says nothing about the hint."""
    # Asked for an equal one, the planner gambles on a scan, which reads every event when there is none.
    uses = HintEvent.objects.filter(playground=False, kind=Kind.USED, capability__gte=OuterRef("slug"))
    hints = Hint.objects.annotate(use=Subquery(uses.order_by("capability").values("capability")[:1]))
    return {slug for slug in hints.values_list("use", flat=True) if slug}
