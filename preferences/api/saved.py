from typing import Any

from django.utils import timezone
from drf_spectacular.extensions import OpenApiSerializerExtension
from drf_spectacular.utils import inline_serializer
from rest_framework.fields import BooleanField, CharField, DictField, IntegerField, ListField
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param
from rest_framework.views import APIView

from hintsite.core.api.fields import UserInput
from hintsite.core.api.parsers import MAX_EXPORT_BYTES, body_of
from hintsite.core.api.schema import EXAMPLE_USER, ID_IN_PATH, NOT_FOUND, AnyJson, Json, Output, operation
from hintsite.core.db import outage
from hintsite.language.text import Text
from preferences.api.inputs import ImportQuery, ListQuery, PreferenceEditInput, RecallInput, locked
from preferences.api.serializers import (
    CONFLICT,
    EXAMPLE_PREFERENCE,
    EXAMPLE_ROW,
    EXAMPLE_TIME,
    PreferenceSerializer,
    PreferenceWithHistorySerializer,
    preference_json,
    preference_with_history_json,
)
from preferences.document.holdings import Holdings
from preferences.document.importing import import_bytes
from preferences.document.writer import export_document
from preferences.models import Preference
from preferences.saved import save
from preferences.saved.recall import prompt_block, recall


class PreferencePageSerializer(Output):
    results = PreferenceSerializer(many=True)
    next = CharField(allow_null=True, help_text="The next page's URL.")


class PreferenceListView(APIView):
    @operation(
        "list_preferences",
        tag="Preferences",
        parameters=[ListQuery],
        answer=PreferencePageSerializer,
        answers={"The only page": {"results": [EXAMPLE_PREFERENCE], "next": None}},
    )
    def get(self, request: Request) -> Response:
        """The user's saved preferences, oldest first."""
        query = ListQuery.parse(request.query_params)
        saved = Preference.of(query["user_id"]).filter(category__istartswith=query.get("category", ""))
        with outage.guard():
            found = list(saved.filter(pk__gt=query["cursor"])[: query["limit"] + 1])
        page, more = found[: query["limit"]], len(found) > query["limit"]
        next_page = replace_query_param(request.build_absolute_uri(), "cursor", page[-1].pk) if more else None
        return Response(PreferencePageSerializer({"results": page, "next": next_page}).data)


_EDIT = {"value": "window seats", "sources": ["explicit:2026-01-09", "edited:2026-01-09"]}


class PreferenceView(APIView):
    @operation(
        "get_preference",
        tag="Preferences",
        parameters=[UserInput, ID_IN_PATH],
        answer=PreferenceWithHistorySerializer,
        answers={"Never edited": EXAMPLE_PREFERENCE | {"history": []}},
        refusals=NOT_FOUND,
    )
    def get(self, request: Request, id: str) -> Response:
        """One preference, with what it said before and what it replaced."""
        with locked(Preference, id, UserInput.parse(request.query_params)["user_id"]) as preference:
            return Response(preference_with_history_json(preference))

    @operation(
        "edit_preference",
        tag="Preferences",
        parameters=[ID_IN_PATH],
        body=PreferenceEditInput,
        bodies={"A new value": EXAMPLE_USER | {"value": "window seats"}},
        answer=PreferenceSerializer,
        answers={"A new value": EXAMPLE_PREFERENCE | _EDIT},
        refusals=NOT_FOUND | CONFLICT,
    )
    def patch(self, request: Request, id: str) -> Response:
        """Edit a saved preference. Its earlier wording goes to its history."""
        changes = PreferenceEditInput.parse(request.data)
        owner, resolution = changes.pop("user_id"), changes.pop("resolution", None)
        with locked(Preference, id, owner) as preference:
            save.edit(preference, changes, timezone.now(), resolution)
        return Response(preference_json(preference))

    @operation(
        "delete_preference",
        tag="Preferences",
        parameters=[UserInput, ID_IN_PATH],
        answer=inline_serializer("Deleted", {"deleted": BooleanField()}),
        answers={"Forgotten": {"deleted": True}},
        refusals=NOT_FOUND,
    )
    def delete(self, request: Request, id: str) -> Response:
        """Forget a preference, with its history."""
        with locked(Preference, id, UserInput.parse(request.query_params)["user_id"]) as preference:
            save.forget(preference.user, [preference])
        return Response({"deleted": True})


