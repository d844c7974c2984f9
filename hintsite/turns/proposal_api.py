"""The routes that make proposals outside a turn."""

from contextlib import suppress
from typing import Any

from drf_spectacular.utils import inline_serializer
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from hintsite.core.api.fields import AnyText, ExternalId, TimeZone, UserInput
from hintsite.core.api.schema import EXAMPLE_USER, Json, operation
from hintsite.core.message import Message
from hintsite.core.policy import live_policy
from hintsite.files import parse_time
from hintsite.language.glossary import language_of_thing, things
from hintsite.language.languages import code_in
from hintsite.language.packs import TRANSLATED
from hintsite.language.text import Text
from hintsite.turns.proposing import detect, take_forgetting, take_proposal
from hintsite.turns.serializers import (
    EXAMPLE_QUESTION,
    REPORTS_DELIVERY_HELP,
    THREAD_HELP,
    TIME_ZONE_HELP,
    WHY_NOT_HELP,
    MessageInput,
    QuestionSerializer,
    message_from,
    question_json,
)
from preferences.api.proposals import ProposalListView
from preferences.api.serializers import ProposalSerializer, example_proposal, proposal_json
from preferences.conversation.replies import Reply
from preferences.proposals.edit import Edits, OneLine
from preferences.proposals.inferring import CUE, statement_from
from preferences.proposals.propose import WhyNot
from preferences.reading import holds_secret
from preferences.reading.definitions import MAX_VALUE

_ABOUT_THE_CALL = ("message_id", "conversation_id", "reports_delivery", "is_group", "private", "time_zone", "dry_run")
_WINDOW = example_proposal(value="window seats", cue=CUE)


class DetectView(APIView):
    @operation(
        "detect_preferences",
        tag="Proposals",
        body=MessageInput,
        bodies={"A preference": EXAMPLE_USER | {"message": "I always book aisle seats"}},
        answer=inline_serializer(
            "Detected",
            {"proposals": ProposalSerializer(many=True, help_text="Needs first, then in message order.")},
        ),
        answers={"A preference": {"proposals": [example_proposal()]}},
    )
    def post(self, request: Request) -> Response:
        """Propose the lasting preferences that a message states. No preference is saved."""
        message = message_from(MessageInput.parse(request.data))
        return Response({"proposals": [proposal_json(found, dry_run=message.dry_run) for found in detect(message)]})


class ProposeInput(UserInput, Edits):
    value = OneLine(
        required=False,
        allow_blank=False,
        max_length=MAX_VALUE,
        help_text="The thing, without the verb or the negation.",
    )
    replaces = ExternalId(required=False, help_text="The id of a saved preference that it would take the place of.")
    forget = ExternalId(required=False, help_text="In place of `value` and `polarity`: the id of one to ask to forget.")
    confidence = serializers.FloatField(required=False, min_value=0, max_value=1)
    ask = serializers.BooleanField(required=False, help_text="Also ask, so that the user's next turn can answer.")
    message_id = ExternalId(required=False, help_text="Of the user's message. Its proposals are asked one at a time.")
    locale = AnyText(
        required=False, max_length=255, help_text="The language to ask in, where the value does not show it."
    )
    conversation_id = ExternalId(required=False, help_text=THREAD_HELP)
    reports_delivery = serializers.BooleanField(required=False, help_text=REPORTS_DELIVERY_HELP)
    is_group = serializers.BooleanField(required=False, help_text="Nothing is proposed in a group.")
    dry_run = serializers.BooleanField(required=False, help_text="Decide and write nothing. Ids in the reply are null.")
    time_zone = TimeZone(required=False, help_text=TIME_ZONE_HELP)
    private = serializers.BooleanField(required=False, help_text="Nothing is proposed in a private chat.")

    def to_internal_value(self, data: Any) -> Any:
        """An end that names no zone is in `time_zone`."""
        with suppress(KeyError, TypeError, ValueError, serializers.ValidationError):  # The fields report these.
            if zone := self.fields["time_zone"].run_validation(data["time_zone"]):
                data = {**data, "expires_at": parse_time(data["expires_at"], zone=zone)}
        return super().to_internal_value(data)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if not attrs.get("forget"):
            if missing := next((name for name in ("value", "polarity") if name not in attrs), None):
                raise serializers.ValidationError({missing: "This field is required."}, code="required")
        elif "value" in attrs or attrs.get("replaces"):
            raise serializers.ValidationError({"forget": "Send either this or a value. To change one, use replaces."})
        elif not attrs.get("ask"):
            raise serializers.ValidationError({"ask": "This must be true with forget, since the user has to agree."})
        return attrs


