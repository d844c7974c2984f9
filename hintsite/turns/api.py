"""The routes that span both features."""

from typing import Any

from django.http import HttpRequest
from django.utils import timezone
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from capabilities.api import EventInput, decision_json, report_from
from hintsite.core.api.messages import MessageInput, message_from
from hintsite.core.api.parsers import json_object_in
from hintsite.core.api.views import BusyView
from hintsite.turns.engine import Turn, check_for_hint, detect, take_report, take_turn
from preferences.api.serializers import proposal_json
from preferences.saved.recall import prompt_block, recall


class TurnInput(MessageInput):
    recall = serializers.BooleanField(required=False, help_text="Also return `prompt`, as /preferences/recall does.")


def turn_json(turn: Turn, *, dry_run: bool = False) -> dict[str, Any]:
    return {
        "bubbles": turn.bubbles,
        "handled": turn.reply.handled,
        "asks": turn.reply.asks,
        **decision_json(turn.decision, dry_run=dry_run),
        "proposals": [proposal_json(preview, dry_run=dry_run) for preview in turn.reply.proposals],
    }


class TurnView(BusyView):
    def post(self, request: HttpRequest) -> dict[str, Any]:
        """Hints and preferences in one call. Append `bubbles` to your reply, and keep no state."""
        values = TurnInput.parse(json_object_in(request))
        message = message_from(values)
        answer = turn_json(take_turn(message), dry_run=message.dry_run)
        if values.get("recall") and not message.is_group:
            answer["prompt"] = prompt_block(recall(message.user, message.text))
        return answer


class HintCheckView(BusyView):
    def post(self, request: HttpRequest) -> dict[str, Any]:
        """Answer a message with at most one hint, or with the reason for silence."""
        message = message_from(MessageInput.parse(json_object_in(request)))
        return decision_json(check_for_hint(message), dry_run=message.dry_run)


class DetectView(APIView):
    def post(self, request: Request) -> Response:
        """Propose the lasting preferences that a message states. No preference is saved."""
        message = message_from(MessageInput.parse(request.data))
        return Response({"proposals": [proposal_json(found, dry_run=message.dry_run) for found in detect(message)]})


class EventView(APIView):
    def post(self, request: Request) -> Response:
        """Report what followed a hint: use, dismissal, complaint, non-delivery, or opting out and in."""
        values = EventInput.parse(request.data)
        return Response({"recorded": take_report(values["user_id"], report_from(values, at=timezone.now()))})