class RecalledSerializer(Output):
    results = PreferenceSerializer(many=True, help_text="Every need and style, then tastes, the most relevant first.")
    prompt = CharField(help_text="Text for an LLM, with the user's words quoted as data. Empty with no results.")


class RecallView(APIView):
    @operation(
        "recall",
        tag="Preferences",
        body=RecallInput,
        bodies={"A flight": EXAMPLE_USER | {"message": "book me a flight to Denver"}},
        answer=RecalledSerializer,
        answers={"A flight": {"results": [EXAMPLE_PREFERENCE], "prompt": prompt_block([EXAMPLE_ROW])}},
    )
    def post(self, request: Request) -> Response:
        """Every need and style, the tastes that bear on a message, and a block of text for an LLM prompt."""
        values = RecallInput.parse(request.data)
        text, recent = Text.of(values["message"]), values.get("recent_messages", ())
        recalled = recall(values["user_id"], text, recent, dry_run=values.get("dry_run", False))
        return Response({"results": [preference_json(found) for found in recalled], "prompt": prompt_block(recalled)})


class PreferencesFileSerializer(Output):
    """A preferences.json. Fields that the service does not know come back out as they went in."""

    version = AnyJson(required=False)
    last_updated = CharField(required=False, allow_null=True)
    preferences = DictField(help_text="By category, then by key. Avoided things go under `avoid`.")


class _AllowUnknownFields(OpenApiSerializerExtension):  # type: ignore[no-untyped-call]
    """Or a generated client would drop them."""

    target_class = PreferencesFileSerializer

    def map_serializer(self, auto_schema: Any, direction: Any) -> Json:
        return super().map_serializer(auto_schema, direction) | {"additionalProperties": True}


_FILE = {
    "version": "1.0",
    "last_updated": EXAMPLE_TIME,
    "preferences": {"travel": {"hotels": {"primary_chain": "Marriott", "confidence": 0.8}}},
}


class ExportView(APIView):
    @operation(
        "export_preferences",
        tag="Preferences",
        parameters=[UserInput],
        answer=PreferencesFileSerializer,
        answers={"A hotel chain": _FILE},
    )
    def get(self, request: Request) -> Response:
        """The user's preferences.json."""
        owner = UserInput.parse(request.query_params)["user_id"]
        with outage.guard():
            held = Holdings.of(owner)
        return Response(export_document(held))


class ClashSerializer(Output):
    path = CharField(help_text="Where it stands in the file.")
    saved = AnyJson(help_text="What was kept. Null once the clashes have quoted 5 MiB.")
    file = AnyJson(help_text="What was left out.")


class ImportReportSerializer(Output):
    imported = IntegerField()
    proposed = IntegerField(required=False, help_text="Of another assistant's memories. The user must confirm them.")
    unchanged = IntegerField()
    clashes = ClashSerializer(many=True)
    replaced = PreferenceSerializer(
        many=True, required=False, help_text="The saved tastes that gave way to a need. Its history keeps them."
    )
    not_read = ListField(
        child=CharField(), required=False, help_text="The path of each field or list entry that is not a preference."
    )
    warning = CharField(required=False, help_text="Names the encoding of a file that is not Unicode.")
    dry_run = BooleanField()


class ImportView(APIView):
    @operation(
        "import_preferences",
        tag="Preferences",
        parameters=[ImportQuery],
        body=PreferencesFileSerializer,
        bodies={"A hotel chain": _FILE},
        answer=ImportReportSerializer,
        answers={"Imported": {"imported": 1, "unchanged": 0, "clashes": [], "dry_run": False}},
    )
    def post(self, request: Request) -> Response:
        """Merge a preferences.json, all or nothing. Saved values win, but a need replaces a saved taste.

        A mem0 export, or text with one memory a line, becomes proposals instead.
        """
        query = ImportQuery.parse(request.query_params)
        return Response(
            import_bytes(query["user_id"], body_of(request, limit=MAX_EXPORT_BYTES), dry_run=query["dry_run"])
        )