class ProposedSerializer(QuestionSerializer):
    proposals = ProposalSerializer(many=True, help_text="With `ask`: the one asked about, then those that wait.")
    why_not = serializers.CharField(allow_null=True, help_text=WHY_NOT_HELP)
    bubbles = serializers.ListField(child=serializers.CharField(), help_text="With `ask`: the one open question.")


class ProposalsView(ProposalListView):
    @operation(
        "propose",
        tag="Proposals",
        body=ProposeInput,
        bodies={"Ask": EXAMPLE_USER | {"value": "window seats", "polarity": "like", "ask": True}},
        answer=ProposedSerializer,
        answers={
            "Ask": {
                "proposals": [_WINDOW],
                "why_not": None,
                "bubbles": [f"{_WINDOW['prompt']}\n\n[Yes] [No] [Edit]"],
                **EXAMPLE_QUESTION,
            }
        },
    )
    def post(self, request: Request) -> Response:
        """Propose to save, replace or forget, as the chat's own LLM sees fit. Nothing changes until the user agrees."""
        try:
            values = ProposeInput.parse(request.data)
        except serializers.ValidationError as error:
            if not _is_only_about_secrets(error):
                raise
            return Response(_proposed_json(_refusal(WhyNot.SECRET), dry_run=False))
        return Response(_proposed_json(_propose(values), dry_run=values.get("dry_run", False)))


def _propose(values: dict[str, Any]) -> Reply:
    """Propose what the validated body says, unless it is a secret, unsure, or from a group or a private chat."""
    if values.get("private") or values.get("is_group"):
        return _refusal(WhyNot.PRIVATE if values.get("private") else WhyNot.GROUP_CHAT)
    of_locale = code_in(values.get("locale", ""))
    if preference_id := values.get("forget"):
        return take_forgetting(_call(values, f"forget {preference_id}", of_locale or ""), preference_id)
    least = live_policy.get().rules.min_confidence
    statement = statement_from(values, _language_of(values["value"], of_locale) or "", least)
    if holds_secret(f"{values.get('key', '').replace('_', ' ')} is {statement.value}"):
        return _refusal(WhyNot.SECRET)
    if statement.confidence < least:
        return _refusal(WhyNot.LOW_CONFIDENCE)
    ask, replaces = values.get("ask", False), values.get("replaces", "")
    call = _call(values, repr((statement, ask, replaces)), statement.language)
    return take_proposal(call, statement, ask=ask, replaces=replaces)


def _call(values: dict[str, Any], about: str, language: str) -> Message:
    """A stand-in for a message. Its text says what the call is about, so that a retry is known by it."""
    fields = {name: values[name] for name in _ABOUT_THE_CALL if name in values}
    return Message(user=values["user_id"], text=Text.of(about), given_language=language, is_live=True, **fields)


def _language_of(value: str, of_locale: str | None) -> str | None:
    """The locale's language, unless only another one has the value. An LLM may name things in English for anybody."""
    if of_locale in TRANSLATED and things(of_locale).look_up(value):
        return of_locale
    return language_of_thing(value) or of_locale


def _refusal(cause: WhyNot) -> Reply:
    """A reply that proposes nothing, for this cause."""
    return Reply(passed_over={"": cause})


def _is_only_about_secrets(error: serializers.ValidationError) -> bool:
    codes = error.get_codes()
    return isinstance(codes, dict) and all(found == ["secret"] for found in codes.values())


def _proposed_json(reply: Reply, *, dry_run: bool) -> Json:
    return {
        "proposals": [proposal_json(preview, dry_run=dry_run) for preview in reply.proposals],
        "why_not": reply.why_not,
        "bubbles": reply.bubbles,
        **question_json(reply, dry_run=dry_run),
    }
