"""What the routes answer. The views build plain dictionaries for speed, and tests hold them to these shapes."""

from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers
from rest_framework.fields import (
    BooleanField,
    CharField,
    ChoiceField,
    DateTimeField,
    DictField,
    FloatField,
    IntegerField,
    ListField,
    UUIDField,
)

from capabilities.models.reason import Reason
from preferences.models import Polarity, PreferenceChange, Status

Shape = serializers.Serializer[Any]

ERROR_CODES = ["invalid", "unauthorized", "not_found", "method_not_allowed", "conflict", "too_large", "unavailable"]
_REASONS = "\n".join(f"- `{reason}`: {reason.label}" for reason in Reason)


@extend_schema_field({})
class AnyJson(serializers.JSONField):
    pass


class Hint(Shape):
    id = CharField(allow_null=True, help_text="The `hint_id` for events. Null in a dry run.")
    capability = CharField()
    text = CharField(help_text="The bubble to show.")


class Candidate(Shape):
    capability = CharField()
    reason = ChoiceField(Reason.values)


class HintDecision(Shape):
    hint = Hint(allow_null=True, help_text="Null unless `reason` is `shown`.")
    reason = ChoiceField(Reason.values, help_text=f"The first that applies:\n\n{_REASONS}")
    candidates = Candidate(many=True, help_text="Every matching capability, by priority.")


class Content(Shape):
    category = CharField(help_text="Such as `travel.airlines`.")
    key = CharField(help_text="Such as `seat_preference`.")
    value = CharField(help_text="The thing in the user's own words, without the verb or the negation.")
    polarity = ChoiceField(Polarity.values)
    qualifier = CharField(allow_null=True, help_text="When or where it holds.")
    confidence = FloatField(min_value=0, max_value=1)
    cue = CharField(help_text="What marked it as a preference, such as `always`.")


class Preference(Content):
    id = UUIDField()
    sources = ListField(child=CharField(), help_text="How and when it was learned.")
    created_at = DateTimeField()
    updated_at = DateTimeField()


class Change(Content):
    action = ChoiceField(PreferenceChange.Action.values)
    at = DateTimeField()
    sources = ListField(child=CharField())


class PreferenceWithHistory(Preference):
    history = Change(many=True, help_text="What it said before, and what it replaced.")


class Proposal(Content):
    id = UUIDField(allow_null=True, help_text="Null in a dry run.")
    status = ChoiceField(Status.values)
    new_category = BooleanField(help_text="Confirming creates the category, for this user alone.")
    conflicts = Preference(many=True, help_text="Saved preferences that cannot hold beside this one.")
    prompt = CharField(help_text="The question to show.")
    options = ListField(child=ChoiceField(["yes", "no", "edit", "replace", "keep_both"]))


class Turn(HintDecision):
    bubbles = ListField(child=CharField(), help_text="Send these after your own reply.")
    handled = BooleanField(help_text="The bubbles answer the user, so you need not write a reply.")
    asks = BooleanField(help_text="The last bubble is a question. If your reply asks too, drop it as `undelivered`.")
    proposals = Proposal(many=True, help_text="The one asked about, then those that wait their turn.")
    prompt = CharField(required=False, help_text="With `recall`, in a one-to-one chat: text for your LLM.")


class Recorded(Shape):
    recorded = BooleanField(help_text="False for a retry.")


class Detected(Shape):
    proposals = Proposal(many=True, help_text="In message order, 10 at most.")


class PendingProposals(Shape):
    results = Proposal(many=True)


class Acknowledgement(Shape):
    message = CharField(help_text="A bubble for the user.")


class Confirmation(Acknowledgement):
    preference = Preference()


class PreferencePage(Shape):
    results = Preference(many=True)
    next = CharField(allow_null=True, help_text="The next page's URL.")


class Recalled(Shape):
    results = Preference(many=True, help_text="Most relevant first.")
    prompt = CharField(help_text="Text for an LLM, with the user's words quoted as data. Empty with no results.")


class Deleted(Shape):
    deleted = BooleanField()


class PreferencesFile(Shape):
    """A preferences.json. Fields that the service does not know come back out as they went in."""

    version = AnyJson(required=False)
    last_updated = CharField(required=False, allow_null=True)
    preferences = DictField(help_text="By category, then by key. Avoided things go under `avoid`.")


class Clash(Shape):
    path = CharField(help_text="Where it stands in the file.")
    saved = AnyJson(help_text="What was kept.")
    file = AnyJson(help_text="What was left out.")


class ImportReport(Shape):
    imported = IntegerField()
    unchanged = IntegerField()
    clashes = Clash(many=True)
    dry_run = BooleanField()


class UserData(Shape):
    """The rows are as the database holds them, so their fields may change with a release."""

    user_id = CharField()
    known = BooleanField(help_text="False if nothing is held.")
    opted_out = BooleanField()
    last_sensitive_at = DateTimeField(allow_null=True)
    cooldowns = ListField(child=DictField())
    hint_events = ListField(child=DictField())
    preferences = PreferenceWithHistory(many=True)
    imported_fields = ListField(child=DictField(), help_text="The parts of imported files that are not preferences.")
    proposals = ListField(child=DictField())
    conversation = DictField(allow_null=True)
    receipts = ListField(child=DictField(), help_text="Answers that are kept for retries.")
    stray_answers = ListField(child=DictField(), help_text="Ids of messages that answered no question.")


class Erased(Shape):
    erased = BooleanField(help_text="False if nothing was held.")


class Problem(Shape):
    code = ChoiceField(ERROR_CODES)
    field = CharField(allow_null=True, help_text="The field or header at fault, as a dotted path.")
    message = CharField(help_text="The cause.")


class Error(Shape):
    error = Problem()


class Conflict(Error):
    conflicts = Preference(many=True, required=False, help_text="The saved preferences that are in the way.")
