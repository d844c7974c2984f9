"""A turn as the chat window shows it."""

from collections.abc import Iterator
from typing import Any

from capabilities.engine.match import live_catalogue
from capabilities.models import HintEvent, Reason
from hintsite.core.message import Message
from hintsite.core.models import UserKey
from hintsite.language.packs import ENGLISH, name_of
from hintsite.staff.audiences import why_left_out
from hintsite.turns.engine import Turn
from preferences.api.serializers import proposal_json
from preferences.models import Preference
from preferences.proposals.propose import WhyNot, statements_in, why_not_in
from preferences.reading import holds_secret
from preferences.saved.recall import recall
from preferences.voice import live_voice

Json = dict[str, Any]

_NO_CUE = "no lasting preference was found in it."


def saved_json(user: UserKey) -> list[Json]:
    """What is saved, each as the user would be shown it in its own language."""
    worded = ((saved, live_voice.get().speaking(saved.language).wording) for saved in Preference.of(user))
    return [{"text": saved.describe(wording), "category": wording.term(saved.category)} for saved, wording in worded]


def bubbles_json(turn: Turn) -> list[Json]:
    showing = turn.decision.showing
    bubbles: list[Json] = [
        {"text": text, "hint_id": showing.pk if showing and text == showing.text else None} for text in turn.bubbles
    ]
    if turn.reply.asks:
        bubbles[-1] = _question_json(turn)
    return bubbles


def _question_json(turn: Turn) -> Json:
    """The question's bubble, with its options as buttons where a text-only chat has a last line."""
    reply, voice = turn.reply, live_voice.get().speaking(turn.reply.language)
    return {
        "text": turn.bubbles[-1].removesuffix(voice.with_options("", reply.options)),
        "options": {option: voice.label(option) for option in reply.options} or None,
        "question_id": reply.question_id,
        "proposal": proposal_json(reply.proposals[0]) if reply.proposals else None,
    }


def _not_asked(message: Message, turn: Turn) -> Iterator[str]:
    """A sentence for each thing that the message stated and that drew no question, with its cause."""
    stated = statements_in(message)
    causes = {
        one.value: WhyNot.PRIVATE if message.private else why_not_in(message, one) for one in stated
    } | turn.reply.passed_over
    for value, cause in causes.items():
        if value and cause and not turn.reply.handled:
            yield f"Did not ask about “{value}”: {cause.label}."
    if message.detect and not (stated or turn.bubbles or turn.decision.candidates):
        yield "No question: " + ("secrets are never stored." if holds_secret(message.text.written) else _NO_CUE)


def explanation_json(message: Message, turn: Turn) -> Json:
    """Why the turn did or did not show a hint or ask a question, for staff to read."""
    details = [line for event in turn.decision.candidates for line in _about_candidate(event, message)]
    details += _not_asked(message, turn)
    if message.language not in (None, ENGLISH):
        details.append(f"Language: {name_of(message.language)}")
    if (
        not message.is_group
        and not turn.reply.handled
        and (recalled := recall(message.user, message.text, message.recent_messages, dry_run=message.private))
    ):
        details.append(f"Recalled for your assistant: {'; '.join(saved.describe() for saved in recalled)}")
    reason = turn.decision.reason
    summary = "A hint was shown" if turn.decision.showing else f"No hint: {reason.label.lower()}"
    return {"reason": reason, "summary": summary, "details": details}


def _about_candidate(event: HintEvent, message: Message) -> Iterator[str]:
    """Sentences on how one hint matched, and why it was or was not shown."""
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
