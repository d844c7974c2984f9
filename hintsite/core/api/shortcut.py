from collections.abc import Callable
from functools import lru_cache

from django.http import HttpRequest, HttpResponseBase
from django.template.response import SimpleTemplateResponse
from django.urls import resolve

API_PATHS = ("/api/v1/", "/healthz", "/readyz")


class ApiShortcutMiddleware:
    """Calls the API's views at once. The middleware after this one is for pages: sessions, logins and forms."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self._serve_page = get_response
        self._resolve = lru_cache(maxsize=64)(resolve)

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        if not request.path_info.startswith(API_PATHS):
            return self._serve_page(request)
        match = request.resolver_match = self._resolve(request.path_info)
        response: HttpResponseBase = match.func(request, *match.args, **match.kwargs)
        return response.render() if isinstance(response, SimpleTemplateResponse) else response
