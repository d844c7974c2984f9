"""A turn as the chat window shows it."""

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
from preferences.proposals.propose import why_not_in
from preferences.reading import holds_secret
from preferences.saved.recall import recall
from preferences.vocabulary import live_reader
from preferences.voice import live_voice

Json = dict[str, Any]

_NO_CUE = "no cue found a lasting preference in it."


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
    reply, voice = turn.reply, live_voice.get()
    return {
        "text": turn.bubbles[-1].removesuffix(voice.with_options("", reply.options)),
        "options": {option: voice.label(option) for option in reply.options} or None,
        "question_id": reply.question_id,
        "proposal": proposal_json(reply.proposals[0]) if reply.proposals else None,
    }


def _not_asked(message: Message, turn: Turn) -> Iterator[str]:
    """Each thing that the message stated and that drew no question, with its one cause."""
    stated = live_reader.get().read(message.text, message.recent_messages, now=message.now)
    causes = {statement.value: why_not_in(message, statement) for statement in stated} | turn.reply.passed_over
    for value, cause in causes.items():
        if cause and not turn.reply.handled:
            yield f"Did not ask about “{value}”: {cause.label}."
    if not (stated or turn.bubbles or turn.decision.candidates):
        yield "No question: " + ("secrets are never stored." if holds_secret(message.text.written) else _NO_CUE)


def explanation_json(message: Message, turn: Turn) -> Json:
    details = [line for event in turn.decision.candidates for line in _about_candidate(event, message)]
    details += _not_asked(message, turn)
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
