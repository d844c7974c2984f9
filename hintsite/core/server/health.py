"""What load balancers ask."""

from django.db import DatabaseError, InterfaceError
from django.http import HttpRequest, HttpResponse, HttpResponsePermanentRedirect, JsonResponse
from django.middleware.common import CommonMiddleware
from django.views.decorators.http import require_safe

from hintsite.core.api.errors import database_away
from hintsite.core.db import outage

PROBE_PATHS = ("/healthz", "/readyz")


@require_safe
def healthz(request: HttpRequest) -> HttpResponse:
    return JsonResponse({"status": "ok"})


@require_safe
def readyz(request: HttpRequest) -> HttpResponse:
    try:
        outage.check_database()
    except (DatabaseError, InterfaceError):
        return database_away()
    return JsonResponse({"status": "ok"})


class ProbeFriendlyCommonMiddleware(CommonMiddleware):
    """Load balancers probe by IP address, which ALLOWED_HOSTS cannot know."""

    def process_request(self, request: HttpRequest) -> HttpResponsePermanentRedirect | None:
        return None if request.path.startswith(PROBE_PATHS) else super().process_request(request)
