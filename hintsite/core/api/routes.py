"""What every route of the API has: a scope, the key's rate, its counts and, for users' data, the audit log."""

from collections.abc import Callable
from functools import partial, wraps
from time import perf_counter

from django.http import HttpRequest, HttpResponseBase
from django.template.response import SimpleTemplateResponse
from django.urls import URLPattern, path
from rest_framework.views import APIView

from hintsite.core.api import audit
from hintsite.core.api.permissions import HasScope, KeyRateThrottle
from hintsite.core.models.keys import Scope
from hintsite.core.monitoring.requests import QUEUED_AT, count_request, durations

View = Callable[..., HttpResponseBase]


def route(pattern: str, view: type[APIView], scope: Scope) -> list[URLPattern]:
    """The route with and without a trailing slash: a redirect would lose a POST's body."""
    guarded = view.as_view(permission_classes=[partial(HasScope, scope)], throttle_classes=[KeyRateThrottle])
    name = pattern.replace("<str:", "{").replace(">", "}")
    handler = _recorded(guarded, name, is_audited=scope == Scope.DATA)
    return [path(spelling, handler) for spelling in (pattern, f"{pattern}/")]


def scope_of(handler: View) -> Scope:
    (permission,) = handler.initkwargs["permission_classes"]  # type: ignore[attr-defined]
    scope: Scope = permission().scope
    return scope


def _recorded(view: View, name: str, *, is_audited: bool) -> View:
    durations.label_values.append(name)

    @wraps(view)
    def recorded(request: HttpRequest, **parameters: str) -> HttpResponseBase:
        started, response = request.META.get(QUEUED_AT) or perf_counter(), None
        try:
            answer = view(request, **parameters)
            response = answer.render() if isinstance(answer, SimpleTemplateResponse) else answer
            return response
        finally:
            status = 500 if response is None else response.status_code
            count_request(name, status, perf_counter() - started)
            if is_audited:
                audit.log_call(name, request, status, response)

    return recorded
