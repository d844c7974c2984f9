import json
from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.urls import resolve
from rest_framework.views import APIView

from hintsite.core.api.errors import render_error

_ENCODER = json.JSONEncoder(separators=(",", ":"))


class BusyView(APIView):
    """For the routes that every message takes. `post` gets Django's own request, and returns plain data.

    They have one format, so they skip DRF's negotiation, parsers and renderers, but none of its checks.
    """

    post: Callable[..., dict[str, Any]]

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if request.method != "POST":
            return super().dispatch(request, *args, **kwargs)
        self.request = self.initialize_request(request)
        try:
            self.perform_authentication(self.request)
            self.check_permissions(self.request)
            self.check_throttles(self.request)
            return HttpResponse(_ENCODER.encode(self.post(request)), content_type="application/json")
        except Exception as error:
            if refusal := render_error(error, None):
                return refusal
            raise


def skip_page_middleware(serve_page: Callable[[HttpRequest], HttpResponseBase]) -> Callable[..., HttpResponseBase]:
    """Calls the API's views at once. The middleware after this one is for pages: sessions, logins and forms."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        if not request.path_info.startswith("/api/v1/"):
            return serve_page(request)
        match = request.resolver_match = resolve(request.path_info)
        response: HttpResponseBase = match.func(request, *match.args, **match.kwargs)  # `route` has rendered it.
        return response

    return middleware
