"""The obvious first version: a plain DRF view, a loop over `re`, a cooldown read and an upsert."""

import re
from functools import cache

from django.urls import include, path
from django.utils import timezone
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from capabilities.models import Cooldown, Hint
from hintsite import urls
from hintsite.core.api.routes import route
from hintsite.core.line_lists import lines
from hintsite.core.models.keys import Scope


@cache
def _hints() -> list[tuple[Hint, list[re.Pattern[str]]]]:
    return [(hint, [re.compile(line, re.IGNORECASE) for line in lines(hint.triggers)]) for hint in Hint.objects.all()]


class BaselineView(APIView):
    def post(self, request: Request) -> Response:
        # The user's row is already there and the caller knows its key.
        user, message, now = int(request.data["user_id"]), request.data["message"], timezone.now()
        for hint, patterns in _hints():
            if not hint.text or not any(pattern.search(message) for pattern in patterns):
                continue
            row = Cooldown(user_id=user, capability=hint.slug, last_shown_at=now)
            if not Cooldown.objects.filter(user=user, capability=hint.slug, last_shown_at__gt=now - hint.cooldown):
                Cooldown.objects.bulk_create(
                    [row], update_conflicts=True, unique_fields=["user", "capability"], update_fields=["last_shown_at"]
                )
                return Response({"hint": hint.text, "reason": "shown"})
        return Response({"hint": None, "reason": "no_match"})


urlpatterns = [path("api/v1/", include(route("baseline", BaselineView, Scope.CHAT))), *urls.urlpatterns]
