"""What we do when a user speaks of the hints and questions themselves: "no more tips", "stop asking"."""

from dataclasses import replace

from capabilities.engine import react
from capabilities.engine.match import Candidate
from capabilities.models import Kind
from hintsite.core.message import Message
from hintsite.core.models import ChatUser
from hintsite.language.feedback import Feedback
from preferences.conversation.replies import Reply
from preferences.models import Conversation
from preferences.voice import live_voice

ON_HINTS = (Feedback.COMPLAINT, Feedback.OPT_OUT, Feedback.OPT_IN)
ON_QUESTIONS = (Feedback.STOP_ASKING, Feedback.RESUME_ASKING)

_ACKNOWLEDGED = (Feedback.OPT_OUT, Feedback.OPT_IN, *ON_QUESTIONS)
_OPTING = {Feedback.OPT_OUT: Kind.OPTED_OUT, Feedback.OPT_IN: Kind.OPTED_IN}


def switch(message: Message, user: ChatUser, conversation: Conversation | None) -> None:
    """Turn hints or questions off or on, in memory, so that it already holds for this turn."""
    if message.feedback in _OPTING:
        user.opted_out = message.feedback == Feedback.OPT_OUT
    if message.feedback in ON_QUESTIONS and conversation:
        conversation.questions_off = message.feedback == Feedback.STOP_ASKING


def acknowledged(message: Message, reply: Reply) -> Reply:
    """The reply, with a bubble in front if the message turned hints or questions off or on."""
    if message.feedback not in _ACKNOWLEDGED or message.sensitive:
        return reply
    voice = live_voice.get().speaking(reply.language or message.language)
    if (bubble := voice.say(str(message.feedback))) in reply.bubbles:
        return reply
    handled = reply.handled if reply.bubbles else message.says_one_thing
    return replace(reply, bubbles=[bubble, *reply.bubbles], handled=handled)


def record(message: Message, user: ChatUser, candidates: list[Candidate]) -> None:
    """Save the event for an opt-out, an opt-in or a complaint, if the message is one.

    `candidates` tell which recent hint a complaint is about.
    """
    if message.feedback in _OPTING:
        react.record_opting(user, message, _OPTING[message.feedback])
    elif message.feedback == Feedback.COMPLAINT:
        react.record_complaint(user, message, about=[candidate.hint.slug for candidate in candidates])
