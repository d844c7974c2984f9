"""Error responses. Every error under /api/ has the same JSON shape."""

from typing import Any

from django.core.exceptions import SuspiciousOperation
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse, UnreadablePostError
from django.views import defaults
from django.views.decorators.csrf import csrf_exempt
from rest_framework import exceptions

from hintsite.core.refusals import Refusal


def error_response(status: int, code: str, field: str | None, message: str, **extra: Any) -> JsonResponse:
    response = JsonResponse({"error": {"code": code, "field": field, "message": message}, **extra}, status=status)
    if status == 401:
        response["WWW-Authenticate"] = "Bearer"
    if status in (429, 503):  # Even the lowest rate limit allows another request within a second.
        response["Retry-After"] = "1"
    return response


def database_away() -> JsonResponse:
    return error_response(503, "unavailable", None, "The database is away or busy. Try again.")


def render_error(error: Exception, context: object) -> HttpResponse | None:
    """DRF's exception handler: the response for an expected error, or None for a bug."""
    match error:
        case Refusal():
            return error_response(error.status, error.code, error.field, error.message, **error.extra)
        case exceptions.ValidationError():
            return error_response(400, "invalid", *first_problem(error.detail))
        case exceptions.AuthenticationFailed():
            return error_response(401, "unauthorized", "Authorization", str(error.detail))
        case exceptions.PermissionDenied():
            return error_response(403, "forbidden", "Authorization", str(error.detail))
        case exceptions.Throttled():
            return error_response(429, "rate_limited", None, str(error.detail))
        case exceptions.APIException():
            return error_response(error.status_code, error.default_code, None, str(error.detail))
        case SuspiciousOperation() | UnreadablePostError():
            return error_response(400, "invalid", None, "The request is too large or was cut off.")
        case OperationalError() | InterfaceError():
            return database_away()
    return None


def first_problem(detail: Any, field: str | None = None) -> tuple[str | None, str]:
    """The first invalid field in a ValidationError's detail, as a dotted path, and its message."""
    if isinstance(detail, dict):
        name, inner = next(iter(detail.items()))
        if name != "non_field_errors":
            field = f"{field}.{name}" if field else str(name)
        return first_problem(inner, field)
    return first_problem(detail[0], field) if isinstance(detail, list) else (field, str(detail))


@csrf_exempt
def unknown_route(request: HttpRequest) -> HttpResponse:
    return error_response(404, "not_found", None, "There is no such route. See /api/docs/.")


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if request.path.startswith("/api/"):
        return error_response(400, "invalid", "Host", "This host name is not in ALLOWED_HOSTS.")
    return defaults.bad_request(request, exception)


def server_error(request: HttpRequest) -> HttpResponse:
    if request.path.startswith("/api/"):
        return error_response(500, "server_error", None, "The service failed. Its log has the details.")
    return defaults.server_error(request)
