from drf_spectacular.utils import inline_serializer
from rest_framework.fields import BooleanField, CharField, DateTimeField, DictField, ListField
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from hintsite.core.api.fields import UserInput
from hintsite.core.api.schema import EXAMPLE_USER, Json, Output, operation
from hintsite.privacy.erasure import erase
from hintsite.privacy.user_data import user_data
from preferences.api.serializers import EXAMPLE_PREFERENCE, PreferenceWithHistorySerializer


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
    receipts = ListField(child=DictField(), help_text="Answers that are kept for retries.")
    stray_answers = ListField(child=DictField(), help_text="Ids of messages that answered no question.")


_EXAMPLE: Json = EXAMPLE_USER | {
    "known": True,
    "opted_out": False,
    "last_sensitive_at": None,
    "preferences": [EXAMPLE_PREFERENCE | {"history": []}],
    "vectors": [],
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
