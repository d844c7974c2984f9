"""What load balancers ask."""

from threading import Event

from django.db import DatabaseError, InterfaceError
from django.http import HttpRequest, HttpResponse, HttpResponsePermanentRedirect, JsonResponse
from django.middleware.common import CommonMiddleware
from django.views.decorators.http import require_safe

from hintsite.core.api.errors import database_away, error_response
from hintsite.core.db import outage
from hintsite.core.install.defaults import is_migrated

PROBE_PATHS = ("/healthz", "/readyz")

_found_migrated = Event()


@require_safe
def healthz(request: HttpRequest) -> HttpResponse:
    return JsonResponse({"status": "ok"})


@require_safe
def readyz(request: HttpRequest) -> HttpResponse:
    try:
        if not _is_migrated():
            return error_response(503, "unavailable", None, "The database is not up to date. Run `hintsite migrate`.")
        outage.check_database()
    except (DatabaseError, InterfaceError):
        return database_away()
    return JsonResponse({"status": "ok"})


def _is_migrated() -> bool:
    """Only `serve` migrates by itself. The check is slow, so it ends once it has passed."""
    if not _found_migrated.is_set():
        with outage.guard():
            if is_migrated():
                _found_migrated.set()
    return _found_migrated.is_set()


class ProbeFriendlyCommonMiddleware(CommonMiddleware):
    """Load balancers probe by IP address, which ALLOWED_HOSTS cannot know."""

    def process_request(self, request: HttpRequest) -> HttpResponsePermanentRedirect | None:
        return None if request.path.startswith(PROBE_PATHS) else super().process_request(request)
