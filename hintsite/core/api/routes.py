from django.urls import URLPattern, path
from rest_framework.views import APIView


def route(pattern: str, view: type[APIView]) -> list[URLPattern]:
    """The route with and without a trailing slash: a redirect would lose a POST's body."""
    handler = view.as_view()
    return [path(pattern, handler), path(f"{pattern}/", handler)]
