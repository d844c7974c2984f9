"""From a message to at most one hint."""

from dataclasses import dataclass, field

from capabilities.engine import decide, react
from capabilities.engine.decide import Standing
from capabilities.engine.match import Candidate, live_catalogue
from capabilities.models import HintEvent, Kind
from capabilities.models.reason import Reason
from hintsite.core.db import fast_rows
from hintsite.core.db.locking import locked_user
from hintsite.core.message import Message, note_sensitivity
from hintsite.core.models import ChatUser
from hintsite.language.feedback import Feedback

_FEEDBACK_ON_HINTS = (Feedback.COMPLAINT, Feedback.OPT_OUT, Feedback.OPT_IN)
_KINDS = {Reason.SHOWN: Kind.SHOWN, Reason.HOLDOUT: Kind.HELD_OUT}
_EVENTS_OF_MESSAGE = "SELECT {columns} FROM capabilities_hintevent WHERE user_id = %s AND message_id = %s ORDER BY id"


@dataclass(frozen=True)
class Decision:
    reason: Reason
    candidates: list[HintEvent] = field(default_factory=list)

    @classmethod
    def of(cls, message: Message, candidates: list[HintEvent]) -> "Decision":
        return cls(decide.overall_reason(message, [Reason(candidate.reason) for candidate in candidates]), candidates)

    @property
    def showing(self) -> HintEvent | None:
        return next((candidate for candidate in self.candidates if candidate.kind == Kind.SHOWN), None)


def check_for_hint(message: Message) -> Decision:
    candidates = live_catalogue.get().candidates(message.text)
    if not concerns_user(message, candidates):
        return Decision.of(message, [])
    with locked_user(message.user, dry_run=message.dry_run) as user:
        return decide_and_record(user, message, candidates, earlier_events(user, message))


def concerns_user(message: Message, candidates: list[Candidate]) -> bool:
    return bool(candidates) or message.sensitive or message.feedback in _FEEDBACK_ON_HINTS


def decide_and_record(
    user: ChatUser, message: Message, candidates: list[Candidate], earlier: list[HintEvent], *, asks: bool = False
) -> Decision:
    """The caller holds the user's lock, which is what makes the cooldown a guarantee."""
    if any(event.kind != Kind.UNDELIVERED for event in earlier):
        return Decision.of(message, [event for event in earlier if event.reason])
    note_sensitivity(user, message)
    react.react_to_words(user, message, about=[candidate.hint.slug for candidate in candidates])
    standing = Standing(user)
    reasons = decide.decide(message, candidates, standing, asks=asks)
    decision = Decision.of(message, _record(message, standing, list(zip(candidates, reasons, strict=True))))
    if earlier and decision.showing:
        # The chat server gave up waiting, and its report overtook the message.
        react.give_back(decision.showing)
    return decision


def earlier_events(user: ChatUser, message: Message) -> list[HintEvent]:
    """What is already recorded under this message's id. Those with a reason are the decision on a first try."""
    if not message.message_id:
        return []
    return fast_rows.fetch(HintEvent, _EVENTS_OF_MESSAGE, [user.pk, message.message_id])


def _record(message: Message, standing: Standing, verdicts: list[tuple[Candidate, Reason]]) -> list[HintEvent]:
    events: list[HintEvent] = []
    for candidate, reason in verdicts:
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
        fast_rows.save(event)
        events.append(event)
    return events


def _expose(event: HintEvent, candidate: Candidate, standing: Standing) -> None:
    hint, cooldown = candidate.hint, standing.cooldown(event.capability)
    event.text = hint.text if event.kind == Kind.SHOWN else ""
    event.cooldown_days, event.holdout_percent = hint.cooldown_days, hint.holdout_percent
    event.first_exposure, event.previously_shown_at = not cooldown.exposed, cooldown.last_shown_at
    cooldown.start(event.at, held_out=event.kind == Kind.HELD_OUT)
    fast_rows.save(cooldown)
