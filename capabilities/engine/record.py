"""Writing a decision down: an event for each candidate, and the cooldown of the one that was shown."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime

from capabilities.engine import decide
from capabilities.engine.decide import HintState
from capabilities.engine.match import Candidate
from capabilities.models import Cooldown, Hint, HintEvent, Kind, Reason, wording_digest
from hintsite.core.db import fast_rows
from hintsite.core.message import Message
from hintsite.core.models import ChatUser

_KINDS = {Reason.SHOWN: Kind.SHOWN, Reason.HOLDOUT: Kind.HELD_OUT}


@dataclass(frozen=True)
class Decision:
    """What was decided for one message: the overall reason, and an event for each candidate."""

    reason: Reason
    candidates: list[HintEvent] = field(default_factory=list)
    in_other_language: frozenset[str] = frozenset()  # Slugs
    language: str | None = None  # The message's.
    hint_language: str | None = None
    stopped: frozenset[str] = frozenset()  # Slugs

    @classmethod
    def of(cls, message: Message, events: list[HintEvent], matched: Sequence[Candidate] = ()) -> "Decision":
        """Build the decision from its events."""
        foreign = frozenset(candidate.hint.slug for candidate in matched if candidate.match.other_language)
        shown = {event.capability for event in events if event.kind == Kind.SHOWN}
        hint_language = next((one.language for one in matched if one.hint.slug in shown), message.language)
        reason = decide.overall_reason(message, [Reason(event.reason) for event in events])
        stopped = frozenset(candidate.hint.slug for candidate in matched if candidate.is_stopped)
        return cls(reason, events, foreign, message.language, hint_language, stopped)

    @classmethod
    def recorded(cls, message: Message, user: ChatUser, matched: list[Candidate], *, at: datetime) -> "Decision":
        """Load the decision that was saved for this message, to answer a retry."""
        events = user.hint_events.filter(message_id=message.message_id, at=at).exclude(reason="")
        return cls.of(message, list(events.order_by("pk")), matched)

    @property
    def showing(self) -> HintEvent | None:
        """The event of the hint that was shown, if one was."""
        return next((candidate for candidate in self.candidates if candidate.kind == Kind.SHOWN), None)


def record_decision(
    message: Message, hint_state: HintState, candidates: list[Candidate], reasons: list[Reason]
) -> Decision:
    """Save an event for each candidate, and start the cooldown of any that is shown or held out.

    The caller has held the user's lock since `hint_state` was loaded, which makes the cooldown a guarantee.
    """
    events: list[HintEvent] = []
    for candidate, reason in zip(candidates, reasons, strict=True):
        relevant = decide.is_relevant(candidate, message)
        event = HintEvent(
            user_id=hint_state.user.pk,
            playground=message.user.playground,
            at=message.now,
            kind=_KINDS.get(reason, Kind.HELD_BACK),
            capability=candidate.hint.slug,
            message_id=message.message_id,
            reason=reason,
            trigger=candidate.match.trigger or "",
            relevant=relevant,
            counts_message=relevant and not any(event.relevant for event in events),
        )
        if event.kind != Kind.HELD_BACK:
            _start_showing(event, candidate, hint_state)
        events.append(event)
    for event in events:
        fast_rows.save(event)
    return Decision.of(message, events, candidates)


def _start_showing(event: HintEvent, candidate: Candidate, hint_state: HintState) -> None:
    """Fill in the event of a showing or hold-out, and start the user's cooldown."""
    hint, cooldown = candidate.hint, hint_state.cooldown(event.capability)
    if not candidate.translation:  # A wording test counts only those who get one of its texts.
        event.variant = cooldown.variant = _choose_variant(hint, cooldown, hint_state.user)
    text = candidate.translation or hint.wordings.get(event.variant, hint.text)
    event.text = text if event.kind == Kind.SHOWN else ""
    event.wording = wording_digest(text) if event.variant else ""
    event.cooldown_days, event.holdout_percent = hint.cooldown_days, hint.holdout_percent
    event.first_exposure, event.previously_shown_at = not cooldown.exposed, cooldown.last_shown_at
    event.lineup = hint.lineup if event.first_exposure and event.variant else _first_lineup(event)
    cooldown.start(event.at, held_out=event.kind == Kind.HELD_OUT)
    fast_rows.save(cooldown)


def _first_lineup(later: HintEvent) -> str:
    """The lineup of the user's first showing of this hint, or "" if that had another wording.

    Metrics count a later showing with the first.
    """
    if not later.wording or later.kind != Kind.SHOWN:
        return ""
    same = {name: getattr(later, name) for name in ("user", "capability", "kind", "variant", "wording")}
    return HintEvent.objects.filter(first_exposure=True, **same).values_list("lineup", flat=True).first() or ""


def _choose_variant(hint: Hint, cooldown: Cooldown, user: ChatUser) -> str:
    """The name of the user's wording, or "" outside a test. Users keep theirs for as long as it runs."""
    if not hint.variants:
        return ""
    if cooldown.variant in hint.running_wordings:
        return cooldown.variant
    # In the playground, each Reset draws again.
    return hint.variant_for(str(cooldown.pk) if user.playground else user.external_id)
