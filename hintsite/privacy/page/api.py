from django.utils import timezone
from rest_framework.fields import CharField, DateTimeField
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from hintsite.core.api.fields import AnyText, TimeZone, UserInput
from hintsite.core.api.schema import EXAMPLE_USER, Output, operation
from hintsite.core.db.locking import locked_user
from hintsite.core.models import UserKey
from hintsite.language.languages import code_in
from hintsite.language.packs import SPOKEN
from preferences.api.serializers import time_json
from preferences.models import Conversation, MemoryLink

_EXAMPLE = {"url": f"https://hints.example.com/memory/{'7f3a' * 10}", "expires_at": "2026-01-09T10:45:00Z"}


class MemoryLinkInput(UserInput):
    locale = AnyText(required=False, max_length=255, help_text="By default, the chat's language or else the browser's.")
    time_zone = TimeZone(required=False, help_text="For the dates on the page.")


class MemoryLinkSerializer(Output):
    url = CharField(help_text="Whoever has it can see and change the user's memory. Send it to them alone.")
    expires_at = DateTimeField()


class MemoryLinkView(APIView):
    @operation(
        "create_memory_link",
        tag="Data rights",
        body=MemoryLinkInput,
        bodies={"A link": EXAMPLE_USER},
        answer=MemoryLinkSerializer,
        answers={"A link": _EXAMPLE},
    )
    def post(self, request: Request) -> Response:
        """A link, good for 15 minutes, to a page where this user alone sees and manages what is remembered."""
        values = MemoryLinkInput.parse(request.data)
        link, url = new_link(values["user_id"], values.get("locale", ""), str(values.get("time_zone") or ""))
        return Response({"url": request.build_absolute_uri(url), "expires_at": time_json(link.expires_at)})


def new_link(key: UserKey, locale: str = "", time_zone: str = "") -> tuple[MemoryLink, str]:
    """Save a link to the user's page, in the locale's language or else the chat's. Returns it with its URL."""
    with locked_user(key) as user:
        if (language := code_in(locale)) not in SPOKEN:
            language = Conversation.objects.filter(user=user).values_list("language", flat=True).first()
        link, url = MemoryLink.make(user, timezone.now(), language or "", time_zone)
        link.save()
    return link, url
