"""A staff page that meets a locked or absent database says so, and keeps what was typed."""

from collections.abc import Callable

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string

from hintsite.core.db import outage

SAVE_SECONDS = 5.0


class DatabaseBusyMiddleware:
    """Limits how long a save may wait, and answers a database failure with a 503 page that keeps what was typed."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        # PostgreSQL would let a save wait for a lock for ever. A report may take its time.
        with outage.statement_timeout(SAVE_SECONDS if request.method == "POST" else None):
            return self.get_response(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, OperationalError | InterfaceError):
            return None
        outage.log(error)
        typed = [(name, value) for name, values in request.POST.lists() for value in values]
        has_password = any("password" in name for name in request.POST)
        context = {"was_sent": request.method == "POST", "typed": [] if has_password else typed, "files": request.FILES}
        # Rendered without the request, whose user and session are in the database.
        page = render_to_string("admin/database_busy.html", context)
        return HttpResponse(page, status=503, headers={"Retry-After": "5", "Cache-Control": "no-store"})
