"""The health checks, /healthz and /readyz."""

from threading import Event

from django.db import DatabaseError, InterfaceError
from django.http import HttpRequest, HttpResponse, HttpResponsePermanentRedirect, JsonResponse
from django.middleware.common import CommonMiddleware
from django.views.decorators.http import require_safe

from hintsite.core.api.errors import database_away, error_response
from hintsite.core.db import outage
from hintsite.core.install.defaults import is_migrated

PROBE_PATHS = ("/healthz", "/readyz")
_NOT_MIGRATED = "The database is not up to date. Run `hintsite migrate`."
_found_migrated = Event()  # Looking for pending migrations is slow, so we stop once there are none.


@require_safe
def healthz(request: HttpRequest) -> HttpResponse:
    return JsonResponse({"status": "ok"})


@require_safe
def readyz(request: HttpRequest) -> HttpResponse:
    try:
        with outage.guard():
            if not (_found_migrated.is_set() or is_migrated()):
                return error_response(503, "unavailable", None, _NOT_MIGRATED)
        _found_migrated.set()
        outage.check_database()
    except (DatabaseError, InterfaceError):
        return database_away()
    return JsonResponse({"status": "ok"})


class ProbeFriendlyCommonMiddleware(CommonMiddleware):
    """Skips the ALLOWED_HOSTS check for the health checks, which load balancers call by IP address."""

    def process_request(self, request: HttpRequest) -> HttpResponsePermanentRedirect | None:
        return None if request.path.startswith(PROBE_PATHS) else super().process_request(request)
