"""The page, and what its script can do. Each action answers with what the chat window should add."""

from typing import Any
from urllib.parse import urlsplit

from django.contrib import admin
from django.contrib.admin.views.decorators import staff_member_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.utils import timezone
from django.views.decorators.cache import never_cache
from rest_framework.authentication import SessionAuthentication
from rest_framework.permissions import IsAdminUser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from capabilities.api import EventInput, report_from
from capabilities.engine.match import live_catalogue
from hintsite.core.models import UserKey
from hintsite.core.policy import live_policy
from hintsite.language.packs import ENGLISH
from hintsite.privacy.erasure import erase
from hintsite.privacy.page.api import new_link
from hintsite.staff.audiences import attributes_named
from hintsite.staff.playground.chat_window import bubbles_json, explanation_json, saved_json
from hintsite.turns.engine import take_turn
from hintsite.turns.reports import take_event
from hintsite.turns.serializers import MessageInput, message_from
from preferences.api.inputs import locked
from preferences.memory import memory_of
from preferences.models import Proposal
from preferences.proposals import confirm
from preferences.proposals.edit import Edits

SHOW_AGAIN = "remember that"
SUGGESTIONS = (
    "planning a vacation to italy",
    "I always book aisle seats",
    "going to bed",
    "what do you know about me",
)


def playground_user(request: HttpRequest) -> UserKey:
    """The chat user as whom this staff member talks in the playground."""
    return UserKey(f"staff-{request.user.pk}", playground=True)


@never_cache
@staff_member_required
def page(request: HttpRequest) -> HttpResponse:
    hints = live_catalogue.get().hints.values()
    context = {
        "title": "Playground",
        "suggestions": SUGGESTIONS,
        "services": sorted({service for hint in hints for service in hint.services}),
        "intents": sorted(live_policy.get().sensitive_intents),
        "miniapps": [hint for hint in hints if hint.exclude_if_active],
        "attributes": attributes_named(hints),
        "saved": saved_json(playground_user(request)),
    }
    return render(request, "playground.html", admin.site.each_context(request) | context)


class Action(APIView):
    authentication_classes = [SessionAuthentication]
    permission_classes = [IsAdminUser]
    schema = None

    def post(self, request: Request, **path: str) -> Response:
        user = playground_user(request)
        fields = {**request.data, **path, "user_id": user.external_id}
        return Response({"bubbles": [], **self.act(user, fields), "saved": saved_json(user)})

    def act(self, user: UserKey, fields: dict[str, Any]) -> dict[str, Any]:
        """Do the action as this playground user, and return the fields to add to the answer."""
        raise NotImplementedError


class SayAction(Action):
    def act(self, user: UserKey, fields: dict[str, Any]) -> dict[str, Any]:
        message = message_from(MessageInput.parse(fields), user=user, is_live=True)
        turn = take_turn(message)
        shown = {"bubbles": bubbles_json(turn), "why": explanation_json(message, turn)}
        return shown | {"handled": turn.reply.handled, "is_english": message.language in (None, ENGLISH)}


class AnswerAction(Action):
    """A button says its label and names its question, so that clicking and typing share one conversation."""

    def act(self, user: UserKey, fields: dict[str, Any]) -> dict[str, Any]:
        return {"bubbles": bubbles_json(take_turn(message_from(MessageInput.parse(fields), user=user, is_live=True)))}


class EditAction(AnswerAction):
    def act(self, user: UserKey, fields: dict[str, Any]) -> dict[str, Any]:
        with locked(Proposal, fields["id"], user) as proposal, memory_of(proposal.user, timezone.now()) as memory:
            confirm.edit(memory, proposal, Edits.parse(fields))
        return super().act(user, fields | {"message": SHOW_AGAIN})


class ReactAction(Action):
    def act(self, user: UserKey, fields: dict[str, Any]) -> dict[str, Any]:
        return {"recorded": take_event(user, report_from(EventInput.parse(fields), at=timezone.now()))}


class LinkAction(Action):
    def act(self, user: UserKey, fields: dict[str, Any]) -> dict[str, Any]:
        return {"url": urlsplit(new_link(user)[1]).path}


class ResetAction(Action):
    def act(self, user: UserKey, fields: dict[str, Any]) -> dict[str, Any]:
        return {"erased": erase(user)}


urlpatterns = [
    path("", page, name="playground"),
    path("say", SayAction.as_view()),
    path("answer", AnswerAction.as_view()),
    path("edit/<str:id>", EditAction.as_view()),
    path("react", ReactAction.as_view()),
    path("link", LinkAction.as_view()),
    path("reset", ResetAction.as_view()),
]
