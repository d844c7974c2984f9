"""Building the API's URL patterns, each with a scope check, a rate limit, metrics and an audit log."""

from collections.abc import Callable
from functools import partial, wraps
from time import perf_counter

from django.http import HttpRequest, HttpResponseBase
from django.urls import URLPattern, path
from rest_framework.response import Response
from rest_framework.views import APIView

from hintsite.core.api import audit
from hintsite.core.api.permissions import HasScope, KeyRateThrottle
from hintsite.core.models.keys import Scope
from hintsite.core.monitoring.requests import QUEUED_AT, count_request, durations

View = Callable[..., HttpResponseBase]


def route(pattern: str, view: type[APIView], scope: Scope, *, is_rate_limited: bool = True) -> list[URLPattern]:
    """URL patterns for the view, with and without a trailing slash, since a redirect would lose a POST's body."""
    throttles = [KeyRateThrottle] if is_rate_limited else []
    guarded = view.as_view(permission_classes=[partial(HasScope, scope)], throttle_classes=throttles)
    name = pattern.replace("<str:", "{").replace(">", "}")
    handler = _with_metrics_and_audit(guarded, name, is_audited=scope == Scope.DATA)
    return [path(spelling, handler) for spelling in (pattern, f"{pattern}/")]


def scope_of(handler: View) -> Scope:
    """The scope that was given to `route` for this handler."""
    (permission,) = handler.initkwargs["permission_classes"]  # type: ignore[attr-defined]
    scope: Scope = permission().scope
    return scope


def _with_metrics_and_audit(view: View, name: str, *, is_audited: bool) -> View:
    durations.label_values.append(name)

    @wraps(view)
    def recorded(request: HttpRequest, **parameters: str) -> HttpResponseBase:
        started, response = request.META.get(QUEUED_AT) or perf_counter(), None
        try:
            response = view(request, **parameters)
            if isinstance(response, Response):
                response.render()  # Now, so that its time and its errors are counted.
            return response
        finally:
            status = 500 if response is None else response.status_code
            count_request(name, status, perf_counter() - started)
            if is_audited:
                audit.log_call(name, request, status, response)

    return recorded
