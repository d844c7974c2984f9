"""The routes that a chat server calls with each message."""

from django.db import Error as DatabaseError
from django.utils import timezone
from prometheus_client import Counter
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from capabilities.api import HintDecisionSerializer, decision_json
from capabilities.models import Reason
from hintsite.core.api.schema import EXAMPLE_USER, Json, operation
from hintsite.core.monitoring.series import Family
from hintsite.core.server.bodies import ARRIVED_AT
from hintsite.turns.engine import check_for_hint, take_turn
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
    "hint": {"id": "1", "capability": "trip_planner", "text": _HINT, "language": "en"},
    "reason": "shown",
    "candidates": [{"capability": "trip_planner", "reason": "shown"}],
}
_SILENCE: Json = {"hint": None, "reason": "no_match", "candidates": []}
_NO_QUESTION = {"question_id": None, "asked_at": None, "why_not": None}
_PROPOSAL = example_proposal()
_QUESTION = f"{_PROPOSAL['prompt']}\n\n[Yes] [No] [Edit]"


class TurnView(APIView):
    last_down_at = timezone.now()  # When this worker started, or last failed for want of the database.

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
                "why_not": None,
            },
        },
    )
    def post(self, request: Request) -> Response:
        """Hints and preferences in one call. Append `bubbles` to your reply, and keep no state."""
        values = TurnInput.parse(request.data)
        now = request.META.get(ARRIVED_AT) or timezone.now()
        message = message_from(values, now=now, is_live=True, service_down_at=TurnView.last_down_at)
        try:
            answer = turn_json(take_turn(message), dry_run=message.dry_run)
        except DatabaseError:
            TurnView.last_down_at = timezone.now()
            raise
        if values.get("recall") and not message.is_group:
            writes_nothing = message.dry_run or message.private
            recalled = recall(message.user, message.text, message.recent_messages, dry_run=writes_nothing)
            answer["prompt"] = prompt_block(recalled)
        return _counted(answer, dry_run=message.dry_run)


class HintCheckView(APIView):
    @operation(
        "decide_hint",
        tag="Hints",
        body=MessageInput,
        bodies={"A hint": _TRIP, "Every field": _EVERY_FIELD},
        answer=HintDecisionSerializer,
        answers={"A hint": _SHOWN, "Silence": _SILENCE},
    )
    def post(self, request: Request) -> Response:
        """Answer a message with at most one hint, or with the reason for silence."""
        message = message_from(MessageInput.parse(request.data))
        return _counted(decision_json(check_for_hint(message), dry_run=message.dry_run), dry_run=message.dry_run)


def _counted(answer: Json, *, dry_run: bool) -> Response:
    """Count the decision for Prometheus, unless it is a dry run, and return the answer as a response."""
    if not dry_run:
        decisions[answer["reason"]].inc()
    return Response(answer)
