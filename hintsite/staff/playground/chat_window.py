"""A turn as the chat window shows it."""

import re
from typing import Any

from capabilities.models import Reason
from hintsite.core.message import Message
from hintsite.core.models import UserKey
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
    details = [
        f"{event.capability}: {Reason(event.reason).label.lower()}, "
        + (f"matched {event.trigger}" if event.trigger else "matched by meaning")
        for event in turn.decision.candidates
    ]
    if not turn.reply.bubbles:
        details += [f"Did not ask about “{statement.value}”: {_NOT_ASKED}" for statement in statements_in(message)]
    if not message.is_group and not turn.reply.handled and (recalled := recall(message.user, message.text)):
        details.append(f"Recalled for your assistant: {'; '.join(saved.describe() for saved in recalled)}")
    reason = turn.decision.reason
    summary = "A hint was shown" if turn.decision.showing else f"No hint: {reason.label.lower()}"
    return {"reason": reason, "summary": summary, "details": details}
