"""The schema and its page. Neither needs a key or the database."""

from functools import cache
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import path
from django.views.decorators.http import require_safe
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.views import SpectacularSwaggerView


@cache
def document() -> Any:
    """It changes only with the code, and anyone may ask for it, so it is built once."""
    return SchemaGenerator().get_schema(public=True)  # type: ignore[no-untyped-call]


@require_safe
def schema(request: HttpRequest) -> HttpResponse:
    return JsonResponse(document(), json_dumps_params={"indent": 2})


docs = SpectacularSwaggerView.as_view(url_name="api-schema", title="Hintsite API", template_name="api_docs.html")

urlpatterns = [
    path("schema/", schema, name="api-schema"),
    path("schema", schema),
    path("docs/", docs, name="api-docs"),
    path("docs", docs),
]
