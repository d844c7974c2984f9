"""The body that /turns, /hints/check and /preferences/detect share, and the answer to a turn."""

from collections.abc import Mapping
from typing import Any

from rest_framework import serializers

from capabilities.api import HintDecisionSerializer, decision_json
from hintsite.core.api.fields import AnyText, ExternalId, Input, Moment, RecentMessages, Scalar, TimeZone, UserInput
from hintsite.core.api.schema import Json, Output
from hintsite.core.message import MAX_MESSAGE_LENGTH, Message
from hintsite.language.text import Text
from hintsite.turns.engine import Turn
from preferences.api.serializers import ProposalSerializer, proposal_json
from preferences.conversation.replies import Reply
from preferences.proposals.propose import WhyNot

MAX_SERVICES = 1000
MAX_ATTRIBUTES = 50
EXAMPLE_QUESTION = {"question_id": "5e0c2b7a-41d9-4a86-b3f2-9d1e7c6a0f58", "asked_at": "2026-01-09T10:30:00.004120Z"}
THREAD_HELP = "The thread. A question can be answered only in the thread where it was asked."
TIME_ZONE_HELP = "The user's, such as `America/Los_Angeles`. “until Friday” is worked out and shown in it."
PRIVATE_HELP = "A private chat: recall works, but nothing is hinted, asked or written."
REPORTS_DELIVERY_HELP = "You will tell /turns/reports when a question has gone out. Until then a yes does not count."
WHY_NOT_HELP = "Why something that was stated drew no question. More causes may follow.\n\n" + "\n".join(
    f"- `{cause}`: {cause.label}" for cause in WhyNot
)


class ConnectedServices(serializers.DictField):
    child = serializers.BooleanField(allow_null=True)

    def to_internal_value(self, data: Any) -> dict[Any, Any]:
        if isinstance(data, dict) and len(data) > MAX_SERVICES:
            raise serializers.ValidationError(f"Name no more than {MAX_SERVICES} services.")
        return super().to_internal_value(data)


class Attributes(serializers.DictField):
    child = Scalar(allow_null=True)

    def to_internal_value(self, data: Any) -> dict[Any, Any]:
        if isinstance(data, dict) and len(data) > MAX_ATTRIBUTES:
            raise serializers.ValidationError(f"Send no more than {MAX_ATTRIBUTES} attributes.")
        return {name: value for name, value in super().to_internal_value(data).items() if value is not None}


class Classification(Input):
    intent = AnyText(required=False, help_text="`emotional_support`, `urgent` or `crisis` silences the turn.")


class MessageInput(UserInput):
    message = AnyText(max_length=MAX_MESSAGE_LENGTH, help_text="What the user wrote. It is never stored or logged.")
    message_id = ExternalId(required=False, help_text="Unique per user. A retry gets the same answer and counts once.")
    is_group = serializers.BooleanField(required=False, help_text="Group chats get no hints and no questions.")
    connected_services = ConnectedServices(required=False, help_text="A service that is not named is not connected.")
    active_miniapp = AnyText(required=False, help_text="The slug of the capability that the user is using now.")
    classification = Classification(required=False)
    recent_messages = RecentMessages(
        required=False, help_text="Oldest first. Context for a preference, and for recall."
    )
    attributes = Attributes(required=False, help_text="Texts, numbers or booleans about the user. Never stored.")
    locale = AnyText(
        required=False,
        max_length=255,
        help_text="Such as `en-GB`: the language of a message too short to tell, and the attribute `locale`.",
    )
    sent_at = Moment(required=False, help_text="When the user sent it. It cannot answer a question made after that.")
    question_id = ExternalId(required=False, help_text="The question that it answers, as from a button.")
    conversation_id = ExternalId(required=False, help_text=THREAD_HELP)
    time_zone = TimeZone(required=False, help_text=TIME_ZONE_HELP)
    private = serializers.BooleanField(required=False, help_text=PRIVATE_HELP)
    detect = serializers.BooleanField(required=False, help_text="False leaves noticing preferences to your LLM.")
    dry_run = serializers.BooleanField(required=False, help_text="Decide and write nothing. Ids in the reply are null.")


def message_from(values: Mapping[str, Any], **overrides: Any) -> Message:
    """Turn the values that `MessageInput` validated into the message that the engine reads."""
    services = values.get("connected_services", {})
    locale = {"locale": values["locale"]} if values.get("locale") else {}
    fields = {
        "user": values["user_id"],
        "text": Text.of(values["message"]),
        "message_id": values.get("message_id", ""),
        "is_group": values.get("is_group", False),
        "connected_services": frozenset(name.casefold() for name, connected in services.items() if connected),
        "active_miniapp": values.get("active_miniapp", ""),
        "intent": values.get("classification", {}).get("intent", ""),
        "recent_messages": tuple(values.get("recent_messages", ())),
        "attributes": values.get("attributes", {}) | locale,
        "sent_at": values.get("sent_at"),
        "question_id": values.get("question_id", ""),
        "conversation_id": values.get("conversation_id", ""),
        "reports_delivery": values.get("reports_delivery", False),
        "time_zone": values.get("time_zone"),
        "private": values.get("private", False),
        "detect": values.get("detect", True),
        "dry_run": values.get("dry_run", False),
    }
    return Message(**fields | overrides)


class TurnInput(MessageInput):
    recall = serializers.BooleanField(required=False, help_text="Also return `prompt`, as /preferences/recall does.")
    reports_delivery = serializers.BooleanField(required=False, help_text=REPORTS_DELIVERY_HELP)


class QuestionSerializer(Output):
    question_id = serializers.CharField(
        required=False, allow_null=True, help_text="Comes with a question. Send it back with a button's answer."
    )
    asked_at = serializers.DateTimeField(
        required=False, allow_null=True, help_text="When the question was made. An answer's `sent_at` is not earlier."
    )


def question_json(reply: Reply, *, dry_run: bool) -> Json:
    """The question's id and time for an answer, or nulls if there is none or it is a dry run."""
    if dry_run or not reply.asked_at:
        return {"question_id": None, "asked_at": None}
    return {"question_id": reply.question_id, "asked_at": reply.asked_at.isoformat().replace("+00:00", "Z")}


class TurnSerializer(HintDecisionSerializer, QuestionSerializer):
    bubbles = serializers.ListField(child=serializers.CharField(), help_text="Send these after your own reply.")
    handled = serializers.BooleanField(help_text="The bubbles answer the user, so you need not write a reply.")
    asks = serializers.BooleanField(
        help_text="The last bubble is a question. If your reply asks too, drop it as `undelivered`."
    )
    proposals = ProposalSerializer(many=True, help_text="The one asked about, then those that wait their turn.")
    why_not = serializers.CharField(required=False, allow_null=True, help_text=WHY_NOT_HELP)
    language = serializers.CharField(
        required=False, allow_null=True, help_text="The message's language in two letters, or null if unsure."
    )
    prompt = serializers.CharField(required=False, help_text="With `recall`, in a one-to-one chat: text for your LLM.")


def turn_json(turn: Turn, *, dry_run: bool) -> Json:
    """A turn as `TurnSerializer` describes it. Built by hand for speed: every message needs one."""
    return {
        "bubbles": turn.bubbles,
        "handled": turn.reply.handled,
        "asks": turn.reply.asks,
        **question_json(turn.reply, dry_run=dry_run),
        **decision_json(turn.decision, dry_run=dry_run),
        "proposals": [proposal_json(preview, dry_run=dry_run) for preview in turn.reply.proposals],
        "why_not": turn.reply.why_not,
        "language": turn.decision.language,
    }
