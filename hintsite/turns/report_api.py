"""The routes by which a chat server reports what followed a turn."""

from django.utils import timezone
from drf_spectacular.utils import inline_serializer
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from capabilities.api import EventInput, report_from
from hintsite.core.api.fields import ExternalId, Input, Moment, UserInput
from hintsite.core.api.schema import EXAMPLE_USER, NOT_FOUND, operation
from hintsite.turns.reports import ThreadReport, take_event, take_thread_reports
from hintsite.turns.serializers import EXAMPLE_QUESTION

MAX_REPORTS = 100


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
        answer=inline_serializer("Recorded", {"recorded": serializers.BooleanField(help_text="False for a retry.")}),
        answers={"Recorded": {"recorded": True}},
        refusals=NOT_FOUND,
    )
    def post(self, request: Request) -> Response:
        """Report what followed a hint: use, dismissal, complaint, non-delivery, or opting out and in."""
        values = EventInput.parse(request.data)
        return Response({"recorded": take_event(values["user_id"], report_from(values, at=timezone.now()))})


class ThreadReportInput(UserInput):
    what = serializers.ChoiceField(
        ["asked", "missed"],
        help_text="`asked`: you sent the user a question. `missed`: a message of theirs got no answer from /turns.",
        error_messages={"invalid_choice": "This must be asked or missed."},
    )
    at = Moment(help_text="When, by the clock that gives `sent_at`.")
    conversation_id = ExternalId(required=False, help_text="The thread.")
    question_id = ExternalId(required=False, help_text="With `asked`: Hintsite's question. Leave it out for your own.")


class ReportsInput(Input):
    reports = serializers.ListField(child=ThreadReportInput(), max_length=MAX_REPORTS)

    def to_internal_value(self, data: object) -> object:
        # DRF would validate every item before it counts them.
        if isinstance(data, dict) and isinstance(data.get("reports"), list) and len(data["reports"]) > MAX_REPORTS:
            raise serializers.ValidationError({"reports": [f"Send no more than {MAX_REPORTS} at a time."]})
        return super().to_internal_value(data)


_ASKED = {"what": "asked", "question_id": EXAMPLE_QUESTION["question_id"], "at": "2026-01-09T10:30:03Z"}


class ReportsView(APIView):
    @operation(
        "report_threads",
        tag="Turns",
        body=ReportsInput,
        bodies={"A question went out": {"reports": [EXAMPLE_USER | _ASKED]}},
        answer=inline_serializer(
            "Applied",
            {"applied": serializers.IntegerField(help_text="How many found a question open.")},
        ),
        answers={"Applied": {"applied": 0}},
    )
    def post(self, request: Request) -> Response:
        """Say when questions went out and which messages failed, so that a yes counts only for what it was meant for.

        Repeating a report changes nothing, and the key's rate does not apply.
        """
        reports = [ThreadReport(**report) for report in ReportsInput.parse(request.data)["reports"]]
        return Response({"applied": take_thread_reports(reports)})
