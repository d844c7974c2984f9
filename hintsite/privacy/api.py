from typing import Any

from drf_spectacular.utils import inline_serializer
from rest_framework.exceptions import ValidationError
from rest_framework.fields import BooleanField, CharField, DateTimeField, DictField, IntegerField, ListField
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from hintsite.core.api.fields import ExternalId, Input, UserInput
from hintsite.core.api.schema import EXAMPLE_USER, Json, Output, operation
from hintsite.core.models import UserKey
from hintsite.privacy.erasure import erase
from hintsite.privacy.merging import merge_users
from hintsite.privacy.user_data import user_data
from preferences.api.serializers import (
    EXAMPLE_PREFERENCE,
    PreferenceSerializer,
    PreferenceWithHistorySerializer,
    preference_json,
)


class UserDataSerializer(Output):
    """The rows are as the database holds them, so their fields may change with a release."""

    user_id = CharField()
    known = BooleanField(help_text="False if nothing is held.")
    opted_out = BooleanField()
    last_sensitive_at = DateTimeField(allow_null=True)
    cooldowns = ListField(child=DictField())
    hint_events = ListField(child=DictField())
    preferences = PreferenceWithHistorySerializer(many=True)
    vectors = ListField(child=DictField(), help_text="What preferences mean to the sentence model: float16, in base64.")
    imported_fields = ListField(child=DictField(), help_text="The parts of imported files that are not preferences.")
    proposals = ListField(child=DictField())
    conversation = DictField(allow_null=True)
    questions = ListField(child=DictField(), help_text="The latest question in each thread.")
    merged_guests = IntegerField(required=False, help_text="How many. Only a hash of each one's id is held.")
    memory_links = ListField(child=DictField(), required=False, help_text="Links to their page, without the tokens.")
    receipts = ListField(child=DictField(), help_text="Answers that are kept for retries.")
    stray_answers = ListField(child=DictField(), help_text="Ids of messages that answered no question.")


_EXAMPLE: Json = EXAMPLE_USER | {
    "known": True,
    "opted_out": False,
    "last_sensitive_at": None,
    "preferences": [EXAMPLE_PREFERENCE | {"history": []}],
    "vectors": [],
    "questions": [],
    "conversation": None,
    **{rows: [] for rows in ("cooldowns", "hint_events", "imported_fields", "proposals", "receipts", "stray_answers")},
}


class UserDataView(APIView):
    @operation(
        "get_user_data",
        tag="Data rights",
        parameters=[UserInput],
        answer=UserDataSerializer,
        answers={"One preference": _EXAMPLE},
    )
    def get(self, request: Request) -> Response:
        """Everything held about the user."""
        return Response(user_data(UserInput.parse(request.query_params)["user_id"]))

    @operation(
        "erase_user_data",
        tag="Data rights",
        parameters=[UserInput],
        answer=inline_serializer("Erased", {"erased": BooleanField(help_text="False if nothing was held.")}),
        answers={"Erased": {"erased": True}},
    )
    def delete(self, request: Request) -> Response:
        """Erase everything held about the user, an opt-out included. Past metrics stand."""
        return Response({"erased": erase(UserInput.parse(request.query_params)["user_id"])})


class MergeInput(Input):
    into = ExternalId(help_text="The user who gets everything.")

    def get_fields(self) -> dict[str, Any]:
        return {"from": ExternalId(help_text="The guest, who is unknown afterwards."), **super().get_fields()}

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if attrs["from"] == attrs["into"]:
            raise ValidationError({"into": "This must be another user than `from`."})
        return attrs


class MergeClashSerializer(Output):
    kept = PreferenceSerializer()
    other = PreferenceSerializer(help_text="It went to the kept one's history, unless both stay.")
    both_stay = BooleanField(help_text="Both are needs, and only the user may give one up.")


class MergedSerializer(Output):
    merged = BooleanField(help_text="False if `from` was unknown, as it is when the call is repeated.")
    clashes = MergeClashSerializer(many=True)


class MergeView(APIView):
    @operation(
        "merge_users",
        tag="Data rights",
        body=MergeInput,
        bodies={"A guest signs in": {"from": "anon-7", "into": "u1"}},
        answer=MergedSerializer,
        answers={"Merged": {"merged": True, "clashes": []}},
    )
    def post(self, request: Request) -> Response:
        """Give a guest's preferences, cooldowns and choices to a user, all or nothing. The more careful state wins."""
        values = MergeInput.parse(request.data)
        found = merge_users(UserKey(values["from"]), UserKey(values["into"]))
        clashes = [
            {"kept": preference_json(one.kept), "other": preference_json(one.other), "both_stay": one.both_stay}
            for one in found or ()
        ]
        return Response({"merged": found is not None, "clashes": clashes})
