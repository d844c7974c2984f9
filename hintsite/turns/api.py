"""The routes that a chat server calls with each message, and the one that reports what followed."""

from django.http import HttpRequest
from django.utils import timezone
from drf_spectacular.utils import inline_serializer
from prometheus_client import Counter
from rest_framework.fields import BooleanField
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from capabilities.api import EventInput, HintDecisionSerializer, decision_json, report_from
from capabilities.models import Reason
from hintsite.core.api.parsers import json_object_in
from hintsite.core.api.schema import EXAMPLE_USER, NOT_FOUND, Json, operation
from hintsite.core.api.views import BusyView
from hintsite.core.monitoring.series import Family
from hintsite.core.server.bodies import ARRIVED_AT
from hintsite.turns.engine import check_for_hint, take_report, take_turn
from hintsite.turns.serializers import (
    EXAMPLE_QUESTION,
    MessageInput,
    TurnInput,
    TurnSerializer,
    message_from,
    turn_json,
)
from preferences.api.serializers import example_proposal
from preferences.saved.recall import prompt_block, recall

decisions = Family(Counter, "hintsite_decisions_total", "Messages answered, less dry runs.", "reason", Reason.values)

_TRIP = EXAMPLE_USER | {"message": "planning a vacation to italy"}
_SEAT = EXAMPLE_USER | {"message": "I always book aisle seats"}
_EVERY_FIELD = _TRIP | {
    "user_id": "u2",
    "message_id": "m-81",
    "is_group": False,
    "connected_services": {"calendar": True, "gmail": False},
    "active_miniapp": "bill_split",
    "classification": {"intent": "chitchat"},
    "recent_messages": ["any plans for the summer?"],
    "dry_run": True,
}
_HINT = "btw i can help plan trips if u want - just say 'plan a trip'"
_SHOWN: Json = {
    "hint": {"id": "1", "capability": "trip_planner", "text": _HINT},
    "reason": "shown",
    "candidates": [{"capability": "trip_planner", "reason": "shown"}],
}
_SILENCE: Json = {"hint": None, "reason": "no_match", "candidates": []}
_NO_QUESTION = {"question_id": None, "asked_at": None}
_PROPOSAL = example_proposal()
_QUESTION = f"{_PROPOSAL['prompt']}\n\n[Yes] [No] [Edit]"


class TurnView(BusyView):
    @operation(
        "turn",
        tag="Turns",
        body=TurnInput,
        bodies={"A hint": _TRIP, "A question": _SEAT, "Every field": _EVERY_FIELD},
        answer=TurnSerializer,
        answers={
            "A hint": {"bubbles": [_HINT], "handled": False, "asks": False, **_NO_QUESTION, **_SHOWN, "proposals": []},
            "A question": {
                "bubbles": [_QUESTION],
                "handled": False,
                "asks": True,
                **EXAMPLE_QUESTION,
                **_SILENCE,
                "proposals": [_PROPOSAL],
            },
        },
    )
    def post(self, request: HttpRequest) -> Json:
        """Hints and preferences in one call. Append `bubbles` to your reply, and keep no state."""
        values = TurnInput.parse(json_object_in(request))
        message = message_from(values, now=request.META.get(ARRIVED_AT) or timezone.now(), is_live=True)
        answer = turn_json(take_turn(message), dry_run=message.dry_run)
        if values.get("recall") and not message.is_group:
            answer["prompt"] = prompt_block(
                recall(message.user, message.text, message.recent_messages, dry_run=message.dry_run)
            )
        return _counted(answer, dry_run=message.dry_run)


class HintCheckView(BusyView):
    @operation(
        "decide_hint",
        tag="Hints",
        body=MessageInput,
        bodies={"A hint": _TRIP, "Every field": _EVERY_FIELD},
        answer=HintDecisionSerializer,
        answers={"A hint": _SHOWN, "Silence": _SILENCE},
    )
    def post(self, request: HttpRequest) -> Json:
        """Answer a message with at most one hint, or with the reason for silence."""
        message = message_from(MessageInput.parse(json_object_in(request)))
        return _counted(decision_json(check_for_hint(message), dry_run=message.dry_run), dry_run=message.dry_run)


def _counted(answer: Json, *, dry_run: bool) -> Json:
    if not dry_run:
        decisions[answer["reason"]].inc()
    return answer


class EventView(APIView):
    @operation(
        "report_event",
        tag="Hints",
        body=EventInput,
        bodies={
            "Used": EXAMPLE_USER | {"type": "used", "capability": "trip_planner", "event_id": "e-1"},
            "Undelivered": EXAMPLE_USER | {"type": "undelivered", "message_id": "m-81"},
            "Opted in": EXAMPLE_USER | {"type": "opted_in"},
        },
        answer=inline_serializer("Recorded", {"recorded": BooleanField(help_text="False for a retry.")}),
        answers={"Recorded": {"recorded": True}},
        refusals=NOT_FOUND,
    )
    def post(self, request: Request) -> Response:
        """Report what followed a hint: use, dismissal, complaint, non-delivery, or opting out and in."""
        values = EventInput.parse(request.data)
        return Response({"recorded": take_report(values["user_id"], report_from(values, at=timezone.now()))})
