"""Preferences and proposals as JSON, with an example of each."""

from datetime import UTC, datetime
from typing import Any

from rest_framework.fields import BooleanField, CharField, ChoiceField, DateTimeField, FloatField, ListField, UUIDField

from hintsite.core.api.schema import ErrorSerializer, Json, Output, refusal
from preferences.models import Kind, Polarity, Preference, PreferenceChange, Proposal, Status
from preferences.proposals.preview import Preview
from preferences.voice import STANDARD


def time_json(moment: datetime) -> str:
    return moment.astimezone(UTC).replace(tzinfo=None).isoformat(timespec="seconds") + "Z"


class UtcSeconds(DateTimeField):
    def to_representation(self, value: datetime) -> str:
        return time_json(value)


class ContentSerializer(Output):
    category = CharField(help_text="Such as `travel.airlines`.")
    key = CharField(help_text="Such as `seat_preference`.")
    value = CharField(help_text="The thing in the user's own words, without the verb or the negation.")
    polarity = ChoiceField(Polarity.values)
    qualifier = CharField(allow_null=True, help_text="When or where it holds.")
    kind = ChoiceField(
        Kind.values, help_text="A need is an allergy, intolerance, diet or access need. A style is how to talk."
    )
    note = CharField(allow_null=True, help_text="Why, in a word or two, such as `allergy`.")
    expires_at = UtcSeconds(source="ends_at", allow_null=True, help_text="When the preference stops holding.")
    confidence = FloatField(min_value=0, max_value=1)
    cue = CharField(help_text="What marked it as a preference, such as `always`, or `inferred` if the model alone did.")

    leading: tuple[str, ...] = ()  # A subclass's fields that go before these.

    def to_representation(self, instance: Any) -> Json:
        values = dict.fromkeys(self.leading) | super().to_representation(instance)
        return values | {"qualifier": instance.qualifier or None, "note": instance.note or None}


class PreferenceSerializer(ContentSerializer):
    leading = ("id",)
    id = UUIDField(source="uuid")
    sources = ListField(child=CharField(), help_text="How and when it was learned.")
    created_at = UtcSeconds()
    updated_at = UtcSeconds()


class ChangeSerializer(ContentSerializer):
    leading = ("action", "at")
    action = ChoiceField(PreferenceChange.Action.values)
    at = UtcSeconds()
    sources = ListField(child=CharField())


class PreferenceWithHistorySerializer(PreferenceSerializer):
    history = ChangeSerializer(many=True, help_text="What it said before, and what it replaced.")


# Built once, since a file can hold thousands of preferences.
content_json = ContentSerializer().to_representation
preference_json = PreferenceSerializer().to_representation
change_json = ChangeSerializer().to_representation
preference_with_history_json = PreferenceWithHistorySerializer().to_representation


class ProposalSerializer(ContentSerializer):
    id = UUIDField(allow_null=True, help_text="Null in a dry run.")
    status = ChoiceField(Status.values)
    new_category = BooleanField(help_text="Confirming creates the category, for this user alone.")
    conflicts = PreferenceSerializer(many=True, help_text="Saved preferences that cannot hold beside this one.")
    prompt = CharField(help_text="The question to show.")
    options = ListField(child=ChoiceField(["yes", "no", "edit", "replace", "keep_both"]))


def proposal_json(preview: Preview, *, dry_run: bool = False) -> Json:
    return {
        "id": None if dry_run else str(preview.proposal.uuid),
        "status": preview.proposal.status,
        **content_json(preview.proposal),
        "new_category": preview.new_category,
        "conflicts": [preference_json(conflict) for conflict in preview.conflicts],
        "prompt": preview.prompt,
        "options": preview.options,
    }


class ConflictSerializer(ErrorSerializer):
    conflicts = PreferenceSerializer(many=True, required=False, help_text="The saved preferences that are in the way.")


EXAMPLE_TIME = "2026-01-09T10:30:00Z"
EXAMPLE_ROW = Preference(
    uuid="0b9f1c1e-5d0a-4c57-9a53-2f6f4f1d8e21",
    category="travel.airlines",
    key="seat_preference",
    value="aisle seats",
    polarity="like",
    confidence=1.0,
    cue="always",
    sources=["explicit:2026-01-09"],
    created_at=datetime.fromisoformat(EXAMPLE_TIME),
    updated_at=datetime.fromisoformat(EXAMPLE_TIME),
)
EXAMPLE_PREFERENCE = preference_json(EXAMPLE_ROW)
CONFLICT = {
    409: refusal(
        "The wrong state: the proposal has expired or was answered, or a saved preference is in the way.",
        "conflict",
        "resolution",
        "This conflicts with a saved preference.",
        ConflictSerializer,
        conflicts=[EXAMPLE_PREFERENCE],
    )
}


def example_proposal(**changes: str) -> Json:
    proposal = Proposal(uuid="7c1d6a52-93be-4f0e-8a34-6b2e0c9d7f45", **EXAMPLE_ROW.content() | changes)
    return proposal_json(Preview(proposal, conflicts=[], new_category=False, voice=STANDARD))
