"""A turn as the chat window shows it."""

import re
from collections.abc import Iterator
from typing import Any

from capabilities.engine.match import live_catalogue
from capabilities.models import HintEvent, Reason
from hintsite.core.message import Message
from hintsite.core.models import UserKey
from hintsite.staff.audiences import why_left_out
from hintsite.turns.engine import Turn
from preferences.api.serializers import proposal_json
from preferences.models import Preference
from preferences.proposals.propose import statements_in
from preferences.saved.recall import recall

Json = dict[str, Any]

_OPTION = re.compile(r"\[([\w ]+)\]")
_NOT_ASKED = (
    "already saved, declined or ignored, or held back by the quiet period, the daily limit or “stop asking”. "
    "Reset clears all of these."
)


def saved_json(user: UserKey) -> list[Json]:
    return [{"text": saved.describe(), "category": saved.category} for saved in Preference.of(user)]


def bubbles_json(turn: Turn) -> list[Json]:
    showing = turn.decision.showing
    bubbles: list[Json] = [
        {"text": text, "hint_id": showing.pk if showing and text == showing.text else None} for text in turn.bubbles
    ]
    if turn.reply.asks:
        bubbles[-1] = _question(turn)
    return bubbles


def _question(turn: Turn) -> Json:
    """A text-only chat shows the options as the bubble's last line. Here they become buttons."""
    question, _, last_line = turn.bubbles[-1].rpartition("\n\n")
    if not question:
        return {"text": last_line}
    proposal = proposal_json(turn.reply.proposals[0]) if turn.reply.proposals else None
    return {"text": question, "options": _OPTION.findall(last_line), "proposal": proposal}


def explanation_json(message: Message, turn: Turn) -> Json:
    details = [line for event in turn.decision.candidates for line in _about_candidate(event, message)]
    if not turn.reply.bubbles:
        details += [f"Did not ask about “{statement.value}”: {_NOT_ASKED}" for statement in statements_in(message)]
    if not message.is_group and not turn.reply.handled and (recalled := recall(message.user, message.text)):
        details.append(f"Recalled for your assistant: {'; '.join(saved.describe() for saved in recalled)}")
    reason = turn.decision.reason
    summary = "A hint was shown" if turn.decision.showing else f"No hint: {reason.label.lower()}"
    return {"reason": reason, "summary": summary, "details": details}


def _about_candidate(event: HintEvent, message: Message) -> Iterator[str]:
    reason, hint = Reason(event.reason), live_catalogue.get().hints.get(event.capability)
    yield f"{event.capability}: {reason.label.lower()}, matched {event.trigger or 'by meaning'}"
    if hint and (left_out := why_left_out(hint, reason, message.attributes)):
        yield f"It goes to {hint.reach}. {left_out}"
    elif hint and reason == Reason.SHOWN and hint.rollout_percent < 100:
        yield f"It goes to {hint.reach}. The playground's user is in every rollout above 0%."
    if reason == Reason.TOO_SOON:
        yield f"The global rules keep hints {message.rules.minutes_between_hints:,} minutes apart. Reset clears that."
    if event.variant:
        yield f"This is wording {event.variant} of a test. A user keeps theirs; Reset draws again."
