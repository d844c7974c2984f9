"""The routes that make proposals outside a turn."""

from typing import Any

from django.utils import timezone
from drf_spectacular.utils import inline_serializer
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from hintsite.core.api.fields import ExternalId, UserInput
from hintsite.core.api.schema import EXAMPLE_USER, Json, operation
from hintsite.core.message import Message
from hintsite.core.policy import live_policy
from hintsite.language.text import Text
from hintsite.turns.proposing import detect, take_proposal
from hintsite.turns.serializers import EXAMPLE_QUESTION, MessageInput, QuestionSerializer, message_from, question_json
from preferences.api.proposals import ProposalListView
from preferences.api.serializers import ProposalSerializer, example_proposal, proposal_json
from preferences.conversation.replies import Reply
from preferences.models import Polarity
from preferences.proposals.edit import Edits, OneLine
from preferences.proposals.inferring import CUE, statement_from
from preferences.proposals.propose import WhyNot
from preferences.reading import holds_secret
from preferences.reading.definitions import MAX_VALUE

_CAUSES = "\n".join(f"- `{cause}`: {cause.label}" for cause in WhyNot)
_WINDOW = example_proposal(value="window seats", cue=CUE)


class DetectView(APIView):
    @operation(
        "detect_preferences",
        tag="Proposals",
        body=MessageInput,
        bodies={"A preference": EXAMPLE_USER | {"message": "I always book aisle seats"}},
        answer=inline_serializer(
            "Detected",
            {"proposals": ProposalSerializer(many=True, help_text="Needs first, then in message order. 10 at most.")},
        ),
        answers={"A preference": {"proposals": [example_proposal()]}},
    )
    def post(self, request: Request) -> Response:
        """Propose the lasting preferences that a message states. No preference is saved."""
        message = message_from(MessageInput.parse(request.data))
        return Response({"proposals": [proposal_json(found, dry_run=message.dry_run) for found in detect(message)]})


class ProposeInput(UserInput, Edits):
    value = OneLine(allow_blank=False, max_length=MAX_VALUE, help_text="The thing, without the verb or the negation.")
    polarity = serializers.ChoiceField(
        Polarity.values, error_messages={"invalid_choice": "This must be like or avoid."}
    )
    confidence = serializers.FloatField(required=False, min_value=0, max_value=1)
    ask = serializers.BooleanField(required=False, help_text="Also ask, so that the user's next turn can answer.")
    message_id = ExternalId(required=False, help_text="Of the user's message. Its proposals are asked one at a time.")
    is_group = serializers.BooleanField(required=False, help_text="Nothing is proposed in a group.")
    dry_run = serializers.BooleanField(required=False, help_text="Decide and write nothing. Ids in the reply are null.")


class ProposedSerializer(QuestionSerializer):
    proposals = ProposalSerializer(many=True, help_text="With `ask`: the one asked about, then those that wait.")
    why_not = serializers.CharField(allow_null=True, help_text=f"Why there is none. More may follow.\n\n{_CAUSES}")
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
        """Propose what the chat's own LLM has noticed. What is left out is inferred, and no preference is saved."""
        try:
            values = ProposeInput.parse(request.data)
        except serializers.ValidationError as error:
            if not _is_only_about_secrets(error):
                raise
            return Response(_proposed_json(_refusal(WhyNot.SECRET), dry_run=False))
        return Response(_proposed_json(_propose(values), dry_run=values.get("dry_run", False)))


def _propose(values: dict[str, Any]) -> Reply:
    now, statement = timezone.now(), statement_from(values, min_confidence=live_policy.get().rules.min_confidence)
    if holds_secret(f"{values.get('key', '').replace('_', ' ')} is {statement.value}"):
        return _refusal(WhyNot.SECRET)
    call = Message(
        user=values["user_id"],
        text=Text.of(repr((statement, values.get("ask", False)))),
        **{name: values[name] for name in ("message_id", "is_group", "dry_run") if name in values},
        now=now,
        is_live=True,
    )
    if call.is_group or statement.confidence < call.rules.min_confidence:
        return _refusal(WhyNot.GROUP_CHAT if call.is_group else WhyNot.LOW_CONFIDENCE)
    return take_proposal(call, statement, ask=values.get("ask", False))


def _refusal(cause: WhyNot) -> Reply:
    return Reply(passed_over={"": cause})


def _is_only_about_secrets(error: serializers.ValidationError) -> bool:
    codes = error.get_codes()
    return isinstance(codes, dict) and all(found == ["secret"] for found in codes.values())


def _proposed_json(reply: Reply, *, dry_run: bool) -> Json:
    return {
        "proposals": [proposal_json(preview, dry_run=dry_run) for preview in reply.proposals],
        "why_not": next(iter(reply.passed_over.values()), None),
        "bubbles": reply.bubbles,
        **question_json(reply, dry_run=dry_run),
    }
