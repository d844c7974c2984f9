"""The hint routes' input and output. Their views are in hintsite/turns/api.py."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any

from rest_framework import serializers

from capabilities.engine.react import REPORTABLE, ReportedEvent
from capabilities.engine.record import Decision
from capabilities.models import HintEvent, Kind, Reason
from hintsite.core.api.fields import ExternalId, StoredText, UserInput
from hintsite.core.api.schema import Json, Output

_REASONS = "\n".join(f"- `{reason}`: {reason.label}" for reason in Reason)


class EventInput(UserInput):
    type = serializers.ChoiceField(
        [kind.value for kind in REPORTABLE],
        error_messages={"invalid_choice": f"This must be one of: {', '.join(REPORTABLE)}."},
    )
    capability = StoredText(required=False, max_length=255, help_text="A hint's slug.")
    hint_id = ExternalId(required=False, help_text="The id of a hint that this user was shown.")
    message_id = ExternalId(required=False, help_text="For `undelivered`: the message whose bubbles were dropped.")
    question_id = ExternalId(required=False, help_text="With `message_id`: only its question was dropped.")
    conversation_id = ExternalId(required=False, help_text="With `message_id`: its thread.")
    event_id = ExternalId(required=False, help_text="Unique per user. A retry counts once.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if attrs["type"] in (Kind.OPTED_OUT, Kind.OPTED_IN) or attrs.get("hint_id"):
            return attrs
        needed = "message_id" if attrs["type"] == Kind.UNDELIVERED else "capability"
        if not attrs.get(needed):
            raise serializers.ValidationError({needed: f"An event of type {attrs['type']} needs {needed} or hint_id."})
        return attrs


def report_from(values: Mapping[str, Any], *, at: datetime) -> ReportedEvent:
    """Build a `ReportedEvent` from the validated values of an `EventInput`."""
    names = ("capability", "hint_id", "message_id", "question_id", "conversation_id", "event_id")
    return ReportedEvent(kind=Kind(values["type"]), at=at, **{name: values.get(name, "") for name in names})


class HintSerializer(Output):
    id = serializers.CharField(allow_null=True, help_text="The `hint_id` for events. Null in a dry run.")
    capability = serializers.CharField()
    text = serializers.CharField(help_text="The bubble to show.")
    language = serializers.CharField(required=False, allow_null=True, help_text="The text's, in two letters.")
    variant = serializers.CharField(required=False, help_text="While staff test wordings: which this is, such as `b`.")


class CandidateSerializer(Output):
    capability = serializers.CharField()
    reason = serializers.ChoiceField(Reason.values)
    detail = serializers.CharField(
        required=False,
        help_text="`other_language` beside `off_topic`, or `stopped` beside `no_hint_text`. More may follow.",
    )


class HintDecisionSerializer(Output):
    hint = HintSerializer(allow_null=True, help_text="Null unless `reason` is `shown`.")
    reason = serializers.ChoiceField(Reason.values, help_text=f"The first that applies:\n\n{_REASONS}")
    candidates = CandidateSerializer(many=True, help_text="Every matching capability, by priority.")


def decision_json(decision: Decision, *, dry_run: bool) -> Json:
    """A decision as `HintDecisionSerializer` describes it. Built by hand for speed: every message needs one."""
    showing = decision.showing
    return {
        "hint": showing and _hint_json(showing, dry_run=dry_run) | {"language": decision.hint_language},
        "reason": decision.reason,
        "candidates": [_candidate_json(event, decision) for event in decision.candidates],
    }


def _hint_json(showing: HintEvent, *, dry_run: bool) -> Json:
    hint = {"id": None if dry_run else str(showing.pk), "capability": showing.capability, "text": showing.text}
    return hint | {"variant": showing.variant} if showing.variant else hint


def _candidate_json(event: HintEvent, decision: Decision) -> Json:
    candidate = {"capability": event.capability, "reason": event.reason}
    if event.reason == Reason.OFF_TOPIC and event.capability in decision.in_other_language:
        candidate["detail"] = "other_language"
    if event.reason == Reason.NO_HINT_TEXT and event.capability in decision.stopped:
        candidate["detail"] = "stopped"
    return candidate
