from django.contrib import admin
from django.urls import include, path, re_path

from hintsite.core.api import errors
from hintsite.core.api.views import route
from hintsite.core.server import health
from hintsite.privacy.api import UserDataView
from hintsite.staff.bench import bench
from hintsite.staff.home.views import home
from hintsite.turns.api import EventView, HintCheckView, TurnView
from hintsite.turns.proposal_api import DetectView, ProposalsView
from metrics.api.views import MetricsView
from preferences.api import proposals, saved

# The busiest routes come first, since Django tries them in order. The OpenAPI document follows this order too.
api_v1 = [
    *route("turns", TurnView),
    *route("hints/check", HintCheckView),
    *route("hints/events", EventView),
    *route("preferences/detect", DetectView),
    *route("proposals", ProposalsView),
    *route("proposals/<str:id>", proposals.ProposalView),
    *route("proposals/<str:id>/confirm", proposals.ConfirmView),
    *route("proposals/<str:id>/decline", proposals.DeclineView),
    *route("preferences", saved.PreferenceListView),
    *route("preferences/recall", saved.RecallView),
    *route("preferences/export", saved.ExportView),
    *route("preferences/import", saved.ImportView),
    *route("preferences/<str:id>", saved.PreferenceView),
    *route("metrics", MetricsView),
    *route("user-data", UserDataView),
]

urlpatterns = [
    re_path(r"^healthz/?$", health.healthz),
    path("api/v1/", include(api_v1)),
    re_path(r"^readyz/?$", health.readyz),
    path("", home, name="home"),
    path("metrics/", include("metrics.dashboard.views")),
    path("playground/", include("hintsite.staff.playground.views")),
    path("admin/bench/", bench, name="bench"),
    path("admin/", admin.site.urls),
    path("api/", include("hintsite.openapi.urls")),
    re_path(r"^api/", errors.unknown_route),
]

handler400 = errors.bad_request
handler500 = errors.server_error
