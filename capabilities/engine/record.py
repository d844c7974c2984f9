"""Writing a decision down: an event for each candidate, and the cooldown of the one that was shown."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime

from capabilities.engine import decide
from capabilities.engine.decide import Standing
from capabilities.engine.match import Candidate
from capabilities.models import Cooldown, Hint, HintEvent, Kind, Reason, wording_digest
from hintsite.core.db import fast_rows
from hintsite.core.message import Message
from hintsite.core.models import ChatUser

_KINDS = {Reason.SHOWN: Kind.SHOWN, Reason.HOLDOUT: Kind.HELD_OUT}


@dataclass(frozen=True)
class Decision:
    reason: Reason
    candidates: list[HintEvent] = field(default_factory=list)
    in_other_language: frozenset[str] = frozenset()  # Slugs

    @classmethod
    def of(cls, message: Message, events: list[HintEvent], matched: Sequence[Candidate] = ()) -> "Decision":
        foreign = frozenset(candidate.hint.slug for candidate in matched if candidate.match.other_language)
        return cls(decide.overall_reason(message, [Reason(event.reason) for event in events]), events, foreign)

    @classmethod
    def recorded(cls, message: Message, user: ChatUser, matched: list[Candidate], *, at: datetime) -> "Decision":
        """What was decided when this message came before."""
        events = user.hint_events.filter(message_id=message.message_id, at=at).exclude(reason="")
        return cls.of(message, list(events.order_by("pk")), matched)

    @property
    def showing(self) -> HintEvent | None:
        return next((candidate for candidate in self.candidates if candidate.kind == Kind.SHOWN), None)


def record_decision(
    message: Message, standing: Standing, candidates: list[Candidate], reasons: list[Reason]
) -> Decision:
    """The caller has held the user's lock since `standing` was loaded, which makes the cooldown a guarantee."""
    events: list[HintEvent] = []
    for candidate, reason in zip(candidates, reasons, strict=True):
        relevant = decide.is_relevant(candidate, message)
        event = HintEvent(
            user_id=standing.user.pk,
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
            _expose(event, candidate, standing)
        events.append(event)
    for event in events:
        fast_rows.save(event)
    return Decision.of(message, events, candidates)


def _expose(event: HintEvent, candidate: Candidate, standing: Standing) -> None:
    hint, cooldown = candidate.hint, standing.cooldown(event.capability)
    event.variant = cooldown.variant = _variant(hint, cooldown, standing.user)
    text = hint.wordings.get(event.variant, hint.text)
    event.text = text if event.kind == Kind.SHOWN else ""
    event.wording = wording_digest(text) if event.variant else ""
    event.cooldown_days, event.holdout_percent = hint.cooldown_days, hint.holdout_percent
    event.first_exposure, event.previously_shown_at = not cooldown.exposed, cooldown.last_shown_at
    event.lineup = hint.lineup if event.first_exposure else _first_lineup(event)
    cooldown.start(event.at, held_out=event.kind == Kind.HELD_OUT)
    fast_rows.save(cooldown)


def _first_lineup(later: HintEvent) -> str:
    """A later showing counts with the user's first, unless that had another wording."""
    if not later.wording or later.kind != Kind.SHOWN:
        return ""
    same = {name: getattr(later, name) for name in ("user", "capability", "kind", "variant", "wording")}
    return HintEvent.objects.filter(first_exposure=True, **same).values_list("lineup", flat=True).first() or ""


def _variant(hint: Hint, cooldown: Cooldown, user: ChatUser) -> str:
    """Empty outside a wording test. Users keep theirs for as long as it exists."""
    if not hint.variants:
        return ""
    if cooldown.variant in hint.wordings:
        return cooldown.variant
    # In the playground, each Reset draws again.
    return hint.variant_for(str(cooldown.pk) if user.playground else user.external_id)
