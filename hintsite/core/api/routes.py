import json

from django.http import HttpResponse
from django.urls import URLPattern, path
from rest_framework.views import APIView

_ENCODER = json.JSONEncoder(separators=(",", ":"))


def route(pattern: str, view: type[APIView]) -> list[URLPattern]:
    """The route with and without a trailing slash: a redirect would lose a POST's body."""
    handler = view.as_view()
    return [path(pattern, handler), path(f"{pattern}/", handler)]


def json_answer(data: object) -> HttpResponse:
    """For the routes that every message takes: DRF's Response is a template response, and costs as one."""
    return HttpResponse(_ENCODER.encode(data), content_type="application/json")
