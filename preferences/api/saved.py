from dataclasses import asdict

from django.utils import timezone
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param
from rest_framework.views import APIView

from hintsite.core.api.fields import UserInput
from hintsite.core.api.parsers import body_of
from hintsite.core.db import outage
from hintsite.core.db.locking import locked_user, locked_user_if_known
from hintsite.files import MAX_FILE_BYTES
from hintsite.language.text import Text
from preferences.api.inputs import ImportQuery, ListQuery, PreferenceEditInput, RecallInput
from preferences.api.owned import locked
from preferences.api.serializers import preference_json, preference_with_history_json
from preferences.document.merge import merge
from preferences.document.parser import parse_file
from preferences.document.writer import export_document
from preferences.models import Preference
from preferences.saved import save
from preferences.saved.recall import prompt_block, recall


class PreferenceListView(APIView):
    def get(self, request: Request) -> Response:
        """The user's saved preferences, oldest first."""
        query = ListQuery.parse(request.query_params)
        saved = Preference.of(query["user_id"]).filter(category__istartswith=query.get("category", ""))
        with outage.guard():
            found = list(saved.filter(pk__gt=query["cursor"])[: query["limit"] + 1])
        page, more = found[: query["limit"]], len(found) > query["limit"]
        next_page = replace_query_param(request.build_absolute_uri(), "cursor", page[-1].pk) if more else None
        return Response({"results": [preference_json(preference) for preference in page], "next": next_page})


class PreferenceView(APIView):
    def get(self, request: Request, id: str) -> Response:
        """One preference, with what it said before and what it replaced."""
        with locked(Preference, id, UserInput.parse(request.query_params)["user_id"]) as preference:
            return Response(preference_with_history_json(preference))

    def patch(self, request: Request, id: str) -> Response:
        """Edit a saved preference. Its earlier wording goes to its history."""
        changes = PreferenceEditInput.parse(request.data)
        owner, resolution = changes.pop("user_id"), changes.pop("resolution", None)
        with locked(Preference, id, owner) as preference:
            save.edit(preference, changes, timezone.now(), resolution)
        return Response(preference_json(preference))

    def delete(self, request: Request, id: str) -> Response:
        """Forget a preference, with its history."""
        with locked(Preference, id, UserInput.parse(request.query_params)["user_id"]) as preference:
            save.forget(preference.user, [preference])
        return Response({"deleted": True})


class RecallView(APIView):
    def post(self, request: Request) -> Response:
        """The preferences that bear on a message, and a block of text for an LLM prompt."""
        values = RecallInput.parse(request.data)
        recalled = recall(values["user_id"], Text.of(values["message"]))
        return Response({"results": [preference_json(found) for found in recalled], "prompt": prompt_block(recalled)})


class ExportView(APIView):
    def get(self, request: Request) -> Response:
        """The user's preferences.json."""
        with locked_user_if_known(UserInput.parse(request.query_params)["user_id"]) as user:
            return Response(export_document(user))


class ImportView(APIView):
    def post(self, request: Request) -> Response:
        """Merge a preferences.json, all or nothing. Saved values win, and the reply lists the clashes."""
        query = ImportQuery.parse(request.query_params)
        parsed = parse_file(body_of(request, limit=MAX_FILE_BYTES), timezone.now())
        with locked_user(query["user_id"], dry_run=query["dry_run"]) as user:
            report = merge(user, parsed)
        return Response(asdict(report) | {"dry_run": query["dry_run"]})
