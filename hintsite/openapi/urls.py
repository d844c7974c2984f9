"""The schema and its page. Neither needs a key or the database."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import path
from django.views.decorators.http import require_safe
from drf_spectacular.views import SpectacularSwaggerView

from hintsite.openapi.document import document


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
